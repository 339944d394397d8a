// npm run papers -- [DATA_DIR]
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createPool } from "granulearn";
import { root } from "../../scripts/run.js";
import { markdownTable } from "../support/markdown.js";
import { circleSections } from "./circle.js";
import { regressionSections } from "./regression.js";
import { type Section, sectionText, verdict } from "./report.js";
import { uciSections } from "./uci.js";

const INTRODUCTION = `# The papers' results

\`npm run papers -- DATA_DIR\` writes this page. It runs each paper's own protocol:

- **QFAM:** Pourpanah, Lim and Hao (2018), "A reinforced fuzzy ARTMAP model for data classification".
- **IIM:** "The Development of Improved Incremental Models Using Local Granular Networks with Error Compensation".

A measured figure is the mean over runs, with a bootstrap 95% interval over those runs. A result counts as
reproduced when the \`paper\` preset is within 2 points of a published accuracy, or within 10% of a published
RMSE or node count; "better" means that it is further off, on the good side. No protocol was adjusted to
approach a figure.`;

const READINGS = `## How the gaps were read

The gaps in the methods are listed with their readings in [QFAM](qfam.md) and [IIM](iim.md). In the protocols:

| Gap | Reading |
| --- | --- |
| QFAM does not say which rows its inputs are scaled on | The training rows alone |
| QFAM does not say how categories are coded | As the file has them: words are categories, and digits are numbers |
| QFAM's Tables 6 and 8 say only that splits are random | Stratified by class |
| QFAM's Table 9 gives no number of repeats | Three |
| IIM names both ten 60/40 splits and 10-fold validation | The splits, which give about its LR figures |
| IIM gives rule counts, but p and c only for auto MPG | 36 = 6 × 6, 9 = 3 × 3, 8 = 4 × 2, 6 = 3 × 2 |`;

const SOURCES = `## The data

The circle is generated. The other sets are not part of this project: all but \`activity\` come from the
UCI Machine Learning Repository (https://archive.ics.uci.edu), which credits their creators, and \`activity\` is the
transformed WISDM 1.1 set from Fordham University's WISDM Lab. Save each as CSV with a header, the target last and
no id column:

- \`DATA_DIR/classification/\`: activity, balance-scale, breast-cancer (Wisconsin original, complete rows), dermatology
  (complete rows), glass, ionosphere, iris, magic, nursery, pima, semeion, sonar, spect, wine.
- \`DATA_DIR/regression/\`: auto-mpg (complete rows, six inputs), boston (without CHAS), computer-hardware (target ERP),
  energy-cooling, energy-heating.

Without \`DATA_DIR\`, the command prints the circle's tables and leaves this page as it is.`;

function summary(sections: readonly Section[]): string {
  const rows = sections
    .filter((section) => section.comparable !== false)
    .map((section) => {
      const having = (wanted: string) =>
        section.lines.filter((line) => verdict(line, section) === wanted);
      const missed = having("no").map((line) =>
        line.labels.slice(0, section.measure === "rmse" ? 1 : 2).join(" "),
      );
      return [
        section.title,
        String(having("yes").length),
        String(having("better").length),
        missed.join("; ") || "none",
      ];
    });
  return `## What reproduces\n\n${markdownTable(["Table", "Reproduced", "Better", "Not reproduced"], rows)}`;
}

const given = process.argv[2];
const folder = given && resolve(process.env.INIT_CWD ?? ".", given);
const pool = await createPool();
const sections: Section[] = [];
const steps = folder
  ? [
      () => circleSections(pool),
      () => uciSections(folder, pool),
      () => regressionSections(folder, pool),
    ]
  : [() => circleSections(pool)];
for (const step of steps) {
  const found = await step();
  console.log(`${found.map(sectionText).join("\n\n")}\n`);
  sections.push(...found);
}
await pool.close();

if (folder) {
  const parts = [
    INTRODUCTION,
    summary(sections),
    "## Results",
    ...sections.map(sectionText),
    READINGS,
    SOURCES,
  ];
  writeFileSync(join(root, "docs", "papers.md"), `${parts.join("\n\n")}\n`);
} else {
  console.log(SOURCES);
}
console.log(`\nDone in ${Math.round(performance.now() / 1000)} s.`);

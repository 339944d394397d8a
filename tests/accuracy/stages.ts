// What each stage buys: how the scores move when the option `without` names it.
import { Iim, Qfam } from "granulearn";
import { geometricMean } from "../bench/timing.js";
import { mean } from "../support/generate.js";
import { markdownTable } from "../support/markdown.js";
import { MEASURES } from "./measures.js";
import { score } from "./protocol.js";
import type { Measure, Task } from "./sets.js";
import type { Scored } from "./tables.js";

const COLUMNS: [type: typeof Qfam | typeof Iim, [Task, Measure][]][] = [
  [
    Qfam,
    [
      ["classification", "accuracy"],
      ["classification", "logLoss"],
      ["classification", "noisyAccuracy"],
      ["text", "accuracy"],
      ["streams", "accuracy"],
    ],
  ],
  [
    Iim,
    [
      ["regression", "rmse"],
      ["regression", "intervalScore"],
      ["future", "rmse"],
      ["text", "rmse"],
      ["streams", "mae"],
    ],
  ],
];

interface Change {
  before: number;
  after: number;
}

function describe(measure: Measure, changes: Change[]): string {
  const signed = (value: number, digits: number) =>
    value.toLocaleString("en", {
      signDisplay: "exceptZero",
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  if (MEASURES[measure].summary === "ratio") {
    const ratio = geometricMean(changes.map(({ before, after }) => after / before));
    return `${signed(100 * (ratio - 1), 1)}%`;
  }
  const difference = mean(changes.map(({ before, after }) => after - before));
  return signed(difference, measure === "logLoss" ? 3 : 2);
}

export async function stageTables(all: Scored[], log: (text: string) => void): Promise<string> {
  const tables: string[] = [];
  for (const [type, wanted] of COLUMNS) {
    const name = type === Qfam ? "Qfam" : "Iim";
    const sets = all.filter((set) => set.classify === (type === Qfam));
    const columns = wanted.filter(([task]) => sets.some((set) => set.task === task));
    if (columns.length === 0) continue;
    const stages = (await type.describeOptions()).find((o) => o.name === "without")?.choices;
    if (!stages) throw new Error(`The option "without" of ${name} does not list its stages.`);

    const rows: string[][] = [];
    for (const stage of stages) {
      log(`${name} without ${stage}`);
      const runs = [];
      for (const set of sets) runs.push({ set, scores: await score(set, { without: [stage] }) });
      const cells = [];
      for (const [task, measure] of columns) {
        const changes = runs
          .filter(({ set }) => set.task === task)
          .map(({ set, scores }) => ({ before: set.scores[measure], after: scores[measure] }));
        cells.push(describe(measure, changes as Change[]));
      }
      rows.push([`\`${stage}\``, ...cells]);
    }
    const headings = columns.map(([task, measure]) => `${MEASURES[measure].title}, ${task}`);
    tables.push(markdownTable([`\`${name}\` without`, ...headings], rows));
  }
  return tables.join("\n\n");
}

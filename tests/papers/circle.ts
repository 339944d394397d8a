// Tables 1-3 of the QFAM paper, on generated rows.
import { type Pool, Qfam, type QfamOptions } from "granulearn";
import { circle, range } from "../support/generate.js";
import { overRuns, type Section } from "./report.js";

const RUNS = 10;
const FAM: QfamOptions = { preset: "paper", choiceWeight: 1 };
const qfam = (choiceWeight = 0.95): QfamOptions => ({ preset: "paper", choiceWeight });

async function measure(pool: Pool, rows: number, noise: number, options: QfamOptions) {
  const runs = await Promise.all(
    range(RUNS).map(async (run) => {
      const model = await Qfam.fit(circle(rows, run, noise), { ...options, pool });
      const { accuracy } = model.evaluate(circle(1000, 1000 + run));
      const result = { accuracy: 100 * accuracy, nodes: model.nodeCount };
      model.dispose();
      return result;
    }),
  );
  return {
    accuracy: overRuns(runs.map((run) => run.accuracy)),
    nodes: overRuns(runs.map((run) => run.nodes)),
  };
}

const BY_SIZE = [
  { rows: 100, fam: 89.19, published: 90.31 },
  { rows: 1000, fam: 93.89, published: 96.04 },
  { rows: 10_000, fam: 96.14, published: 97.15 },
  { rows: 100_000, fam: 98.28, published: 97.16 },
];

const LAMBDAS = [1, 0.9, 0.95, 0.98];
const BY_NOISE = [
  { noise: 0, accuracies: [98.28, 93.32, 97.15, 96.26], nodes: 379.11 },
  { noise: 0.05, accuracies: [88.55, 94.04, 94.95, 94.12], nodes: 2266.2 },
  { noise: 0.1, accuracies: [79.73, 94.23, 94.56, 93.82], nodes: 3025.4 },
];

export async function circleSections(pool: Pool): Promise<Section[]> {
  const known = new Map<string, ReturnType<typeof measure>>();
  const once = (rows: number, noise: number, options: QfamOptions) => {
    const key = JSON.stringify([rows, noise, options]);
    known.set(key, known.get(key) ?? measure(pool, rows, noise, options));
    return known.get(key) as ReturnType<typeof measure>;
  };

  const sizes: Section = {
    title: "QFAM Table 1: circle in the square",
    protocol: `Accuracy in percent on 1,000 fresh points, over ${RUNS} runs.`,
    measure: "accuracy",
    headings: ["Training rows", "Model"],
    lines: [],
  };
  for (const { rows, fam, published } of BY_SIZE) {
    const size = rows.toLocaleString("en");
    sizes.lines.push(
      { labels: [size, "FAM"], published: fam, paper: (await once(rows, 0, FAM)).accuracy },
      {
        labels: [size, "QFAM"],
        published,
        paper: (await once(rows, 0, qfam())).accuracy,
        auto: (await once(rows, 0, {})).accuracy,
      },
    );
  }

  const noisy: Section = {
    ...sizes,
    title: "QFAM Table 2: circle in the square with label noise",
    protocol: "As Table 1, with 100,000 training rows. Test labels are clean.",
    headings: ["Noise", "Model"],
    lines: [],
  };
  const nodes: Section = {
    title: "QFAM Table 3: nodes",
    protocol: "The models of Table 2. `auto` counts the nodes of its whole committee.",
    measure: "nodes",
    headings: ["Noise"],
    lines: [],
  };
  for (const { noise, accuracies, nodes: published } of BY_NOISE) {
    const share = `${100 * noise}%`;
    const auto = await once(100_000, noise, {});
    for (const [i, lambda] of LAMBDAS.entries()) {
      noisy.lines.push({
        labels: [share, lambda === 1 ? "FAM" : `QFAM, λ = ${lambda}`],
        published: accuracies[i],
        paper: (await once(100_000, noise, qfam(lambda))).accuracy,
        ...(lambda === 0.95 && { auto: auto.accuracy }),
      });
    }
    const paper = (await once(100_000, noise, qfam())).nodes;
    nodes.lines.push({ labels: [share], published, paper, auto: auto.nodes });
  }
  return [sizes, noisy, nodes];
}

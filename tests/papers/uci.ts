// Tables 5, 6, 8 and 9 of the QFAM paper.
import {
  crossValidate,
  type Pool,
  Qfam,
  type QfamOptions,
  type Table,
  type ValidationOptions,
} from "granulearn";
import { readSet } from "../support/data-sets.js";
import { mean, randomSource, range, shuffled } from "../support/generate.js";
import { type Figure, type Line, overRuns, type Section } from "./report.js";

const PAPER: QfamOptions = { preset: "paper" };

const TABLE_5 = {
  "breast-cancer": 98.6,
  pima: 84.86,
  iris: 98.9,
  dermatology: 97.24,
  glass: 70.03,
};
const TABLE_6 = {
  iris: 98.37,
  "breast-cancer": 98.5,
  wine: 98.03,
  glass: 70.5,
  "balance-scale": 94.38,
};
const TABLE_8 = {
  ionosphere: 93.35,
  sonar: 93.94,
  spect: 72.89,
  semeion: 83.83,
  magic: 82.13,
  nursery: 84.41,
};
/** The paper's Table 7. */
const TRAINING_ROWS: Record<string, number> = {
  ionosphere: 216,
  sonar: 151,
  spect: 80,
  semeion: 162,
  magic: 1902,
  nursery: 1296,
};
const TABLE_9 = [
  { noise: 0, fam: 95.97, qfam: 95.48, nodes: 126.8 },
  { noise: 0.1, fam: 89.18, qfam: 93.41, nodes: 149.86 },
];

/** Each repeat is one run. */
async function accuracy(table: Table, options: QfamOptions & ValidationOptions): Promise<Figure> {
  const { folds } = await crossValidate(Qfam, table, options);
  const ofRun = (run: number) => folds.filter((fold) => fold.repeat === run);
  const runs = range(options.repeats ?? 1).map((run) =>
    mean(ofRun(run).map((fold) => fold.accuracy)),
  );
  return overRuns(runs.map((run) => 100 * run));
}

/** The nodes learned from nine tenths of the rows, as in one fold. */
async function nodeCount(
  table: Table,
  noise: number,
  options: QfamOptions & { pool: Pool },
): Promise<Figure> {
  const target = table.columns.at(-1)?.name ?? "";
  const records = table.toRecords();
  const classes = [...new Set(records.map((row) => row[target]))];
  const counts = range(10).map(async (run) => {
    const random = randomSource(run);
    const rows = shuffled(records, run)
      .slice(0, 0.9 * records.length)
      .map((row) => {
        if (random() >= noise) return row;
        const others = classes.filter((label) => label !== row[target]);
        return { ...row, [target]: others[Math.floor(random() * others.length)] };
      });
    return (await Qfam.fit(rows, options)).nodeCount;
  });
  return overRuns(await Promise.all(counts));
}

async function motionSections(table: Table, pool: Pool): Promise<Section[]> {
  const accuracies: Line[] = [];
  const nodes: Line[] = [];
  for (const { noise, fam, qfam, nodes: published } of TABLE_9) {
    const split = { folds: 10, repeats: 3, labelNoise: noise, pool };
    const share = `${100 * noise}%`;
    accuracies.push(
      {
        labels: [share, "FAM"],
        published: fam,
        paper: await accuracy(table, { ...split, ...PAPER, choiceWeight: 1 }),
      },
      {
        labels: [share, "QFAM"],
        published: qfam,
        paper: await accuracy(table, { ...split, ...PAPER }),
        auto: await accuracy(table, split),
      },
    );
    nodes.push({
      labels: [share],
      published,
      paper: await nodeCount(table, noise, { ...PAPER, pool }),
      auto: await nodeCount(table, noise, { pool }),
    });
  }
  const [fam = 0, qfam = 0] = accuracies.slice(-2).map((line) => line.paper?.mean);
  const protocol =
    "The paper's 390 recordings of three motions are private. `activity.csv` (WISDM 1.1 by Kwapisz, Weiss and Moore: " +
    "5,418 windows of six motions) stands in, so only the trend can be compared. 10-fold cross-validation, 3 times. " +
    `The published trend, that QFAM beats FAM under noise, ${qfam > fam ? "holds" : "does not hold"} here.`;
  return [
    {
      title: "QFAM Table 9: motion, on other data",
      protocol,
      measure: "accuracy",
      headings: ["Noise", "Model"],
      lines: accuracies,
      comparable: false,
    },
    {
      title: "QFAM Table 9: nodes, on other data",
      protocol: "Ten fits on nine tenths of the rows.",
      measure: "nodes",
      headings: ["Noise"],
      lines: nodes,
      comparable: false,
    },
  ];
}

export async function uciSections(folder: string, pool: Pool): Promise<Section[]> {
  const section = async (
    number: number,
    protocol: string,
    figures: Record<string, number>,
    splitOf: (name: string, table: Table) => ValidationOptions,
  ): Promise<Section> => {
    const lines: Line[] = [];
    for (const [name, published] of Object.entries(figures)) {
      const table = await readSet(folder, "classification", name);
      const split = { ...splitOf(name, table), pool };
      lines.push({
        labels: [name],
        published,
        paper: await accuracy(table, { ...split, ...PAPER }),
        auto: await accuracy(table, split),
      });
    }
    return {
      title: `QFAM Table ${number}: UCI sets`,
      protocol,
      measure: "accuracy",
      headings: ["Data"],
      lines,
    };
  };
  return [
    await section(5, "Stratified 10-fold cross-validation, 10 times.", TABLE_5, () => ({
      folds: 10,
      repeats: 10,
    })),
    await section(6, "200 stratified 75/25 splits.", TABLE_6, () => ({
      holdout: 0.25,
      repeats: 200,
    })),
    await section(
      8,
      "100 stratified splits with the training sizes of the paper's Table 7.",
      TABLE_8,
      (name, table) => ({
        holdout: 1 - Number(TRAINING_ROWS[name]) / table.rowCount,
        repeats: 100,
      }),
    ),
    ...(await motionSections(await readSet(folder, "classification", "activity"), pool)),
  ];
}

// How a set is split and scored. docs/accuracy.md says the same in words.
import { gzipSync } from "node:zlib";
import { Iim, Qfam } from "granulearn";
import { mean, mixBits, randomSource, range } from "../support/generate.js";
import type { DataSet, Scores } from "./sets.js";

type Rows = DataSet["rows"];

const FOLDS = 5;
/** From this many rows up, one fold is a large enough test. */
const LARGE = 5000;
const WRONG_LABELS = 0.2;
const LEAST_PROBABILITY = 1e-4;
const COVERAGE = 0.9;
/** The rows at a stream's start that are learned but not scored. */
const WARM_UP = 100;

/** For each split, which rows it tests. */
function testsOf({ task, rows }: DataSet): ((row: number) => boolean)[] {
  if (task === "future") return [(row) => row >= rows.length - Math.floor(rows.length / 4)];
  return range(rows.length < LARGE ? FOLDS : 1).map(
    (fold) => (row) => mixBits(row + 1) % FOLDS === fold,
  );
}

function withWrongLabels({ rows, target }: DataSet): Rows {
  const random = randomSource(1);
  const labels = [...new Set(rows.map((row) => row[target]))];
  return rows.map((row) => {
    if (random() >= WRONG_LABELS) return row;
    const others = labels.filter((label) => label !== row[target]);
    return { ...row, [target]: others[Math.floor(random() * others.length)] };
  });
}

const percent = (flags: boolean[]) => 100 * mean(flags.map(Number));

function scoreClasses(model: Qfam, questions: Rows, answers: unknown[]): Scores {
  const { classes } = model;
  const places = answers.map((answer) => classes.findIndex((label) => `${label}` === `${answer}`));
  const losses = model
    .probabilities(questions)
    .map((shares, i) => -Math.log(Math.max(shares[places[i] as number] ?? 0, LEAST_PROBABILITY)));
  return {
    accuracy: percent(model.predict(questions).map((label, i) => `${label}` === `${answers[i]}`)),
    logLoss: mean(losses),
  };
}

function scoreNumbers(model: Iim, questions: Rows, answers: number[]): Scores {
  const predictions = model.predict(questions);
  const cases = model
    .intervals(questions, { coverage: COVERAGE })
    .map(({ lower, upper }, i) => {
      const [predicted, actual] = [predictions[i] as number, answers[i] as number];
      const outside = Math.max(0, lower - actual, actual - upper);
      return { predicted, error: predicted - actual, width: upper - lower, outside };
    })
    .sort((a, b) => a.predicted - b.predicted);
  const coverageOf = (some: typeof cases) => percent(some.map(({ outside }) => outside === 0));
  const fifth = Math.ceil(cases.length / 5);
  return {
    rmse: Math.sqrt(mean(cases.map(({ error }) => error ** 2))),
    coverage: coverageOf(cases),
    outerCoverage: coverageOf(cases.slice(-fifth)),
    // Winkler's score: the width, plus 2 / (1 - coverage) times the distance of a miss.
    intervalScore: mean(cases.map(({ width, outside }) => width + (2 * outside) / (1 - COVERAGE))),
  };
}

/** Test rows are the set's own; training rows come from `taught`. */
async function scoreSplits(set: DataSet, taught: Rows, options: object): Promise<Scores> {
  const { rows, target } = set;
  const splits: Record<string, number>[] = [];
  for (const isTest of testsOf(set)) {
    const training = taught.filter((_, i) => !isTest(i));
    const model = await (set.classify ? Qfam : Iim).fit(training, { ...options, target });
    const tested = rows.filter((_, i) => isTest(i));
    const questions = tested.map(({ [target]: _, ...inputs }) => inputs);
    const answers = tested.map((row) => row[target]);
    splits.push({
      ...(model instanceof Qfam
        ? scoreClasses(model, questions, answers)
        : scoreNumbers(model, questions, answers as number[])),
      kB: gzipSync(model.save()).length / 1000,
    });
    model.dispose();
  }
  const meanOf = (measure: string) => mean(splits.map((scores) => scores[measure] as number));
  return Object.fromEntries(Object.keys(splits[0] ?? {}).map((key) => [key, meanOf(key)]));
}

async function scoreStream({ rows, target, classify }: DataSet, options: object): Promise<Scores> {
  const model = await (classify ? Qfam : Iim).create({ ...options, target });
  const errors: number[] = [];
  for (const [i, row] of rows.entries()) {
    const { [target]: actual, ...inputs } = row;
    if (i >= WARM_UP) {
      const predicted = model.predictOne(inputs);
      errors.push(classify ? Number(predicted !== actual) : Math.abs(+predicted - Number(actual)));
    }
    model.learnOne(row);
  }
  model.dispose();
  return classify ? { accuracy: 100 * (1 - mean(errors)) } : { mae: mean(errors) };
}

/** The scores of a model that has these options and is otherwise at its defaults. */
export async function score(set: DataSet, options: object = {}): Promise<Scores> {
  if (set.task === "streams") return scoreStream(set, options);
  const scores = await scoreSplits(set, set.rows, options);
  if (set.task !== "classification") return scores;
  const { accuracy } = await scoreSplits(set, withWrongLabels(set), options);
  return { ...scores, noisyAccuracy: accuracy as number };
}

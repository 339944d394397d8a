// Where the package's two models differ in what the worker asks of both.
import { type DecisionRule, Iim, type Label, loadModel, Qfam, type Table } from "granulearn";
import type { ModelKind } from "../kinds.js";
import type { Cells } from "./rows.js";

export type AnyModel = Qfam | Iim;
export type Explanation = ReturnType<typeof explain>;

export const LEARNERS = { qfam: Qfam, iim: Iim } satisfies Record<ModelKind, unknown>;

/** The share of true values that the page's prediction intervals are meant to hold. */
export const COVERAGE = 0.9;

export interface Traits {
  kind: ModelKind;
  /** None for a number. */
  classes: Label[];
  /** Boxes, or local rules. */
  size: number;
  networks: number;
  /** Even a plain save of it can give single rows away. */
  revealing?: boolean;
  /** For a number: the width of a typical row's interval, which says how many digits matter. */
  spread?: number;
}

export function traitsOf(model: AnyModel, typical: Cells): Traits {
  if (givesClasses(model)) {
    const { classes, nodeCount, options } = model;
    const revealing = options.preset === "paper" || options.without.includes("merging");
    return { kind: "qfam", classes, size: nodeCount, networks: options.members ?? 1, revealing };
  }
  const [{ lower = 0, upper = 0 } = {}] = model.intervals([typical], { coverage: COVERAGE });
  const size = model.rules().rules.length;
  return { kind: "iim", classes: [], size, networks: 1, spread: upper - lower };
}

export const givesClasses = (model: AnyModel): model is Qfam => model instanceof Qfam;

export const classesOf = (model: AnyModel): Label[] => (givesClasses(model) ? model.classes : []);

export function copyOfModel(model: AnyModel): Promise<AnyModel> {
  return loadModel(model.save({ resume: true }));
}

export function explain(model: AnyModel, cells: Cells, decision?: DecisionRule) {
  if (givesClasses(model)) {
    const decided = decision && model.decide([cells], decision)[0];
    return { kind: "qfam" as const, cells, ...model.explain(cells), decided };
  }
  const [interval] = model.intervals([cells], { coverage: COVERAGE });
  return { kind: "iim" as const, cells, ...model.explain(cells), coverage: COVERAGE, interval };
}

/** The columns that a scored file gets. */
export interface Answers {
  predictions: Label[];
  /** How sure each prediction is. */
  figures: { name: string; values: number[] }[];
}

export function answersOf(model: AnyModel, rows: Table, decision?: DecisionRule): Answers {
  if (!givesClasses(model)) {
    const intervals = model.intervals(rows, { coverage: COVERAGE });
    const figures = (["lower", "upper"] as const).map((end) => ({
      name: `${end} ${100 * COVERAGE}%`,
      values: intervals.map((interval) => interval[end]),
    }));
    return { predictions: model.predict(rows), figures };
  }
  const { classes } = model;
  const predictions = decision ? model.decide(rows, decision) : model.predict(rows);
  const values = model.probabilities(rows).map((shares, i) => {
    const share = shares[classes.indexOf(decision?.label ?? (predictions[i] as Label))] ?? 0;
    return Number(share.toFixed(4));
  });
  return {
    predictions,
    figures: [{ name: decision ? `chance of ${decision.label}` : "confidence", values }],
  };
}

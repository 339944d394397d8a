import type { Cell, Label } from "./data.js";
import type { Explanation } from "./explain.js";
import type { GlobalStage } from "./global.js";
import type { ModelOptions } from "./model.js";

export interface IimOptions extends ModelOptions {
  /** A polynomial, or with `"additive"` a quadratic plus curves, pairs and words. */
  global?: "none" | "linear" | "quadratic" | "additive" | null;
  /** The fuzzy rules that correct its errors. */
  local?: "none" | "linguistic" | "rbf" | "anfn" | null;
  /** How the rules are fitted: least squares, gradient steps, or both. */
  training?: "lse" | "backprop" | "hybrid" | null;
  /** p: how many fuzzy ranges the errors are cut into. */
  contexts?: number | null;
  /** c: how many rules each context gets. */
  clusters?: number | null;
  /**
   * Adds rule sets and boxes where errors remain, and averages several such models, in place of one set of
   * p * c rules. It is on under `"auto"` unless `clusters` is given, and applies only to `"anfn"`
   * rules trained by `"backprop"`.
   */
  grow?: boolean | null;
  /** m, above 1: how softly rows are shared between clusters. */
  fuzzifier?: number;
  /** The strength of every ridge solve. By default each is chosen by cross-validated error. */
  ridge?: number | null;
  /** In a stream, the rows after which a row counts half. By default the model works it out. */
  halfLife?: number | null;
  /** Stages to switch off, to see what each buys. */
  without?: IimStage[];
}

export type IimStage =
  | "logs"
  | "fences"
  | "bounds"
  | "link"
  | "trend"
  | "curves"
  | "pairs"
  | "words"
  | "rules"
  | "boxes"
  | "spread";

export interface IimReport {
  /** Those that were fitted. */
  rows: number;
  folds: number;
  /** Held-out rows that took no part in making the model that scored them. */
  calibrationRows: number;
  /** The error on those rows, without the rules and with them. */
  globalRmse: number | null;
  rmse: number | null;
  /** How many fuzzy rules and crisp boxes there are. */
  rules: number;
  boxes: number;
  /** The date column, if the rows were taken for a time series. */
  time: string | null;
  /**
   * Why there are no more rules: the options `"fixed"` their number, held-out rows showed
   * `"no_gain"` from any, their gain had `"converged"`, or the `"budget"` of work ran out first.
   */
  stopped: "fixed" | "no_gain" | "converged" | "budget";
}

export interface IimRecent {
  /** All that it has learned, those of a fit included. */
  rows: number;
  /** The mean absolute error over about the last 200 rows of a stream; null before the first. */
  mae: number | null;
  /** The counts of rows at which the changes that it noticed began. */
  changes: number[];
}

export interface IntervalOptions {
  /** The share of rows whose true value is to be inside, above 0 and below 1. The default is 0.9. */
  coverage?: number;
}

export interface Interval {
  lower: number;
  upper: number;
}

/** A triangular fuzzy number. */
export interface FuzzyBounds extends Interval {
  mode: number;
}

/** A prediction's two parts, in the target's units. */
export interface Components {
  global: number;
  local: number;
}

/** A triangular fuzzy set over the global model's errors, on the scale of the link. */
export interface Context extends FuzzyBounds {
  /** Such as "large negative error". */
  name: string;
}

interface InputBase {
  /** How the texts write it, such as `ln(age + 1)`. */
  name: string;
  column: string;
  /** The polynomial is in the input's distance from this. */
  centre: number;
}

/** A missing cell becomes `fill`, and others are held from `low` to `high`. Dates are in ms. */
interface HeldInput extends InputBase {
  fill: number;
  low: number;
  high: number;
}

/** A number that is read from one cell of a row. docs/iim.md says how, for each kind. */
export type IimInput =
  | (HeldInput & { kind: "value" })
  | (HeldInput & { kind: "log"; origin: number })
  | (HeldInput & { kind: "sine" | "cosine"; period: number })
  | (InputBase & { kind: "missing" })
  | (InputBase & { kind: "category"; category: Label })
  | (InputBase & { kind: "score"; scores: { category: Label; score: number }[] });

export interface IimPolynomial {
  constant: number;
  /** Each is its coefficient times `value - centre` of one or two of `inputs`, by index. */
  terms: { coefficient: number; inputs: number[] }[];
  text: string;
}

/** What a date adds: straight lines between the points, and level beyond them. Dates are in ms. */
export interface IimTrend {
  column: string;
  /** Stands in for a missing date. */
  fill: number;
  points: { date: number; value: number }[];
}

/** What one input does in a rule, in the input's units. */
export interface IimRuleTerm {
  /** Its index in `inputs`. */
  input: number;
  centre: number;
  /** One over the width of the premise. At 0 the input does not matter to it. */
  sharpness: number;
  /** What the conclusion gains for each unit of `value - centre`. */
  slope: number;
}

export interface IimRule {
  /** The rules of one set share out each row between them, and the sets' results add up. */
  set: number;
  /** Only on a crisp box, which adds `offset` to the rows inside it and has no `terms`. */
  box?: { input: number; above: number | null; atMost: number | null }[];
  terms: IimRuleTerm[];
  /** The logarithm of the premise's height. */
  logWeight: number;
  /** The conclusion where every term is at its centre. */
  offset: number;
  /** Its index in `contexts`. */
  context: number;
  /** The middle of the training rows that it applies to, by column, in your units. */
  centre: Record<string, Cell>;
  /** What it concludes there. */
  correction: number;
  /** The share of the training rows that it accounts for, within its set. */
  share: number;
  /** A summary: the few inputs that set its rows apart, and its leading slopes. */
  text: string;
}

/** The whole model, as data and as text. */
export interface IimRules {
  inputs: IimInput[];
  global: IimPolynomial & GlobalStage & { trend: IimTrend | null };
  /** The scale on which the parts add up. Only under `"identity"` are they in the target's units. */
  link: "identity" | "log" | "logit";
  /** The global model's value, and then the prediction, are held between these. */
  low: number;
  high: number;
  /** The bounds of the target, which no prediction or interval passes. */
  floor: number | null;
  ceiling: number | null;
  /** In a stream, the prediction is multiplied by `factor`, and these terms are added. */
  adjustment: Omit<IimPolynomial, "text"> & { factor: number };
  /** How the rules fire. */
  local: NonNullable<IimOptions["local"]>;
  fuzzifier: number;
  contexts: Context[];
  rules: IimRule[];
  toString(): string;
}

export interface IimExplanation extends Explanation {
  /** `global` plus every rule's `contribution`. */
  prediction: number;
  global: number;
  /** The largest contribution first. `rule` is an index into `rules().rules`. */
  rules: { rule: number; context: string; strength: number; contribution: number }[];
}

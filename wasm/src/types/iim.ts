import type { Cell, Label } from "./data.js";
import type { Explanation } from "./explain.js";
import type { ModelOptions } from "./model.js";

export interface IimOptions extends ModelOptions {
  /** The polynomial that is fitted first. */
  global?: "none" | "linear" | "quadratic" | null;
  /** The fuzzy rules that correct its errors. */
  local?: "none" | "linguistic" | "rbf" | "anfn" | null;
  /** How the rules are fitted: least squares, gradient steps, or both. */
  training?: "lse" | "backprop" | "hybrid" | null;
  /** p: how many fuzzy ranges the errors are cut into. */
  contexts?: number | null;
  /** c: how many rules each context gets. */
  clusters?: number | null;
  /**
   * Adds rule sets where errors remain, and averages several such models, in place of one set of
   * p * c rules. It is on under `"auto"` unless `clusters` is given, and applies only to `"anfn"`
   * rules trained by `"backprop"`.
   */
  grow?: boolean | null;
  /** m, above 1: how softly rows are shared between clusters. */
  fuzzifier?: number;
  /** The strength of every ridge solve. By default each is chosen by cross-validated error. */
  ridge?: number | null;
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

/** A triangular fuzzy set over the global model's errors, in the target's units. */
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
  global: IimPolynomial;
  /** The polynomial's value, and then the prediction, are held between these. */
  low: number;
  high: number;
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

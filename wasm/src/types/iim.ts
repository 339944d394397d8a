import type { Cell } from "./data.js";
import type { CellFlag, ModelOptions } from "./model.js";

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
  /** m, above 1: how softly rows are shared between clusters. */
  fuzzifier?: number;
  /** The strength of every ridge solve. By default each is chosen by cross-validated error. */
  ridge?: number | null;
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

export interface IimRule {
  /** Its index in `contexts`. */
  context: number;
  /** The middle of where it applies, by column, in your units. */
  centre: Record<string, Cell>;
  /** What it adds to the prediction at its centre. */
  correction: number;
  /** The share of the training rows that it accounts for. */
  share: number;
  text: string;
}

/** The whole model, as data and as text. */
export interface IimRules {
  global: { text: string };
  contexts: Context[];
  rules: IimRule[];
  toString(): string;
}

export interface IimExplanation {
  /** `global` plus every rule's `contribution`. */
  prediction: number;
  global: number;
  /** The largest contribution first. `rule` is an index into `rules().rules`. */
  rules: { rule: number; context: string; strength: number; contribution: number }[];
  flags: CellFlag[];
  /** All of this in a few sentences. */
  text: string;
}

import type { Cell, Data, Label } from "./data.js";
import type { GlobalStage } from "./global.js";

export interface RuleOptions {
  /** 12 unless given. The default rule is one of them. */
  maxRules?: number;
  /** Rows with a target, to sharpen the rules and count their true support. */
  data?: Data;
  /** Rows with a target that only measure the list: its figures are then counted on these. */
  test?: Data;
  /**
   * Whether a rare class that the model seldom answers gets rules for the rows most at risk of it.
   * With `false`, the list only follows the model's answers.
   */
  rareClasses?: boolean;
}

/** A test on one column. It holds when all of its parts do. */
export interface Condition {
  column: string;
  /** The cell is greater than this. Dates are in milliseconds since 1970. */
  above?: number;
  /** The cell is at most this. */
  atMost?: number;
  /** The cell is one of these categories. */
  oneOf?: Cell[];
  /** The cell is none of these categories. */
  noneOf?: Cell[];
  /** The text has this word, in any case. */
  contains?: string;
  /** It does not. */
  lacks?: string;
  /** It also holds when the cell is missing. */
  orMissing: boolean;
  text: string;
}

export interface Rule {
  /** One for each column or word used; none in the default rule. */
  conditions: Condition[];
  label: Label;
  /** The rows that reach this rule and meet it: counted in `test` or `data`, or estimated. */
  support: number;
  /** The share of those rows that have its label. */
  precision: number;
  /** The boxes that back it, as indices into `nodes()`. */
  nodes: number[];
  text: string;
}

/** A model boiled down to a short list. The first rule that holds gives the label. */
export interface RuleList {
  /** The last one is the default. */
  rules: Rule[];
  /** The classes whose rules mark risky rows, in which another class may still be likelier. */
  rare: Label[];
  /** The model's curves, pairs and words, of which the list is only a summary. */
  global: GlobalStage;
  /** How often the list gives the full model's answer, from 0 to 1. */
  agreement: number;
  /** Whether support, precision and agreement are estimated, for want of `data` or `test`. */
  estimated: boolean;
  /** Predicts by the rules alone, exactly as they are printed. */
  predict(data: Data): Label[];
  /** The same as a SQL `CASE` expression over columns of the same names. */
  toSql(): string;
  /** The same as the source of a JavaScript function `predict(row)`, which needs no package. */
  toJavaScript(): string;
  toString(): string;
}

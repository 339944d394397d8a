import type { Pool } from "../pool.js";
import type { Cell, Label, ReadOptions } from "./data.js";

/** Taken by every async call that trains. */
export interface RunOptions {
  /** Called with the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the call, which then rejects with the code `aborted`. */
  signal?: AbortSignal;
  /** Workers from `createPool`. Results are the same with any pool, or none. */
  pool?: Pool;
}

/** The options of both models. `null` is the same as leaving one out. */
export interface ModelOptions {
  /** The column to predict. The default is the last one. */
  target?: string | null;
  /** Columns to leave out. */
  ignore?: readonly string[];
  /** Columns to use even if they look like row numbers, ids or names. */
  keep?: readonly string[];
  /** For rows given in code, as in `readTable`. */
  decimal?: ReadOptions["decimal"] | null;
  /** For rows given in code, as in `readTable`. */
  dateOrder?: ReadOptions["dateOrder"] | null;
  /** For rows given in code, as in `readTable`. */
  missing?: ReadOptions["missing"] | null;
  /** For rows given in code, as in `readTable`. */
  types?: ReadOptions["types"] | null;
  /** `"auto"` adapts the method to the data; `"paper"` is the method as published. */
  preset?: "auto" | "paper";
  /** The same seed and data give the same model. */
  seed?: number;
}

export interface SaveOptions {
  /** Keeps the whole state, rows included, so that a stream goes on exactly where it stopped. */
  resume?: boolean;
}

/** A column that a model uses. */
export interface Input {
  name: string;
  /** A category whose labels are phrases, such as job titles, is also read as text. */
  type: "number" | "category" | "date" | "text";
  /** The categories that the model knows. */
  categories?: Label[];
}

export interface InputsOptions extends ModelOptions {
  /** `"class"` for `Qfam`, `"number"` for `Iim`. The default is the target's `targetKind`. */
  kind?: "class" | "number";
}

/** What `fit` will make of a column. */
export interface ColumnUse {
  name: string;
  used: boolean;
  /** As in `model.inputs`, if it is used. */
  type?: Input["type"];
  /** Why it is not. `keep` overrules all but the first three. */
  reason?:
    | "target"
    | "ignored"
    | "empty"
    | "constant"
    | "text"
    | "email"
    | "name"
    | "id"
    | "row_number";
}

/** One option, described for building a form. */
export interface OptionDescription {
  name: string;
  kind: "number" | "integer" | "boolean" | "choice" | "string" | "strings" | "other";
  /** `null` where the preset or the data decides. */
  default: unknown;
  min?: number;
  max?: number;
  /** The bound itself is not allowed. */
  minExclusive?: true;
  maxExclusive?: true;
  choices?: string[];
}

/** A cell that the model could not take at face value. */
export interface CellFlag {
  column: string;
  reason: "missing" | "unseen" | "out_of_range";
  /** What stood in for a missing cell; `null` if the model treats "missing" as a value of its own. */
  filledWith?: Cell;
  message: string;
}

export interface ImportanceOptions {
  /** The loss to watch: `"logLoss"` or `"rmse"` by default. Accuracy cannot see a rare class. */
  metric?: "logLoss" | "accuracy" | "rmse" | "mae";
  /** A quick screen picks this many columns to measure. By default, all of up to 256 are. */
  maxColumns?: number;
  /** How many times each column is shuffled. */
  repeats?: number;
  /** Larger tables are sampled down to this many rows. */
  maxRows?: number;
  seed?: number;
}

export interface Importance {
  column: string;
  /** How much worse the `metric` is when the column is shuffled. */
  importance: number;
  /** Its 95% interval. Unless `lower` is above 0, these rows do not show that the column matters. */
  lower: number;
  upper: number;
  /** Its standard deviation over the repeats. */
  deviation: number;
  /** False for a column that the screen of a wide table passed over. Its figures are then 0. */
  measured: boolean;
}

export interface DependenceOptions {
  /** How many values of the column to try. */
  points?: number;
  /** Larger tables are sampled down to this many rows. */
  maxRows?: number;
  seed?: number;
}

/** The mean prediction with one column set to `value` in every row. */
export interface RegressionDependence {
  value: Label;
  prediction: number;
}

/** The mean probabilities, in the order of `classes`, with one column set to `value` in every row. */
export interface ClassDependence {
  value: Label;
  probabilities: number[];
}

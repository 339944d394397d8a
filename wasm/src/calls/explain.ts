// The functions of core/api/explain_calls.cpp.
import type { Contributions, Doubt } from "../types/explain.js";
import type { Call, ModelTypes, OnRows, WithOptions } from "./call.js";

export interface FlatContributions {
  bases: Float64Array;
  /** One for each feature, row after row. */
  amounts: Float64Array;
  /** For each row, if the model has a text column. */
  words: (Contributions["words"] | null)[];
}

export interface ExplainCalls<T extends ModelTypes> {
  explain: Call<OnRows, T["explanation"]>;
  contributions: Call<OnRows & WithOptions, FlatContributions>;
  doubts: Call<OnRows, { rows: number; found: [row: number, doubt: Doubt][] }>;
}

// What the user asked for. Training and the generated code both read their options from here.
import type { IimOptions, ModelOptions, QfamOptions, SplitOptions } from "granulearn";
import type { Source } from "./source.js";

export type ModelKind = "qfam" | "iim";

export interface Recipe {
  kind: ModelKind;
  target: string;
  ignore: string[];
  keep: string[];
  /** Only those that the user set. */
  options: QfamOptions & IimOptions;
  split: SplitOptions;
  tuned: boolean;
  /** Takes the place of splitting when the model is scored. */
  testFile?: Source;
}

export function fitOptions({ target, ignore, keep, options, split }: Recipe): ModelOptions {
  // Validation leaves the grouping column out, so the model that it speaks for must too.
  const all = [...new Set(split.groupBy ? [...ignore, split.groupBy] : ignore)];
  const kept = keep.filter((name) => name !== split.groupBy);
  return {
    target,
    ...(all.length > 0 && { ignore: all }),
    ...(kept.length > 0 && { keep: kept }),
    ...options,
  };
}

/** Tuning sets rows aside once, and so takes no repeats. */
export function splitOptions({ split, tuned }: Recipe) {
  const { repeats, holdout, ...others } = split;
  return {
    ...others,
    ...(holdout != null && { holdout }),
    ...(repeats !== undefined && !tuned && { repeats }),
  };
}

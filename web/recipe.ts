// What the user asked for. Training and the generated code both read their options from here.
import type { IimOptions, ModelOptions, QfamOptions, SplitOptions } from "granulearn";
import type { ModelKind } from "./kinds.js";
import type { Source } from "./source.js";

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

/** The search has folds of its own, and sets rows aside once. */
export function tuneOptions({ split: { holdout, groupBy, orderBy } }: Recipe) {
  return {
    ...(holdout != null && { holdout }),
    ...(groupBy && { groupBy }),
    ...(orderBy && { orderBy }),
  };
}

/** Whether the rows that tuning sets aside differ from those that other runs are scored on. */
export function needsRescoring({ split, testFile }: Recipe): boolean {
  return !testFile && (split.holdout == null || (split.repeats ?? 1) > 1);
}

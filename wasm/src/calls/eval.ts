// The functions of core/api/eval_calls.cpp.
import type { Label } from "../types/data.js";
import type { Tuning } from "../types/evaluation.js";
import type { Importance } from "../types/model.js";
import type { Call, Job, ModelTypes, OnRows, Training, WithOptions } from "./call.js";

/** A validation as the core gives it, with its predictions in columns. */
export interface Report {
  classes?: Label[];
  predictions: Record<"row" | "actual" | "predicted" | "probabilities", Float64Array>;
}

export interface EvalCalls<T extends ModelTypes> {
  evaluate: Call<OnRows, T["metrics"]>;
  importance: Call<OnRows & WithOptions, Importance[]>;
  partialDependence: Call<OnRows & WithOptions & { column: string }, T["dependence"][]>;
  validate: Job<OnRows, Report>;
  crossValidate: Job<Training, Report>;
  tune: Job<Training, Tuning<number, object, Report>>;
}

// The functions of core/api/eval_calls.cpp.
import type { EncodedData } from "../data.js";
import type { Label } from "../types/data.js";
import type { DataCheck, DecisionScores, Tuning } from "../types/evaluation.js";
import type { Importance } from "../types/model.js";
import type { Call, Job, ModelTypes, OnRows, Training, WithOptions } from "./call.js";

/** A validation as the core gives it, with its predictions in columns. */
export interface Report {
  classes?: Label[];
  /** `uncertainty` holds each row's probabilities, or its lower and upper bound. */
  predictions: Record<"row" | "repeat" | "actual" | "predicted" | "uncertainty", Float64Array>;
}

/** Held-out rows: the index of each one's class, and its probabilities. */
interface Scored extends WithOptions {
  classes: Label[];
  actual: Float64Array;
  probabilities: Float64Array;
}

export interface EvalCalls<T extends ModelTypes> {
  evaluate: Call<OnRows, T["metrics"]>;
  importance: Call<OnRows & WithOptions, Importance[]>;
  partialDependence: Call<OnRows & WithOptions & { column: string }, T["dependence"][]>;
  scoreDecision: Call<Scored, DecisionScores>;
  validate: Job<OnRows & WithOptions & { training: EncodedData | null }, Report>;
  checkData: Job<Training, DataCheck>;
  crossValidate: Job<Training, Report>;
  tune: Job<Training, Tuning<number, object, Report>>;
}

// Every function of the core, by name. Each file here matches one core/api/*_calls.cpp, which
// tests/package/calls.test.ts checks.
import type { ModelTypes, OnModel } from "./call.js";
import type { EvalCalls } from "./eval.js";
import type { ExplainCalls } from "./explain.js";
import type { IimCalls } from "./iim.js";
import type { JobCalls } from "./job.js";
import type { ModelCalls } from "./model.js";
import type { PredictCalls } from "./predict.js";
import type { QfamCalls } from "./qfam.js";
import type { RuleCalls } from "./rule.js";
import type { TableCalls } from "./table.js";

export interface Calls<T extends ModelTypes = ModelTypes>
  extends EvalCalls<T>,
    ExplainCalls<T>,
    IimCalls,
    JobCalls,
    ModelCalls<T>,
    PredictCalls,
    QfamCalls,
    RuleCalls,
    TableCalls {}

/** The names of the functions that have this shape. */
export type NameOf<Shape> = { [N in keyof Calls]: Calls[N] extends Shape ? N : never }[keyof Calls];

export type CallName = NameOf<{ inSteps: false }>;
export type JobName = NameOf<{ inSteps: true }>;
export type ModelCallName = NameOf<{ inSteps: false; args: OnModel }>;

export type Args<N extends keyof Calls> = Calls[N]["args"];
export type Result<
  N extends keyof Calls,
  T extends ModelTypes = ModelTypes,
> = Calls<T>[N]["result"];

/** What a model's call takes besides the model, as parameters: none if that is all it needs. */
export type OtherArgs<N extends ModelCallName> = keyof Args<N> extends "model"
  ? []
  : [args: Omit<Args<N>, "model">];

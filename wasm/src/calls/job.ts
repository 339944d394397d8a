// The functions of core/api/job_calls.cpp.
import type { Call, Job } from "./call.js";

/** Independent parts of a job: see core/base/spread.hpp. */
export interface Batch {
  name: string;
  work: Uint8Array;
  count: number;
  /** The batch's part of the whole job's progress. */
  start: number;
  width: number;
}

type Step = { result: unknown } | { progress: number; batch?: Batch };

export interface JobCalls {
  /** Answers with the job's handle. */
  start: Call<{ name: string; args: object; spreads: boolean }, number>;
  step: Call<{ job: number; ms: number; results: Uint8Array[] | undefined }, Step>;
  end: Call<{ job: number }, null>;
  part: Job<Pick<Batch, "name" | "work"> & { index: number }, Uint8Array>;
}

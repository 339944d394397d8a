// The messages between a pool and its workers.
import type { Args, JobName } from "./calls/index.js";
import type { Batch } from "./calls/job.js";
import type { Failure } from "./errors.js";

export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "run"; id: number; name: JobName; args: Args<JobName>; spreads: boolean }
  | { type: "results"; id: number; results: Uint8Array[] }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "progress"; id: number; share: number }
  | { type: "batch"; id: number; batch: Batch }
  | { type: "result"; id: number; result: unknown }
  | { type: "failure"; id: number; failure: Failure }
  /** The wasm trapped, so its heap cannot be trusted any more. */
  | { type: "crash"; id: number; cause: string };

/** The id under which a worker answers `load`. */
export const LOAD_ID = 0;

// The messages between a pool and its workers.
import type { Failure } from "./engine.js";
import type { Batch } from "./job.js";

export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "run"; id: number; name: string; args: object; spreads: boolean }
  | { type: "results"; id: number; results: Uint8Array[] }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "progress"; id: number; share: number }
  | { type: "batch"; id: number; batch: Batch }
  | { type: "result"; id: number; result: unknown }
  | { type: "failure"; id: number; failure: Failure };

/** The id under which a worker answers `load`. */
export const LOAD_ID = 0;

// Drives a long call in short steps, the same way on the calling thread and in a worker.
import type { Args, JobName, Result } from "./calls/index.js";
import type { Batch } from "./calls/job.js";
import type { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";

export interface JobHooks {
  onProgress?: ((share: number) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** Has a batch run elsewhere. Without it, the parts run here, one after another. */
  spread?: (batch: Batch) => Promise<Uint8Array[]>;
}

const STEP_MS = 12;

declare const setImmediate: ((callback: () => void) => unknown) | undefined;

/** A full turn of the event loop, without the 4 ms that browsers add to timers. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    // In Node, a run of port messages would starve timers.
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    // workerd has none under its older compatibility dates.
    if (typeof MessageChannel === "undefined") return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function aborted(signal: AbortSignal): GranulearnError {
  return new GranulearnError("aborted", "The call was cancelled.", { cause: signal.reason });
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw aborted(signal);
}

export async function runJob<N extends JobName>(
  engine: Engine,
  name: N,
  args: Args<N>,
  { onProgress, signal, spread }: JobHooks,
): Promise<Result<N>> {
  throwIfAborted(signal);
  const job = engine.call("start", { name, args, spreads: spread !== undefined });
  try {
    let results: Uint8Array[] | undefined;
    for (;;) {
      const step = engine.call("step", { job, ms: STEP_MS, results });
      if ("result" in step) return step.result as Result<N>;
      onProgress?.(step.progress);
      results = step.batch && (await spread?.(step.batch));
      await nextTurn();
      throwIfAborted(signal);
    }
  } finally {
    engine.call("end", { job });
  }
}

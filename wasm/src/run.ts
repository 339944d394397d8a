import type { Args, JobName, Result } from "./calls/index.js";
import { GranulearnError } from "./errors.js";
import { runJob, throwIfAborted } from "./job.js";
import { loadEngine } from "./load.js";
import { Pool } from "./pool.js";
import type { RunOptions } from "./types/model.js";

function expect(holds: boolean, message: string): void {
  if (!holds) throw new GranulearnError("invalid_option", message);
}

/** Parts the options that JavaScript acts on from those that go to the core. */
export function splitOptions(given: RunOptions | undefined): [options: object, run: RunOptions] {
  expect(typeof (given ?? {}) === "object", "The options must be an object.");
  const { onProgress, signal, pool, ...options } = given ?? {};
  expect(
    !onProgress || typeof onProgress === "function",
    'Option "onProgress" must be a function.',
  );
  expect(!signal || typeof signal.aborted === "boolean", 'Option "signal" must be an AbortSignal.');
  expect(!pool || pool instanceof Pool, 'Option "pool" must be what `await createPool()` gives.');
  return [options, { onProgress, signal, pool }];
}

/**
 * Runs a call that works in steps, on this thread or in the pool. A `model` in its result is the
 * handle of a model that is alive on this thread.
 */
export async function runTask<N extends JobName>(
  name: N,
  args: Args<N>,
  run: RunOptions = {},
): Promise<Result<N>> {
  const engine = await loadEngine();
  throwIfAborted(run.signal);
  run.onProgress?.(0);
  const result = (await (run.pool
    ? run.pool.run(name, args, run)
    : runJob(engine, name, args, run))) as { model?: number | Uint8Array } | null;
  if (result?.model instanceof Uint8Array) {
    result.model = engine.call("load", { bytes: result.model }).model;
  }
  try {
    throwIfAborted(run.signal);
    run.onProgress?.(1);
  } catch (error) {
    if (typeof result?.model === "number") engine.call("dispose", { model: result.model });
    throw error;
  }
  return result as Result<N>;
}

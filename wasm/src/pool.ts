import type { Args, JobName } from "./calls/index.js";
import type { Batch } from "./calls/job.js";
import { GranulearnError } from "./errors.js";
import type { JobHooks } from "./job.js";
import { loadModule } from "./load.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import { coreCount, SPAWN_ADVICE, spawners } from "./spawn.js";
import { Thread } from "./thread.js";

const LARGEST_POOL = 64;
/** Each worker holds a copy of the table, so more than this has to be asked for. */
const LARGEST_DEFAULT_POOL = 8;

/**
 * Workers that train while the calling thread stays free. An idle pool lets Node exit. A worker that
 * dies fails the calls that it had in hand, and is replaced for the next.
 */
export class Pool {
  readonly #threads: readonly Thread[];

  /** @internal */
  constructor(threads: readonly Thread[]) {
    this.#threads = threads;
  }

  /** How many workers it has. */
  get size(): number {
    return this.#threads.length;
  }

  /** Stops the workers. Calls that are still running reject with the code `disposed`. */
  async close(): Promise<void> {
    const reason = new GranulearnError("disposed", "The pool has been closed. Create a new one.");
    await Promise.all(this.#threads.map((thread) => thread.close(reason)));
  }

  /** @internal One worker leads the job, and hands its batches back to be shared among all. */
  run(name: JobName, args: Args<JobName>, { onProgress, signal }: JobHooks): Promise<unknown> {
    let reached = 0;
    const report = (share: number) => {
      reached = Math.min(1, Math.max(reached, share));
      onProgress?.(reached);
    };
    const leader = this.#threads.reduce((a, b) => (b.load < a.load ? b : a));
    const spread = (batch: Batch) => this.#spread(batch, report, signal);
    return leader.run(name, args, { onProgress: report, signal, ...(this.size > 1 && { spread }) });
  }

  async #spread(
    { name, work, count, start, width }: Batch,
    report: (share: number) => void,
    signal: AbortSignal | undefined,
  ): Promise<Uint8Array[]> {
    const results: Uint8Array[] = [];
    let next = 0;
    let done = 0;
    const takeParts = async (thread: Thread, stop: AbortController) => {
      while (next < count) {
        const index = next++;
        let counted = 0;
        const onProgress = (share: number) => {
          done += share - counted;
          counted = share;
          report(start + (width * done) / count);
        };
        const hooks = { onProgress, signal: stop.signal };
        results[index] = (await thread.run("part", { name, work, index }, hooks)) as Uint8Array;
        onProgress(1);
      }
    };
    // When one part fails or the call is cancelled, the other parts stop too.
    const lanes = this.#threads.map((thread) => ({ thread, stop: new AbortController() }));
    const stopAll = () => {
      for (const { stop } of lanes) stop.abort(signal?.reason);
    };
    signal?.addEventListener("abort", stopAll);
    if (signal?.aborted) stopAll();
    try {
      await Promise.all(lanes.map(({ thread, stop }) => takeParts(thread, stop)));
      return results;
    } finally {
      signal?.removeEventListener("abort", stopAll);
      stopAll();
    }
  }
}

/**
 * Starts workers for the `pool` option, in a browser or in Node.
 * @param size The default is one for each core, up to 8.
 */
export async function createPool(size?: number, options?: NoOptions): Promise<Pool> {
  refuseOptions(options);
  size ??= Math.min(await coreCount(), LARGEST_DEFAULT_POOL);
  if (!Number.isInteger(size) || size < 1 || size > LARGEST_POOL) {
    const message = `A pool's size must be a whole number from 1 to ${LARGEST_POOL}, not ${size}.`;
    throw new GranulearnError("invalid_option", message);
  }
  const module = await loadModule();
  let cause: unknown;
  for (const spawn of spawners) {
    const threads = Array.from({ length: size }, () => new Thread(spawn, module));
    const pool = new Pool(threads);
    try {
      await Promise.all(threads.map((thread) => thread.start()));
      return pool;
    } catch (error) {
      cause = error;
      await pool.close();
    }
  }
  const message = `Workers cannot be started here. ${SPAWN_ADVICE}`;
  throw new GranulearnError("unsupported", message, { cause });
}

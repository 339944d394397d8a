// One worker, seen from the thread that owns the pool.
import type { Args, JobName } from "./calls/index.js";
import { errorOf, GranulearnError } from "./errors.js";
import { aborted, type JobHooks } from "./job.js";
import { type FromWorker, LOAD_ID, type ToWorker } from "./protocol.js";
import type { Channel, Spawn } from "./spawn.js";

interface Pending extends JobHooks {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class Thread {
  private channel!: Channel;
  private readonly pending = new Map<number, Pending>();
  private lastId = LOAD_ID;
  private ended: GranulearnError | undefined;

  static async start(spawn: Spawn, module: WebAssembly.Module): Promise<Thread> {
    const thread = new Thread();
    thread.channel = await spawn(
      (message) => void thread.receive(message),
      (cause) =>
        void thread.end(new GranulearnError("internal", `A worker failed: ${cause}.`, { cause })),
    );
    try {
      await thread.request(LOAD_ID, { type: "load", module }, {});
    } catch (error) {
      await thread.channel.terminate();
      throw error;
    }
    return thread;
  }

  /** How many jobs it has in hand. */
  get load(): number {
    return this.pending.size;
  }

  run(name: JobName, args: Args<JobName>, hooks: JobHooks): Promise<unknown> {
    const id = ++this.lastId;
    return this.request(id, { type: "run", id, name, args, spreads: !!hooks.spread }, hooks);
  }

  /** Stops the worker, and fails its jobs with `reason`. */
  async end(reason: GranulearnError): Promise<void> {
    this.ended ??= reason;
    for (const job of this.pending.values()) job.reject(reason);
    this.channel.hold(true);
    await this.channel.terminate();
  }

  private async request(id: number, message: ToWorker, hooks: JobHooks): Promise<unknown> {
    const { signal } = hooks;
    const onAbort = () => signal && this.pending.get(id)?.reject(aborted(signal));
    try {
      return await new Promise((resolve, reject) => {
        if (this.ended) throw this.ended;
        if (signal?.aborted) throw aborted(signal);
        this.post(message);
        this.pending.set(id, { ...hooks, resolve, reject });
        this.channel.hold(true);
        signal?.addEventListener("abort", onAbort);
      });
    } catch (error) {
      this.post({ type: "cancel", id });
      throw error;
    } finally {
      signal?.removeEventListener("abort", onAbort);
      this.pending.delete(id);
      if (!this.ended) this.channel.hold(this.pending.size > 0);
    }
  }

  private post(message: ToWorker): void {
    try {
      this.channel.post(message);
    } catch (cause) {
      const text = "An option cannot be sent to a worker. Use plain values, objects and arrays.";
      throw new GranulearnError("invalid_option", text, { cause });
    }
  }

  private async receive(message: FromWorker): Promise<void> {
    const job = this.pending.get(message.id);
    if (!job) return;
    try {
      if (message.type === "progress") job.onProgress?.(message.share);
      else if (message.type === "result") job.resolve(message.result);
      else if (message.type === "failure") {
        job.reject(errorOf(message.failure));
      } else {
        const results = (await job.spread?.(message.batch)) ?? [];
        this.post({ type: "results", id: message.id, results });
      }
    } catch (error) {
      job.reject(error);
    }
  }
}

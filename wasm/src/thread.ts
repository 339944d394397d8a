// One place in a pool, and the worker that fills it, seen from the thread that owns the pool.
import type { Args, JobName } from "./calls/index.js";
import { errorOf, GranulearnError } from "./errors.js";
import { aborted, type JobHooks } from "./job.js";
import { type FromWorker, LOAD_ID, type ToWorker } from "./protocol.js";
import type { Channel, Spawn } from "./spawn.js";

interface Pending extends JobHooks {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const failed = (cause: unknown) =>
  new GranulearnError("internal", `A worker failed: ${cause}. The next call gets a new one.`, {
    cause,
  });

/** A worker, from its start to its end. */
class Connection {
  private channel!: Channel;
  private readonly pending = new Map<number, Pending>();
  private lastId = LOAD_ID;
  ended: GranulearnError | undefined;

  static async open(spawn: Spawn, module: WebAssembly.Module): Promise<Connection> {
    const connection = new Connection();
    connection.channel = await spawn(
      (message) => void connection.receive(message),
      (cause) => connection.lose(cause),
    );
    try {
      await connection.request(LOAD_ID, { type: "load", module }, {});
    } catch (error) {
      await connection.channel.terminate();
      throw error;
    }
    return connection;
  }

  run(name: JobName, args: Args<JobName>, hooks: JobHooks): Promise<unknown> {
    const id = ++this.lastId;
    return this.request(id, { type: "run", id, name, args, spreads: !!hooks.spread }, hooks);
  }

  /** Stops the worker, and fails its jobs with `reason`. */
  async end(reason: GranulearnError): Promise<void> {
    if (this.ended) return;
    this.ended = reason;
    for (const job of this.pending.values()) job.reject(reason);
    this.channel.hold(true);
    await this.channel.terminate();
  }

  private lose(cause: unknown): void {
    void this.end(failed(cause));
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
    if (message.type === "crash") return this.lose(message.cause);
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

export class Thread {
  /** How many jobs it has in hand. */
  load = 0;
  /** The last worker that was started, alive or not. */
  private latest: Promise<Connection | undefined> = Promise.resolve(undefined);
  private closed: GranulearnError | undefined;

  constructor(
    private readonly spawn: Spawn,
    private readonly module: WebAssembly.Module,
  ) {}

  /** Its worker, which is started if it has none that is alive. */
  start(): Promise<Connection> {
    const { latest } = this;
    const starting = latest.then((connection) => {
      if (this.closed) throw this.closed;
      if (connection && !connection.ended) return connection;
      return Connection.open(this.spawn, this.module).catch((cause) => {
        throw cause instanceof GranulearnError ? cause : failed(cause);
      });
    });
    this.latest = starting.catch(() => latest);
    return starting;
  }

  async run(name: JobName, args: Args<JobName>, hooks: JobHooks): Promise<unknown> {
    this.load++;
    try {
      return await (await this.start()).run(name, args, hooks);
    } finally {
      this.load--;
    }
  }

  /** Stops the worker for good, and fails its jobs with `reason`. */
  async close(reason: GranulearnError): Promise<void> {
    this.closed = reason;
    await (await this.latest)?.end(reason);
  }
}

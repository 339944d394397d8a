// A pool's worker. It is sent the compiled module, so the wasm is downloaded once.

import type { Batch } from "./calls/job.js";
import { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";
import { runJob } from "./job.js";
import { type FromWorker, LOAD_ID, type ToWorker } from "./protocol.js";

interface Port {
  onmessage: ((event: { data: ToWorker }) => void) | null;
  postMessage(message: FromWorker): void;
}

/** In Node, spawn.ts declares this ahead of the worker's source. */
declare const nodePort: Port | undefined;

const port = typeof nodePort === "undefined" ? (globalThis as unknown as Port) : nodePort;
const jobs = new Map<
  number,
  { cancel: AbortController; resume?: (results: Uint8Array[]) => void }
>();
let engine: Engine;

async function answer(id: number, work: () => Promise<unknown>): Promise<void> {
  try {
    port.postMessage({ type: "result", id, result: await work() });
  } catch (error) {
    port.postMessage(
      error instanceof GranulearnError
        ? { type: "failure", id, failure: { ...error, message: error.message } }
        : { type: "crash", id, cause: String(error) },
    );
  } finally {
    jobs.delete(id);
  }
}

async function run({ id, name, args, spreads }: ToWorker & { type: "run" }): Promise<unknown> {
  const cancel = new AbortController();
  jobs.set(id, { cancel });
  const spread = (batch: Batch) =>
    new Promise<Uint8Array[]>((resume) => {
      jobs.set(id, { cancel, resume });
      port.postMessage({ type: "batch", id, batch });
    });
  const result = await runJob(engine, name, args, {
    signal: cancel.signal,
    onProgress: (share) => port.postMessage({ type: "progress", id, share }),
    ...(spreads && { spread }),
  });
  if (!("model" in result)) return result;
  const { model } = result;
  try {
    return { ...result, model: engine.call("save", { model, options: { resume: true } }) };
  } finally {
    engine.call("dispose", { model });
  }
}

port.onmessage = ({ data: message }) => {
  if (message.type === "load") {
    void answer(LOAD_ID, async () => {
      engine = await Engine.create(message.module);
    });
  } else if (message.type === "run") {
    void answer(message.id, () => run(message));
  } else {
    const job = jobs.get(message.id);
    if (message.type === "cancel") job?.cancel.abort();
    job?.resume?.(message.type === "results" ? message.results : []);
  }
};

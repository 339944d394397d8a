// Starting a worker in Node and in browsers, whatever bundler has been over this code.
import source from "built:worker";
import type { FromWorker, ToWorker } from "./protocol.js";

export interface Channel {
  post(message: ToWorker): void;
  /** Whether it keeps a Node process alive. */
  hold(held: boolean): void;
  terminate(): Promise<unknown>;
}

export type Spawn = (
  onMessage: (message: FromWorker) => void,
  onError: (error: unknown) => void,
) => Promise<Channel>;

interface NodeWorker {
  on(event: string, listener: (value: never) => void): void;
  postMessage(message: ToWorker): void;
  ref(): void;
  unref(): void;
  terminate(): Promise<number>;
}

interface NodeModules {
  "node:worker_threads": { Worker: new (source: string, options: object) => NodeWorker };
  "node:os": { availableParallelism(): number };
}

// Reached through globalThis and by a computed name, so that bundlers leave both alone.
const host = globalThis as { process?: { versions?: { node?: string } } };
const inNode = typeof Worker === "undefined" && host.process?.versions?.node !== undefined;
const nodeModule = <Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ name);

const nodeThread: Spawn = async (onMessage, onError) => {
  const { Worker: Thread } = await nodeModule("node:worker_threads");
  const prelude = 'const nodePort = require("node:worker_threads").parentPort;';
  // Without execArgv it would inherit flags such as --input-type=module.
  const worker = new Thread(prelude + source, { eval: true, execArgv: [] });
  worker.on("message", onMessage);
  worker.on("error", onError);
  worker.on("exit", () => onError("it has stopped"));
  return {
    post: (message) => worker.postMessage(message),
    hold: (held) => (held ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
};

function webWorker(create: () => Worker): Spawn {
  return async (onMessage, onError) => {
    const worker = create();
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      onError(event.message ?? "its script did not load");
    };
    return {
      post: (message) => worker.postMessage(message),
      hold() {},
      terminate: async () => worker.terminate(),
    };
  };
}

let blobUrl: string | undefined;

/**
 * The ways to try, in order. A strict CSP allows only the file. Where a bundler has not copied the
 * file, or the package comes from another origin, only the blob works.
 */
export const spawners: readonly Spawn[] = inNode
  ? [nodeThread]
  : [
      webWorker(() => new Worker(new URL("./worker.js", import.meta.url), { type: "module" })),
      webWorker(() => {
        blobUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        return new Worker(blobUrl, { type: "module" }); // Deno has no other type.
      }),
    ];

export const SPAWN_ADVICE =
  "Under a Content-Security-Policy, serve granulearn's worker.js beside your script, or add " +
  "blob: to worker-src.";

export async function coreCount(): Promise<number> {
  return inNode
    ? (await nodeModule("node:os")).availableParallelism()
    : navigator.hardwareConcurrency;
}

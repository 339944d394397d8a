import { type Remote, wrap } from "comlink";
import type { ErrorCode, Subject } from "granulearn";
import type { Backend } from "./worker/index.js";

/** Starts a worker that holds tables and models, so that no call to the package blocks the page. */
export function startBackend(): Promise<Remote<Backend>> {
  const worker = new Worker(new URL("./worker/index.ts", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", () => resolve(wrap<Backend>(worker)), { once: true });
    worker.addEventListener("error", () =>
      reject(new Error("The page could not load all of its files. Reload it while online.")),
    );
  });
}

export const backend = startBackend();

export interface Failure extends Subject {
  /** Absent when the failure did not come from the package. */
  code?: ErrorCode;
  message: string;
}

export function asFailure(error: unknown): Failure {
  return error instanceof Error ? error : { message: String(error) };
}

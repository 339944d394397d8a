import { signal } from "@preact/signals";
import { transfer } from "comlink";
import { asFailure, type Failure } from "./backend.js";

/** Long work in the worker, one piece at a time. worker/job.ts is the other end of its port. */
export class Job {
  /** The share that is done, while it runs. */
  readonly progress = signal<number>();
  readonly failure = signal<Failure>();
  readonly cancelled = signal(false);
  #stop: (() => void) | undefined;

  /** The result of the work; nothing if it failed or was cancelled. */
  async run<T>(work: (port: MessagePort) => Promise<T>): Promise<T | undefined> {
    if (this.#stop) return undefined;
    const { port1: ours, port2: theirs } = new MessageChannel();
    ours.onmessage = ({ data }: MessageEvent<number>) => {
      this.progress.value = data;
    };
    const stopped = new Promise<undefined>((resolve) => {
      this.#stop = () => {
        ours.postMessage("cancel");
        resolve(undefined);
      };
    });
    this.progress.value = 0;
    this.failure.value = undefined;
    this.cancelled.value = false;
    try {
      return await Promise.race([work(transfer(theirs, [theirs])), stopped]);
    } catch (error) {
      this.failure.value = asFailure(error);
      return undefined;
    } finally {
      ours.onmessage = null;
      ours.close();
      this.#stop = undefined;
      this.progress.value = undefined;
    }
  }

  cancel(): void {
    this.cancelled.value = true;
    this.#stop?.();
  }
}

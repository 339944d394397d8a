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

  /** The result of the work; nothing if it failed, was cancelled, or gave way to later work. */
  async run<T>(work: (port: MessagePort) => Promise<T>): Promise<T | undefined> {
    this.#stop?.();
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
    const stop = this.#stop;
    this.progress.value = 0;
    this.forget();
    try {
      return await Promise.race([work(transfer(theirs, [theirs])), stopped]);
    } catch (error) {
      this.failure.value = asFailure(error);
      return undefined;
    } finally {
      ours.onmessage = null;
      ours.close();
      if (this.#stop === stop) {
        this.#stop = undefined;
        this.progress.value = undefined;
      }
    }
  }

  /** Clears what is shown of the last piece of work. */
  forget(): void {
    this.failure.value = undefined;
    this.cancelled.value = false;
  }

  cancel(): void {
    this.cancelled.value = true;
    this.#stop?.();
  }
}

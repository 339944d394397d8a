import type { Table } from "granulearn";
import { range } from "./rows.js";

export interface Progress {
  onProgress(share: number): void;
  signal: AbortSignal;
}

/** Progress goes out through the port, and any message that comes in cancels. */
export function follow(port: MessagePort): Progress {
  const controller = new AbortController();
  port.onmessage = () => controller.abort();
  let reported = 0;
  return {
    signal: controller.signal,
    onProgress(share) {
      if (share - reported < 0.005) return;
      reported = share;
      port.postMessage(share);
    },
  };
}

/** The part of a job that runs from one share of it to another. */
export function stage({ signal, onProgress }: Progress, from: number, to: number): Progress {
  return { signal, onProgress: (share) => onProgress(from + share * (to - from)) };
}

const SLICE_CELLS = 50_000;

/** Does synchronous work a few rows at a time, so that a cancel message can get in between. */
export async function inSlices(
  table: Table,
  progress: Progress | undefined,
  work: (indices: number[]) => void,
  cells = SLICE_CELLS,
): Promise<void> {
  const size = Math.ceil(cells / table.columns.length);
  for (let start = 0; start < table.rowCount; start += size) {
    progress?.signal.throwIfAborted();
    work(range(start, Math.min(start + size, table.rowCount)));
    progress?.onProgress(Math.min(1, (start + size) / table.rowCount));
    await new Promise((resume) => setTimeout(resume));
  }
}

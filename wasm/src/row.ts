// Single rows, written straight into the wasm heap. The core still decides what each cell means;
// its answers are remembered here. Whatever is out of the ordinary goes the way of a batch.
import type { Layout } from "./calls/predict.js";
import type { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";
import type { Data, Row } from "./types/data.js";

/** What the core answers for a category or a class without a code. */
const UNSEEN = -1;
const MOST_REMEMBERED = 10_000;

interface Slot {
  /** Where the cell is in an object, and in an array (-1 if it has no place there). */
  name: string;
  position: number;
  isNumber: boolean;
  known: Map<unknown, number>;
}

const isList = (row: Row): row is ArrayLike<number | null> =>
  Array.isArray(row) || ArrayBuffer.isView(row);

/** One row as a batch. */
export function asData(row: Row): Data {
  if (typeof row !== "object" || row === null) {
    throw new GranulearnError("invalid_data", "A row must be an object, or an array of numbers.");
  }
  return isList(row) ? { x: [row] } : [row];
}

export class RowWriter {
  private readonly slots: Slot[];
  /** The length of the last array that the core accepted as a row. */
  private acceptedLength = -1;

  constructor(
    private readonly engine: Engine,
    private readonly model: number,
    { inputs, target, classes }: Layout,
  ) {
    const answer = { name: target, type: classes.length > 0 ? "category" : "number" };
    this.slots = [...inputs, answer].map(({ name, type }) => ({
      name,
      position: Number(/^x(\d+)$/.exec(name)?.[1] ?? 0) - 1,
      isNumber: type === "number",
      known: new Map(),
    }));
  }

  /** Tells it of a row that went through as a batch. */
  accept(row: Row): void {
    if (isList(row)) this.acceptedLength = row.length;
  }

  /** Whether the row could be written. To learn, its class and its categories must be known. */
  write(row: Row, learning: boolean): boolean {
    const { slots } = this;
    const count = learning ? slots.length : slots.length - 1;
    let buffer = this.engine.rowBuffer;
    if (typeof row !== "object" || row === null || slots.length > buffer.length) return false;
    const list = isList(row);
    if (slots.length === 1 || (list && row.length !== this.acceptedLength)) return false;
    for (let j = 0; j < count; j++) {
      const slot = slots[j] as Slot;
      const cell = list ? row[slot.position] : (row as Record<string, unknown>)[slot.name];
      if (slot.isNumber && typeof cell === "number" && Number.isFinite(cell)) {
        buffer[j] = cell;
        continue;
      }
      let value = slot.known.get(cell);
      if (value === undefined) {
        value = this.ask(j, slot, cell);
        buffer = this.engine.rowBuffer;
      }
      if (value === undefined || (learning && !slot.isNumber && value === UNSEEN)) return false;
      buffer[j] = value;
    }
    return !(learning && Number.isNaN(buffer[count - 1]));
  }

  private ask(input: number, slot: Slot, cell: unknown): number | undefined {
    if (cell !== null && !["string", "number", "boolean"].includes(typeof cell)) return undefined;
    let value: number;
    try {
      value = this.engine.call("readCell", { model: this.model, input, cell });
    } catch {
      return undefined; // The batch reports it, with the row's context.
    }
    if (slot.known.size >= MOST_REMEMBERED) slot.known.clear();
    slot.known.set(cell, value);
    return value;
  }
}

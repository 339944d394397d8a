// Single rows, written straight into the wasm heap in the form of core/model/packed_row.hpp. The
// core still decides what each cell means; its answers are remembered here. Whatever is out of the
// ordinary goes the way of a batch.
import type { Layout } from "./calls/predict.js";
import { isList } from "./data.js";
import type { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";
import { wellFormed } from "./gathered.js";
import type { Keys } from "./keys.js";
import type { Data, Row } from "./types/data.js";

const MOST_REMEMBERED = 10_000;

interface Slot {
  /** Its place in the row buffer. */
  index: number;
  /** Where the cell is in an object, and in an array (-1 if it has no place there). */
  name: string;
  position: number;
  isNumber: boolean;
  known: Map<unknown, number>;
}

const encoder = new TextEncoder();

/** One row as a batch. */
export function asData(row: Row): Data {
  if (typeof row !== "object" || row === null) {
    throw new GranulearnError("invalid_data", "A row must be an object, or an array of numbers.");
  }
  return isList(row) ? { x: [row as ArrayLike<number | null>] } : [row];
}

export class RowWriter {
  /** The numbers, dates and categories, and last the target. */
  private readonly slots: Slot[] = [];
  private readonly texts: Slot[] = [];
  private readonly dormant: readonly string[];
  private readonly retired: number[] = [];
  /** How many numbers come before the texts. */
  private readonly width: number;
  /** The length of the last array that the core accepted as a row. */
  private acceptedLength = -1;

  constructor(
    private readonly engine: Engine,
    private readonly model: number,
    { features, dormant, target, classes }: Layout,
    private readonly keys: Keys | undefined,
  ) {
    const answer = { name: target, type: classes.length > 0 ? "category" : "number" };
    this.dormant = dormant;
    this.width = features.length + 1;
    [...features, answer].forEach((feature, index) => {
      if (!feature) {
        this.retired.push(index);
        return;
      }
      const { name, type } = feature;
      (type === "text" ? this.texts : this.slots).push({
        index,
        name,
        position: Number(/^x(\d+)$/.exec(name)?.[1] ?? 0) - 1,
        isNumber: type === "number",
        known: new Map(),
      });
    });
  }

  /** Tells it of a row that went through as a batch. */
  accept(row: Row): void {
    if (isList(row)) this.acceptedLength = row.length;
  }

  /** Whether the row could be written. To learn, nothing in it may be new to the model. */
  write(row: Row, learning: boolean): boolean {
    const { slots, width } = this;
    const count = learning ? slots.length : slots.length - 1;
    let buffer = this.engine.rowBuffer;
    if (typeof row !== "object" || row === null || width > buffer.length) return false;
    const list = isList(row);
    if (width === 1 || (list && row.length !== this.acceptedLength)) return false;
    for (let j = 0; j < count; j++) {
      const slot = slots[j] as Slot;
      const cell = list ? row[slot.position] : (row as Record<string, unknown>)[slot.name];
      if (slot.isNumber && typeof cell === "number" && Number.isFinite(cell)) {
        buffer[slot.index] = cell;
        continue;
      }
      let value = slot.known.get(cell);
      if (value === undefined) {
        value = this.ask(slot, cell);
        if (value === undefined) return false;
        buffer = this.engine.rowBuffer;
      }
      // A word that reads as missing may be a stray to note, or `NA` among codes.
      if (learning && Number.isNaN(value) && typeof cell === "string" && cell !== "") return false;
      buffer[slot.index] = value;
    }
    for (const index of this.retired) buffer[index] = Number.NaN;
    const hasTexts = this.texts.length > 0 || (learning && this.dormant.length > 0);
    if (hasTexts && !this.writeTexts(row, buffer, learning)) return false;
    return !learning || !this.hasNewKey(row);
  }

  private writeTexts(row: Row, buffer: Float64Array, learning: boolean): boolean {
    const bytes = new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
    let end = this.width * buffer.BYTES_PER_ELEMENT;
    const append = (name: string) => {
      const cell = (row as Record<string, unknown>)[name];
      if (cell === null) return true;
      if (typeof cell !== "string") return false;
      const { read, written } = encoder.encodeInto(cell, bytes.subarray(end));
      end += written;
      return read === cell.length;
    };
    for (const { index, name } of this.texts) {
      const start = end;
      if (!append(name)) return false;
      buffer[index] = end - start;
    }
    for (const name of learning ? this.dormant : []) {
      if (!append(name) || end >= bytes.length) return false;
      bytes[end++] = 0xff;
    }
    return true;
  }

  private hasNewKey(row: Row): boolean {
    if (!this.keys?.areOpen) return false;
    for (const key in row) if (!this.keys.knows(key) && !this.dormant.includes(key)) return true;
    return false;
  }

  private ask(slot: Slot, cell: unknown): number | undefined {
    if (cell !== null && !["string", "number", "boolean"].includes(typeof cell)) return undefined;
    let value: number;
    try {
      const args = { model: this.model, input: slot.index, cell: wellFormed(cell) };
      value = this.engine.call("readCell", args);
    } catch {
      return undefined; // The batch reports it, with the row's context.
    }
    if (slot.known.size >= MOST_REMEMBERED) slot.known.clear();
    slot.known.set(cell, value);
    return value;
  }
}

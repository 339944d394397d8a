import type { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";
import type { Cell, Column, ColumnSummary, ColumnType, Layout, Note } from "./types/data.js";
import type { ColumnUse, InputsOptions } from "./types/model.js";

/** @internal A column as core/api/table_value.cpp gives and takes it. */
export interface StoredColumn {
  name: string;
  type: ColumnType;
  missing: number;
  unit?: string;
  /** How it was read. Only the core looks inside. */
  format: Uint8Array;
  /** Numbers and dates; NaN is missing. */
  numbers?: Float64Array;
  /** Categories and text; -1 is missing. Word `i` is the UTF-8 `text` up to `ends[i]`. */
  codes?: Int32Array;
  text?: Uint8Array;
  ends?: Int32Array;
}

/** @internal */
export interface StoredTable {
  rows: number;
  columns: StoredColumn[];
  origin: Uint8Array;
}

/** @internal Where a table's rows are in their file. */
export interface Place {
  layout: Layout;
  lines: Int32Array;
  /** What else it takes to write beside them. Only the core looks inside. */
  placing: Uint8Array;
  /** The file's, by which it is known again. */
  size: number;
}

const DAY = 86_400_000;

/** Typed columns, as `readTable` gives them. A table never changes, and needs no freeing. */
export class Table {
  readonly rowCount: number;
  readonly columns: readonly Column[];
  /** What reading decided that you may want to know. */
  readonly notes: readonly Note[];
  /** Where it is in its file, and how that file is written. */
  readonly layout: Layout;
  readonly #place: Place;
  readonly #engine: Engine;
  readonly #stored: StoredTable;

  /** @internal */
  constructor(engine: Engine, stored: StoredTable, notes: readonly Note[], place: Place) {
    this.rowCount = stored.rows;
    this.columns = stored.columns.map(({ name, type, missing, unit }) => ({
      name,
      type,
      missing,
      ...(unit && { unit }),
    }));
    this.layout = place.layout;
    this.#place = place;
    this.notes = notes;
    this.#engine = engine;
    this.#stored = stored;
  }

  /** @internal */
  get stored(): StoredTable {
    return this.#stored;
  }

  /** @internal */
  get place(): Place {
    return this.#place;
  }

  /** The line of the file, counted from 1, on which a row, counted from 0, starts. */
  lineOf(row: number): number | undefined {
    return this.#place.lines[row];
  }

  /** The chosen rows, counted from 0, in the order given. Each column keeps its type. */
  take(indices: ArrayLike<number>): Table {
    const chosen = checkedIndices(indices, this.rowCount);
    const columns = this.#stored.columns.map((column) => takeCells(column, chosen));
    const place = { ...this.#place, lines: chosen.map((row) => this.lineOf(row) as number) };
    const stored = { ...this.#stored, rows: chosen.length, columns };
    return new Table(this.#engine, stored, this.notes, place);
  }

  /** Plain objects, with `null` for a missing cell and ISO 8601 strings for dates. */
  toRecords(): Record<string, Cell>[] {
    const names = this.#stored.columns.map((column) => column.name);
    const readers = this.#stored.columns.map(cellReader);
    // Copies of one object share its shape, and have even `__proto__` as an ordinary key.
    const blank: Record<string, Cell> = Object.fromEntries(names.map((name) => [name, null]));
    const records = new Array<Record<string, Cell>>(this.rowCount);
    for (let i = 0; i < records.length; i++) {
      const record = { ...blank };
      for (let j = 0; j < names.length; j++) {
        record[names[j] as string] = (readers[j] as CellReader)(i);
      }
      records[i] = record;
    }
    return records;
  }

  /** A column's range and histogram, or its most frequent values. */
  summary(column: string): ColumnSummary {
    return this.#engine.call("summary", { data: this.#only(column) });
  }

  /** Which model suits this column as the target: `Qfam` for `"class"`, `Iim` for `"number"`. */
  targetKind(column: string): "class" | "number" {
    return this.#engine.call("targetKind", { data: this.#only(column) });
  }

  /** Which columns `fit` would use with these options, and why it would leave out the others. */
  inputsFor(options?: InputsOptions): ColumnUse[] {
    return this.#engine.call("inputsFor", { data: this.#stored, options });
  }

  #only(name: string): StoredTable {
    const { columns } = this.#stored;
    const column =
      columns.find((candidate) => candidate.name === name) ??
      columns[this.#engine.call("findColumn", { name, names: columns.map((c) => c.name) })];
    return { ...this.#stored, columns: [column as StoredColumn] };
  }
}

function checkedIndices(indices: ArrayLike<number>, rows: number): Int32Array {
  if (typeof indices !== "object" || typeof indices?.length !== "number") {
    throw new GranulearnError("invalid_option", "take needs an array of row indices.");
  }
  const chosen = new Int32Array(indices.length);
  for (let i = 0; i < chosen.length; i++) {
    const index = indices[i] as number;
    if (!Number.isInteger(index) || index < 0 || index >= rows) {
      throw new GranulearnError(
        "invalid_option",
        `take was given the index ${String(index)}; it needs whole numbers from 0 to ${rows - 1}.`,
      );
    }
    chosen[i] = index;
  }
  return chosen;
}

function takeCells(column: StoredColumn, chosen: Int32Array): StoredColumn {
  const from = (column.numbers ?? column.codes) as Float64Array | Int32Array;
  const cells = new (column.numbers ? Float64Array : Int32Array)(chosen.length);
  const none = column.numbers ? Number.NaN : -1;
  let missing = 0;
  for (let i = 0; i < chosen.length; i++) {
    const cell = from[chosen[i] as number] as number;
    if (cell === none || Number.isNaN(cell)) missing++;
    cells[i] = cell;
  }
  return { ...column, missing, [column.numbers ? "numbers" : "codes"]: cells };
}

type CellReader = (row: number) => Cell;

function cellReader(column: StoredColumn): CellReader {
  const { type, numbers, codes } = column;
  if (!numbers)
    return wordReader(codes as Int32Array, column.text as Uint8Array, column.ends as Int32Array);
  if (type === "date") return dateReader(numbers);
  return (row) => (Number.isNaN(numbers[row]) ? null : (numbers[row] as number));
}

function wordReader(codes: Int32Array, text: Uint8Array, ends: Int32Array): CellReader {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  // If most words are needed and all are ASCII, one string can be cut at the same places.
  const whole = ends.length <= codes.length && text.length < 1e8 ? decoder.decode(text) : "";
  const words = new Array<string | undefined>(ends.length);
  return (row) => {
    const code = codes[row] as number;
    if (code < 0) return null;
    const start = code > 0 ? ends[code - 1] : 0;
    words[code] ??=
      whole.length === text.length
        ? whole.slice(start, ends[code])
        : decoder.decode(text.subarray(start, ends[code]));
    return words[code];
  };
}

function dateReader(times: Float64Array): CellReader {
  const hasTimes = times.some((time) => time % DAY);
  const days = new Map<number, string>();
  return (row) => {
    const time = times[row] as number;
    if (Number.isNaN(time)) return null;
    if (hasTimes) return new Date(time).toISOString();
    if (!days.has(time / DAY)) days.set(time / DAY, new Date(time).toISOString().slice(0, 10));
    return days.get(time / DAY) as string;
  };
}

// Rows in any form, as the columns that core/api/table_value.cpp takes. Cells are only sorted into
// numbers and words here: the core decides what they mean.
import { GranulearnError } from "./errors.js";
import type { Table } from "./table.js";
import type { Data, Matrix } from "./types/data.js";

/** The `data` argument of a call; it can be sent to a worker. */
export interface EncodedData {
  rows: number;
  columns: readonly object[];
  /** Which form the rows were given in. A table's is opaque. */
  origin: "objects" | "matrix" | Uint8Array;
  firstKeys?: number;
  lastKey?: number;
}

/** Stands for every cell that is an array, an object or a function. */
const OPAQUE = {};

class Gathered {
  private numbers: Float64Array | undefined;
  private codes: Int32Array | undefined;
  private readonly words = new Map<unknown, number>();
  private hasDates = false;

  constructor(
    readonly name: string,
    private readonly rows: number,
  ) {}

  set(row: number, cell: unknown): void {
    if (typeof cell === "number") {
      this.numbers ??= new Float64Array(this.rows).fill(Number.NaN);
      this.numbers[row] = cell;
    } else if (typeof cell === "string" || typeof cell === "boolean") {
      this.setWord(row, cell);
    } else if (cell !== null && cell !== undefined) {
      this.setOther(row, cell);
    }
  }

  private setWord(row: number, word: unknown): void {
    let code = this.words.get(word);
    if (code === undefined) {
      code = this.words.size;
      this.words.set(word, code);
    }
    this.codes ??= new Int32Array(this.rows).fill(-1);
    this.codes[row] = code;
  }

  private setOther(row: number, cell: object | bigint | symbol): void {
    if (typeof cell === "bigint") {
      this.set(row, Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell));
    } else if (cell instanceof Date || Object.prototype.toString.call(cell) === "[object Date]") {
      this.hasDates = true;
      this.set(row, (cell as Date).getTime());
    } else {
      this.setWord(row, OPAQUE);
    }
  }

  encode(): object {
    const { name, numbers, codes } = this;
    const type = this.hasDates ? "date" : "number";
    return { name, type, numbers, codes, words: codes && [...this.words.keys()] };
  }
}

/** The core's limit, which must hold here already: a column's room is taken before the core sees it. */
function requireRoom(rows: number, columns: number): void {
  if (rows * columns <= 3e8) return;
  throw new GranulearnError(
    "limit_exceeded",
    `The data has ${rows} rows of at least ${columns} columns, and the limit is 300000000 cells.`,
  );
}

function refuse(message: string): never {
  throw new GranulearnError("invalid_data", message);
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** At least as loose as the core's matching of names, which has the last word. */
const loosely = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\0- \s\u200b]/g, "");

function nameFilter(wanted: readonly string[] | undefined): (name: string) => boolean {
  if (!wanted) return () => true;
  const exact = new Set(wanted);
  let loose: Set<string> | undefined;
  return (name) => {
    if (exact.has(name)) return true;
    loose ??= new Set(wanted.map(loosely));
    return loose.has(loosely(name));
  };
}

function encodeObjects(rows: readonly object[], isWanted: (name: string) => boolean): EncodedData {
  const columns: Gathered[] = [];
  const byKey = new Map<string, Gathered | null>();
  // Rows nearly always have the keys of the row before, in the same order.
  const keys: string[] = [];
  const sinks: (Gathered | null)[] = [];
  let firstKeys = 0;
  let mostKeys = 0;
  let last: Gathered | null | undefined;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Record<string, unknown>;
    if (typeof row !== "object" || row === null || Array.isArray(row) || ArrayBuffer.isView(row)) {
      refuse(`Row ${i + 1} is not a plain object. Give rows of numbers as { x, y }.`);
    }
    let k = 0;
    for (const key in row) {
      if (keys[k] !== key) {
        if (!byKey.has(key)) {
          const column = isWanted(key) ? new Gathered(key, rows.length) : null;
          if (column) requireRoom(rows.length, columns.push(column));
          byKey.set(key, column);
        }
        keys[k] = key;
        sinks[k] = byKey.get(key) ?? null;
      }
      sinks[k++]?.set(i, row[key]);
    }
    if (i === 0) firstKeys = columns.length;
    if (k > mostKeys) {
      mostKeys = k;
      last = sinks[k - 1];
    }
  }
  return {
    origin: "objects",
    rows: rows.length,
    columns: columns.map((column) => column.encode()),
    firstKeys,
    lastKey: last ? columns.indexOf(last) : 0,
  };
}

function encodeMatrix({ x, y }: Matrix): EncodedData {
  const rows = x.length;
  const width = isList(x[0]) ? x[0].length : 0;
  requireRoom(rows, width);
  const columns = Array.from({ length: width }, (_, j) => new Gathered(`x${j + 1}`, rows));
  for (let i = 0; i < rows; i++) {
    const row = x[i];
    if (!isList(row)) refuse(`Row ${i + 1} of x is not an array of numbers.`);
    if (row.length !== width) {
      refuse(`Row ${i + 1} of x has ${row.length} numbers, but the first row has ${width}.`);
    }
    for (let j = 0; j < width; j++) (columns[j] as Gathered).set(i, row[j]);
  }
  if (y !== undefined && y !== null) {
    if (!isList(y) || y.length !== rows) {
      refuse(`y must be an array with one value for each of the ${rows} rows of x.`);
    }
    const target = new Gathered("y", rows);
    for (let i = 0; i < rows; i++) target.set(i, y[i]);
    columns.push(target);
  }
  return { origin: "matrix", rows, columns: columns.map((column) => column.encode()) };
}

/** Not by `instanceof`, since granulearn/predict takes the tables of the main entry. */
const isTable = (data: Data): data is Table =>
  (data as Table | null)?.stored?.columns !== undefined;

function encodeTable({ stored }: Table, isWanted: (name: string) => boolean): EncodedData {
  // Without a header, columns are matched by their places, so all of them must go.
  const byPlace = stored.columns.every(({ name }, j) => name === `column${j + 1}`);
  return { ...stored, columns: stored.columns.filter(({ name }) => byPlace || isWanted(name)) };
}

/** With `wanted`, columns that cannot match one of those names are left behind. */
export function encodeData(data: Data, wanted?: readonly string[]): EncodedData {
  try {
    if (isTable(data)) return encodeTable(data, nameFilter(wanted));
    if (Array.isArray(data)) return encodeObjects(data, nameFilter(wanted));
    if (Array.isArray((data as Matrix | null)?.x)) return encodeMatrix(data as Matrix);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new GranulearnError("out_of_memory", "These rows do not fit in memory.", { cause });
  }
  return refuse(
    "The data must be a table from `await readTable(...)`, an array of plain objects, or { x, y }.",
  );
}

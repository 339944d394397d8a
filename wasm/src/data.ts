// Rows in any form, as the columns that core/api/table_value.cpp takes. Cells are only sorted into
// numbers and words here: the core decides what they mean.
import { GranulearnError } from "./errors.js";
import { Gathered, requireRoom } from "./gathered.js";
import { gettersOf, type KeyMatch, Keys } from "./keys.js";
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

type Cells = Record<string, unknown>;
type IsWanted = (name: string) => boolean;

function refuse(message: string, row?: number): never {
  throw new GranulearnError("invalid_data", message, row === undefined ? {} : { row });
}

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** Every object inherits `constructor` and `toString`, which are no cells of it. */
const hasCell = (row: object, key: string) =>
  key in Object.prototype ? Object.hasOwn(row, key) : key in row;

class ObjectColumns {
  readonly columns: Gathered[] = [];
  private readonly byKey = new Map<string, Gathered | null>();
  private readonly matches = new Map<string, KeyMatch[]>();
  private readonly getters = new Map<unknown, string[]>();

  constructor(
    private readonly rows: number,
    private readonly isWanted: IsWanted,
  ) {}

  /** Null for a key that is left behind. */
  sink(key: string): Gathered | null {
    let column = this.byKey.get(key);
    if (column === undefined) {
      column = this.isWanted(key) ? new Gathered(key, this.rows) : null;
      if (column) requireRoom(this.rows, this.columns.push(column));
      this.byKey.set(key, column);
    }
    return column;
  }

  gettersOf(row: object): string[] {
    const prototype = Object.getPrototypeOf(row);
    if (!this.getters.has(prototype)) this.getters.set(prototype, gettersOf(row));
    return this.getters.get(prototype) as string[];
  }

  /** Looks for the wanted cells that the row does not list under their own names. */
  complete(i: number, row: Cells, listed: readonly string[], keys: Keys): void {
    const met = new Set(listed);
    for (const name of keys.wanted) {
      if (!met.has(name) && hasCell(row, name)) this.sink(name)?.set(i, row[name]);
    }
    for (const key of listed) {
      if (!this.matches.has(key)) this.matches.set(key, keys.matches(key));
      for (const { column, isSame } of this.matches.get(key) as KeyMatch[]) {
        if (hasCell(row, column)) continue;
        if (!isSame) {
          throw new GranulearnError(
            "missing_column",
            `Row ${i + 1} lacks the column "${column}", but has the key "${key}". Rename that key, or give "${column}" as null if it is missing.`,
            { column, row: i + 1 },
          );
        }
        this.sink(column)?.set(i, row[key]);
      }
    }
  }
}

function encodeObjects(rows: readonly object[], isWanted: IsWanted, keys?: Keys): EncodedData {
  const gathered = new ObjectColumns(rows.length, isWanted);
  // Rows nearly always have the keys of the row before, in the same order.
  const listed: string[] = [];
  const sinks: (Gathered | null)[] = [];
  const isNeeded: number[] = [];
  const list = (k: number, key: string) => {
    listed[k] = key;
    sinks[k] = gathered.sink(key);
    isNeeded[k] = keys?.wants(key) ? 1 : 0;
  };
  let firstKeys = 0;
  let mostKeys = 0;
  let last: Gathered | null | undefined;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i] as Cells;
    if (typeof row !== "object" || row === null || Array.isArray(row) || ArrayBuffer.isView(row)) {
      refuse(`Row ${i + 1} is not a plain object. Give rows of numbers as { x, y }.`, i + 1);
    }
    let k = 0;
    let found = 0;
    for (const key in row) {
      if (listed[k] !== key) list(k, key);
      found += isNeeded[k] as number;
      sinks[k++]?.set(i, row[key]);
    }
    if (k > mostKeys) {
      mostKeys = k;
      last = sinks[k - 1];
    }
    if (row.constructor !== Object) {
      for (const key of gathered.gettersOf(row)) {
        if (listed[k] !== key) list(k, key);
        sinks[k++]?.set(i, row[key]);
      }
    }
    if (keys && found < keys.wanted.length) gathered.complete(i, row, listed.slice(0, k), keys);
    if (i === 0) firstKeys = gathered.columns.length;
  }
  const { columns } = gathered;
  return {
    origin: "objects",
    rows: rows.length,
    columns: columns.map((column) => column.encode(keys !== undefined)),
    firstKeys,
    lastKey: last ? columns.indexOf(last) : Math.max(columns.length - 1, 0),
  };
}

function encodeMatrix({ x, y }: Matrix, forModel: boolean): EncodedData {
  const rows = x.length;
  const width = isList(x[0]) ? x[0].length : 0;
  requireRoom(rows, width);
  const columns = Array.from({ length: width }, (_, j) => new Gathered(`x${j + 1}`, rows));
  for (let i = 0; i < rows; i++) {
    const row = x[i];
    if (!isList(row)) refuse(`Row ${i + 1} of x is not an array of numbers.`, i + 1);
    if (row.length !== width) {
      refuse(`Row ${i + 1} of x has ${row.length} numbers, but the first row has ${width}.`, i + 1);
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
  return { origin: "matrix", rows, columns: columns.map((column) => column.encode(forModel)) };
}

function encodeTable({ stored }: Table, isWanted: IsWanted): EncodedData {
  // Without a header, columns are matched by their places, so all of them must go.
  const byPlace = stored.columns.every(({ name }, j) => name === `column${j + 1}`);
  return { ...stored, columns: stored.columns.filter(({ name }) => byPlace || isWanted(name)) };
}

/** Not by `instanceof`: `granulearn/predict` takes the tables of the main entry. */
const isTable = (data: Data): data is Table =>
  typeof data === "object" && data !== null && "stored" in data;

/**
 * With `wanted`, columns that cannot match one of those names are left behind. With `andNew`, those
 * that the model has not met go too.
 */
export function encodeData(
  data: Data,
  wanted?: Keys | readonly string[],
  andNew = false,
): EncodedData {
  const keys = wanted instanceof Keys || !wanted ? wanted : new Keys(wanted);
  const isStyled = (name: string) => keys !== undefined && keys.namesakes(name).length > 0;
  const isWanted = (name: string) =>
    !keys || keys.wants(name) || (andNew && !keys.knows(name) && !isStyled(name));
  try {
    if (isTable(data)) return encodeTable(data, (name) => isWanted(name) || isStyled(name));
    if (Array.isArray(data)) return encodeObjects(data, isWanted, keys);
    if (Array.isArray((data as Matrix | null)?.x)) return encodeMatrix(data as Matrix, !!keys);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new GranulearnError("out_of_memory", "These rows do not fit in memory.", { cause });
  }
  return refuse(
    "The data must be a table from `await readTable(...)`, an array of plain objects, or { x, y }.",
  );
}

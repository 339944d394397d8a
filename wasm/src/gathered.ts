// The cells of one column of rows given in code, sorted into numbers and words.
import { GranulearnError } from "./errors.js";

/** Stands for every cell that is an array, an object or a function. */
const OPAQUE = {};

/** Half of a surrogate pair has no UTF-8 form. On its way to the core it would swallow a byte. */
export const wellFormed = <T>(cell: T): T | string =>
  typeof cell === "string" ? cell.replace(/\p{Surrogate}/gu, "\ufffd") : cell;

export class Gathered {
  private numbers: Float64Array | undefined;
  private codes: Int32Array | undefined;
  private readonly words = new Map<unknown, number>();
  private dates: Float64Array | undefined;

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
      this.dates ??= new Float64Array(this.rows).fill(Number.NaN);
      this.dates[row] = (cell as Date).getTime();
    } else {
      this.setWord(row, OPAQUE);
    }
  }

  /** A model judges numbers and `Date`s apart, as it would if each row came by itself. */
  encode(forModel: boolean): object {
    const { dates, numbers: plain } = this;
    const apart = forModel && plain !== undefined;
    dates?.forEach((time, row) => {
      if (!plain || Number.isNaN(time)) return;
      if (apart) this.setWord(row, new Date(time).toISOString());
      else plain[row] = time;
    });
    const { name, codes } = this;
    const numbers = plain ?? dates;
    const type = dates && !apart ? "date" : "number";
    const words = codes && Array.from(this.words.keys(), wellFormed);
    return { name: wellFormed(name), type, numbers, codes, words };
  }
}

/** The core's limit, which must hold here already: a column's room is taken before the core sees it. */
export function requireRoom(rows: number, columns: number): void {
  if (rows * columns <= 3e8) return;
  throw new GranulearnError(
    "limit_exceeded",
    `The data has ${rows} rows of at least ${columns} columns, and the limit is 300000000 cells.`,
  );
}

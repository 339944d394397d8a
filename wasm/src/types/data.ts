import type { Subject } from "../errors.js";
import type { Model } from "../model.js";
import type { Table } from "../table.js";

/** A class or a category, of the type that it was given in. */
export type Label = string | number | boolean;

/** A cell that comes back from a table. Dates are ISO 8601 strings; `null` is a missing cell. */
export type Cell = Label | null;

/** Rows of numbers. The columns are named `x1`, `x2`, ... and `y`. */
export interface Matrix {
  x: readonly ArrayLike<number | null>[];
  /** Left out to predict. */
  y?: ArrayLike<Label | null>;
}

/** Rows in any form: a table, plain objects, or `{ x, y }`. */
export type Data = Table | readonly object[] | Matrix;

/** One row: a plain object, or the numbers of one `x` row. */
export type Row = object | ArrayLike<number | null>;

/** Something decided on your behalf that you may want to know. */
export interface Note extends Subject {
  code: string;
  message: string;
}

export type ColumnType = "number" | "category" | "date" | "text";

export interface Column {
  name: string;
  type: ColumnType;
  /** How many of its cells are missing. */
  missing: number;
  /** What stood beside its numbers, if anything. `"h:mm"` marks times and durations, in hours. */
  unit?: string;
}

/** Where a table is in its file, and how that file is written. Lines count from 1. */
export interface Layout {
  delimiter: string;
  decimal: "." | ",";
  lineEnd: "\n" | "\r\n" | "\r";
  encoding: string;
  headerLine: number | null;
  /** The lines on which the first and the last row of data start. */
  firstLine: number;
  lastLine: number;
}

/** A sheet of a workbook, from `readWorkbook`. It is plain data, which a worker can be sent. */
export interface Sheet {
  name: string;
  hidden: boolean;
  rowCount: number;
  columnCount: number;
  /** How many of its cells are not empty. */
  cellCount: number;
  /** For `readTable` alone: the form may change. */
  cells: { kinds: Uint8Array; values: Float64Array; words: string[] };
}

export interface PreviewOptions
  extends Pick<ReadOptions, "encoding" | "delimiter" | "onProgress" | "signal"> {
  /** How many lines to take from each end. Default 20. */
  count?: number;
}

/** The first and the last lines of a file that are not blank. No line is in both. */
export type Preview = Record<"top" | "bottom", { line: number; cells: string[] }[]>;

export interface AddedColumn {
  name: string;
  /** One for each row of the table. */
  values: ArrayLike<Cell | undefined>;
}

export interface FileCopy {
  /** UTF-8, with a byte order mark unless it is all ASCII. */
  csv: Blob;
  /** Those of the added columns, made different from the table's own. */
  names: string[];
  /** How many cells got an apostrophe in front, so that no spreadsheet runs them as formulas. */
  guarded: number;
}

/** A column at a glance. */
export type ColumnSummary =
  | {
      type: "number" | "date";
      /** Dates are in milliseconds since 1970. All four are `null` when every cell is missing. */
      min: number | null;
      median: number | null;
      mean: number | null;
      max: number | null;
      histogram: { from: number; to: number; count: number }[];
    }
  | {
      type: "category" | "text";
      distinct: number;
      /** The most frequent values, at most 100. */
      top: { value: Label; count: number }[];
    };

/** Each option overrides something that is otherwise worked out from the file. */
export interface ReadOptions {
  /** One character. A space stands for runs of spaces and tabs. */
  delimiter?: string;
  /** Whether the first row holds the columns' names. */
  header?: boolean;
  /** The line that holds them, counted from 1. In a sheet, a line is a row. */
  headerLine?: number;
  /** The lines on which the first and the last row of data start. */
  firstLine?: number;
  lastLine?: number;
  /** What to do with a row inside the table that lacks its last cells. Default `"error"`. */
  shortRows?: "error" | "fill" | "skip";
  /** The same for a row with more cells than the header. */
  longRows?: "error" | "cut" | "skip";
  decimal?: "." | ",";
  /** Which comes first in dates such as 01/02/2024. */
  dateOrder?: "day-first" | "month-first";
  /** A `TextDecoder` label, such as `"windows-1252"`. The default is UTF-8. */
  encoding?: string;
  /** The cells that mean "missing", in place of the usual ones. */
  missing?: readonly (string | number)[];
  /** Types by column name, or one type for every column. */
  types?: ColumnType | Readonly<Record<string, ColumnType>>;
  /** Reads the model's columns as they were read for training. Use it for files to predict on. */
  like?: Model;
  /** Called with the share of the file that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the call, which then rejects with the code `aborted`. */
  signal?: AbortSignal;
}

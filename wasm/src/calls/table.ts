// The functions of core/api/table_calls.cpp.
import type { StoredColumn, StoredTable } from "../table.js";
import type { ColumnSummary, Layout, Note, Preview, Sheet } from "../types/data.js";
import type { Call, Job, WithOptions } from "./call.js";

interface OnFile {
  /** The handle of an open file. */
  file: number;
}

/** A table that has been read, without its cells. */
interface Outline {
  rows: number;
  width: number;
  origin: Uint8Array;
  notes: Note[];
  layout: Layout;
  lines: Int32Array;
  placing: Uint8Array;
}

/** A cell is the word that its code names, or else its number. */
export interface AddedCells {
  name: string;
  numbers: Float64Array;
  codes: Int32Array;
  words: string[];
}

interface Addition extends OnFile, WithOptions, Pick<Outline, "lines" | "placing"> {
  data: { rows: number; columns: AddedCells[] };
}

export interface TableCalls {
  /** Answers with the file's handle. */
  openFile: Call<WithOptions & { size: number; head: Uint8Array }, number>;
  openSheet: Call<WithOptions & Sheet["cells"] & { width: number }, number>;
  addToFile: Call<OnFile & { bytes: Uint8Array }, null>;
  readFile: Job<OnFile & { model: number | undefined }, Outline>;
  takeColumn: Call<OnFile & { column: number }, StoredColumn>;
  previewFile: Job<OnFile & WithOptions, Preview>;
  addColumns: Job<Addition, { bytes: Uint8Array<ArrayBuffer>; guarded: number }>;
  closeFile: Call<OnFile, null>;
  /** Answers with an index into `names`. */
  findColumn: Call<{ name: string; names: string[] }, number>;
  /** These two take a table of one column. */
  summary: Call<{ data: StoredTable }, ColumnSummary>;
  targetKind: Call<{ data: StoredTable }, "class" | "number">;
}

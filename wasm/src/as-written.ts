// The user's own file: a look at its ends, and a copy with columns added.
import type { AddedCells } from "./calls/table.js";
import { GranulearnError } from "./errors.js";
import { withFile } from "./open-file.js";
import type { Source } from "./read-source.js";
import { runTask, splitOptions } from "./run.js";
import { Table } from "./table.js";
import type { AddedColumn, FileCopy, Preview, PreviewOptions, Sheet } from "./types/data.js";
import type { RunOptions } from "./types/model.js";

/** The first and last lines of a file, cut into cells. It works where `readTable` finds no table. */
export async function previewLines(
  source: Source | Sheet,
  given?: PreviewOptions,
): Promise<Preview> {
  const [own, { onProgress, signal }] = splitOptions(given);
  const { encoding, delimiter, ...options } = own as PreviewOptions;
  return withFile(source, { encoding, delimiter }, signal, ({ file }) =>
    runTask("previewFile", { file, options }, { onProgress, signal }),
  );
}

function cellsOf({ name, values }: AddedColumn, rows: number, taken: Set<string>): AddedCells {
  if (typeof name !== "string" || values?.length !== rows) {
    throw new GranulearnError(
      "invalid_data",
      `Each added column needs a name, and values for the table's ${rows} rows.`,
    );
  }
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `${name} (${copy})`;
  taken.add(free);
  const numbers = new Float64Array(rows).fill(Number.NaN);
  const codes = new Int32Array(rows).fill(-1);
  const words = new Map<string, number>();
  for (let i = 0; i < rows; i++) {
    const value = values[i] ?? Number.NaN;
    if (typeof value === "number") {
      numbers[i] = value;
    } else {
      if (!words.has(String(value))) words.set(String(value), words.size);
      codes[i] = words.get(String(value)) as number;
    }
  }
  return { name: free, numbers, codes, words: [...words.keys()] };
}

/**
 * A copy of the file that `table` was read from, with `columns` beside its rows. Every line stays,
 * in the file's own delimiter, decimal mark and line ends. A sheet becomes CSV.
 */
export async function addColumns(
  source: Source | Sheet,
  table: Table,
  columns: readonly AddedColumn[],
  given?: Omit<RunOptions, "pool">,
): Promise<FileCopy> {
  const [options, { onProgress, signal }] = splitOptions(given);
  if (!(table instanceof Table) || !Array.isArray(columns)) {
    const message = "addColumns takes a file, the table read from it, and [{ name, values }].";
    throw new GranulearnError("invalid_data", message);
  }
  const { layout, lines, placing, size } = table.place;
  const taken = new Set(table.columns.map(({ name }) => name));
  const added = columns.map((column) => cellsOf(column, table.rowCount, taken));
  return withFile(source, { encoding: layout.encoding }, signal, async (opened) => {
    if (opened.size !== size) {
      throw new GranulearnError(
        "invalid_file",
        "This is not the file that the table was read from.",
      );
    }
    const data = { rows: table.rowCount, columns: added };
    const { bytes, guarded } = await runTask(
      "addColumns",
      { file: opened.file, placing, lines, data, options },
      { onProgress, signal },
    );
    const names = added.map(({ name }) => name);
    return { csv: new Blob([bytes], { type: "text/csv" }), names, guarded };
  });
}

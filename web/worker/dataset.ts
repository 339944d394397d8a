// What the page asks about the file that is open.
import { checkData, type ModelOptions, previewLines, type Table } from "granulearn";
import { KINDS, type ModelKind } from "../kinds.js";
import type { Source } from "../source.js";
import { LEARNERS } from "./learners.js";
import { sharedPool } from "./pool.js";
import { numberedRows, range, rowPage } from "./rows.js";
import { cellsOf, read } from "./source.js";

export type DatasetInfo = Awaited<ReturnType<typeof openDataset>>;

/** Holds the open table in memory, and can stop a reading that a later one has overtaken. */
const open: { table?: Table; reading?: AbortController } = {};

export async function openDataset(source: Source) {
  open.reading?.abort();
  open.reading = new AbortController();
  const table = await read(source, open.reading.signal);
  open.table = table;
  // The workers start while the user looks at the columns. Training reports it if they fail.
  sharedPool().catch(() => {});
  const suits = (name: string): ModelKind => (table.targetKind(name) === "class" ? "qfam" : "iim");
  return {
    rowCount: table.rowCount,
    notes: table.notes,
    layout: table.layout,
    columns: table.columns.map((column) => ({ ...column, suits: suits(column.name) })),
  };
}

export async function columnSummary(source: Source, name: string) {
  return (await read(source)).summary(name);
}

export async function datasetRows(source: Source, start: number, count: number) {
  const table = await read(source);
  const indices = range(start, Math.min(start + count, table.rowCount));
  return rowPage(table, numberedRows(table, indices), table.rowCount);
}

/** The column that holds the time, if the rows are a time series. */
export async function timeColumn(source: Source, kind: ModelKind, options: ModelOptions) {
  return (await checkData(LEARNERS[kind], await read(source), options)).orderBy;
}

const PREVIEW_LINES = 8;

export async function previewOf(source: Source) {
  const { encoding, delimiter } = source.options;
  return previewLines(await cellsOf(source), { encoding, delimiter, count: PREVIEW_LINES });
}

/** Why a fit would leave each column out, if it were left to decide. */
export async function leftOut(
  source: Source,
  kind: ModelKind,
  options: Pick<ModelOptions, "target" | "preset">,
) {
  const uses = (await read(source)).inputsFor({ ...options, kind: KINDS[kind].target });
  return new Map(uses.map(({ name, reason }) => [name, reason]));
}

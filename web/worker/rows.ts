import { randomLcg } from "d3-random";
import type { Cell, Label, Table } from "granulearn";

export type Cells = Record<string, Cell>;

export interface RowPlace {
  /** From 0. */
  index: number;
  /** Named when it is not the file that the model was trained on. */
  file?: string;
}

export interface NumberedRow extends RowPlace {
  cells: Cells;
  /** The answer of a model that did not learn from this row. */
  heldOut?: Label;
  /** The probability that it gave to the class in question. */
  chance?: number;
}

export interface RowPage {
  columns: string[];
  rows: NumberedRow[];
  total: number;
}

export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(end - start, 0) }, (_, offset) => start + offset);
}

/** One index from each of `limit` equal stretches; a fixed stride could lock onto a period. */
export function sampleIndices(total: number, limit: number): number[] {
  if (total <= limit) return range(0, total);
  const random = randomLcg(0.5);
  const start = (stretch: number) => Math.floor((stretch * total) / limit);
  return range(0, limit).map((i) => start(i) + Math.floor(random() * (start(i + 1) - start(i))));
}

export function numberedRows(table: Table, indices: number[]): NumberedRow[] {
  const records = table.take(indices).toRecords();
  return indices.map((index, i) => ({ index, cells: records[i] ?? {} }));
}

export function rowPage(table: Table, rows: NumberedRow[], total: number): RowPage {
  return { columns: table.columns.map(({ name }) => name), rows, total };
}

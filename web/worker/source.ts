import { type Model, type ReadOptions, readTable, type Table } from "granulearn";

export interface Sheet {
  name: string;
  csv: Blob;
}

/** A user's file, and how to read it. */
export interface Source {
  name: string;
  csv: Blob;
  options: Omit<ReadOptions, "like" | "onProgress" | "signal">;
  /** For a workbook: its sheets that hold cells, and which of them `csv` is. */
  sheets?: { all: Sheet[]; chosen: number };
}

export async function sourceOf(file: File): Promise<Source> {
  const { name } = file;
  const zipped = (await file.slice(0, 4).text()) === "PK\x03\x04";
  if (!zipped) return { name, csv: file, options: {} };
  const all = await (await import("./workbook.js")).sheetsOf(file);
  // A cover sheet often comes first, and the data is the largest.
  const largest = all.toSorted((a, b) => b.csv.size - a.csv.size)[0];
  if (!largest) throw new Error(`${name} has no sheet with any cells. Choose another file.`);
  return {
    name,
    csv: largest.csv,
    options: { delimiter: "," },
    sheets: { all, chosen: all.indexOf(largest) },
  };
}

export function read(source: Source, like?: Model): Promise<Table> {
  return readTable(source.csv, { ...source.options, like });
}

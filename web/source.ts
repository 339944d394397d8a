// A user's file, and how to read it. A file is known by what it holds, never by its name.
import type { ReadOptions } from "granulearn";

export interface Content {
  /** The same for the same bytes. */
  id: string;
  blob: Blob;
}

export interface Source {
  name: string;
  content: Content;
  options: Omit<ReadOptions, "like" | "onProgress" | "signal">;
  /** For a workbook: its sheets that hold cells, and which of them is meant. */
  sheets?: { names: string[]; chosen: number };
}

/** The same for one file or sheet, however it is read. */
export function idOf({ content, sheets }: Source): string {
  return sheets ? `${content.id} ${sheets.chosen}` : content.id;
}

/** The same for one file that is read in one way. */
export function readingOf(source: Source): string {
  return JSON.stringify([idOf(source), source.options]);
}

export function sheetName({ sheets }: Source): string | undefined {
  return sheets?.names[sheets.chosen];
}

/** Every sheet of a workbook that has several, with nothing chosen about how to read it. */
export function sheetsOf(source: Source): Source[] {
  const { names = [] } = source.sheets ?? {};
  if (names.length < 2) return [];
  return names.map((_, chosen) => ({ ...source, options: {}, sheets: { names, chosen } }));
}

export function titleOf(source: Source): string {
  return sheetsOf(source).length > 0 ? `${source.name} (${sheetName(source)})` : source.name;
}

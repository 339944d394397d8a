// From a chosen file to a source, and from a source to a table.
import { type Model, readTable, type Sheet, type Table } from "granulearn";
import { type Content, readingOf, type Source } from "../source.js";
import { fingerprintOf } from "./fingerprint.js";

/** A larger file stays on disk, and is known by its name, size and date. */
const MOST_COPIED_BYTES = 256 * 2 ** 20;

export function contentOf(bytes: Uint8Array<ArrayBuffer>): Content {
  return { id: fingerprintOf(bytes), blob: new Blob([bytes]) };
}

/** A browser refuses to read a chosen file again once it has changed on disk. */
export async function copyOf(file: File): Promise<Content> {
  if (file.size <= MOST_COPIED_BYTES) return contentOf(new Uint8Array(await file.arrayBuffer()));
  return { id: fingerprintOf(`${file.name} ${file.size} ${file.lastModified}`), blob: file };
}

const workbooks = () => import("granulearn/workbook");

let lastWorkbook: { id: string; sheets: Promise<Sheet[]> } | undefined;

function sheetsIn({ id, blob }: Content): Promise<Sheet[]> {
  if (lastWorkbook?.id !== id) {
    lastWorkbook = { id, sheets: workbooks().then(({ readWorkbook }) => readWorkbook(blob)) };
  }
  return lastWorkbook.sheets;
}

export async function sourceOf(file: File): Promise<Source> {
  const source = { name: file.name, content: await copyOf(file), options: {} };
  if ((await file.slice(0, 4).text()) !== "PK\x03\x04") return source;
  const sheets = await sheetsIn(source.content);
  // A cover sheet often comes first, and the data is the largest.
  const largest = (await workbooks()).largestSheet(sheets);
  if (!largest) throw new Error("It has no sheet with any cells. Choose another file.");
  const names = sheets.map(({ name }) => name);
  return { ...source, sheets: { names, chosen: sheets.indexOf(largest) } };
}

/** What the package's readers take. */
export async function cellsOf({ content, sheets }: Source): Promise<Blob | Sheet> {
  return (sheets && (await sheetsIn(content))[sheets.chosen]) ?? content.blob;
}

const tables = new Map<string, WeakRef<Table>>();

/** The runs of one file share its table, for as long as any of them holds it. */
export async function read(source: Source, signal?: AbortSignal): Promise<Table> {
  const key = readingOf(source);
  const table =
    tables.get(key)?.deref() ??
    (await readTable(await cellsOf(source), { ...source.options, signal }));
  tables.set(key, new WeakRef(table));
  return table;
}

export async function readLike(source: Source, like: Model): Promise<Table> {
  return readTable(await cellsOf(source), { ...source.options, like });
}

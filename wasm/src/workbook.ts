// The entry "granulearn/workbook". It is apart from the main one because it needs a library.
import { formatValue, readXlsx, type Sheet as Worksheet } from "hucre";
import { GranulearnError } from "./errors.js";
import type { Sheet } from "./types/data.js";

/** `Sheet::Kind` in core/data/file/sheet.hpp. */
const KIND = { empty: 0, unsaved: 1, word: 2, number: 3, percentage: 4, date: 5, time: 6 };

const DAY = 86_400_000;
const START_1904 = Date.UTC(1904, 0, 1);
/** Day 0 of the usual system, for dates after the 29 February 1900 that it wrongly has. */
const START_1900 = Date.UTC(1899, 11, 30);
const START_10000 = Date.UTC(10_000, 0, 1);

/** What a number format (ECMA-376, part 1, 18.8.31) makes of a number. */
function styleOf(format: string): "percentage" | "code" | "clock" | "plain" {
  // Less its text, padding, colours and locales, but with elapsed time such as [h].
  const codes = format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|AM\/PM|A\/P/gi, "");
  if (codes.includes("%")) return "percentage";
  // Postal codes and the like keep their zeros.
  if (/^00[-0 ]*$/.test(codes)) return "code";
  return /[hs]|\[m/i.test(codes) && !/[dy]/i.test(codes) ? "clock" : "plain";
}

/** `start` is the workbook's day 0. */
function sheetOf(
  { name, rows, cells, merges, hidden, veryHidden }: Worksheet,
  start: number,
): Sheet {
  let rowCount = 0;
  let columnCount = 0;
  const hasCell = (i: number, j: number) =>
    (rows[i]?.[j] ?? "") !== "" || cells?.get(`${i},${j}`)?.formula !== undefined;
  rows.forEach((row, i) => {
    let used = row.length;
    while (used > 0 && !hasCell(i, used - 1)) used--;
    if (used > 0) rowCount = i + 1;
    columnCount = Math.max(columnCount, used);
  });
  const kinds = new Uint8Array(rowCount * columnCount);
  const values = new Float64Array(kinds.length);
  const words = new Map<string, number>();
  const styles = new Map<string, ReturnType<typeof styleOf>>();

  const word = (text: string): [number, number] => {
    if (!words.has(text)) words.set(text, words.size);
    return [KIND.word, words.get(text) as number];
  };
  const typed = (i: number, j: number): [kind: number, value: number] => {
    const value = rows[i]?.[j] ?? null;
    const details = cells?.get(`${i},${j}`);
    if (value === null) return [details?.formula === undefined ? KIND.empty : KIND.unsaved, 0];
    if (typeof value === "string") return value === "" ? [KIND.empty, 0] : word(value);
    if (typeof value === "boolean") return word(value ? "TRUE" : "FALSE");
    const format = details?.style?.numFmt ?? "";
    if (!styles.has(format)) styles.set(format, styleOf(format));
    const style = styles.get(format);
    if (typeof value === "number") {
      if (!Number.isFinite(value * 100)) return word(String(value));
      if (style === "code" && Number.isInteger(value)) return word(formatValue(value, format));
      return [style === "percentage" ? KIND.percentage : KIND.number, value];
    }
    const elapsed = value.getTime() - START_1904;
    if (style === "clock" && elapsed >= -1e15) {
      // A time of day may be stored with a date that is not shown.
      const isDated = !format.includes("[") && elapsed >= DAY;
      return [KIND.time, (isDated ? elapsed % DAY : elapsed) / 3_600_000];
    }
    const time = start + elapsed + (start === START_1900 && elapsed < 60 * DAY ? DAY : 0);
    return time > -6e13 && time < START_10000 ? [KIND.date, time] : word("#NUM!");
  };
  let cellCount = 0;
  for (let cell = 0; cell < kinds.length; cell++) {
    [kinds[cell], values[cell]] = typed(Math.floor(cell / columnCount), cell % columnCount);
    if (kinds[cell] !== KIND.empty) cellCount++;
  }

  // Merged ranges do not overlap, so together they are no larger than the sheet.
  let room = kinds.length;
  for (const { startRow, startCol, endRow, endCol } of merges ?? []) {
    if (startRow >= rowCount || startCol >= columnCount || room < 0) continue;
    const from = startRow * columnCount + startCol;
    // A title across the table stays one cell.
    const row = kinds.subarray(from - startCol, from - startCol + columnCount);
    if (endCol > startCol && row.every((kind, j) => j === startCol || kind === KIND.empty))
      continue;
    const width = Math.min(endCol + 1, columnCount) - startCol;
    for (let i = startRow; i <= endRow && i < rowCount; i++, room -= width) {
      const at = i * columnCount + startCol;
      kinds.fill(kinds[from] as number, at, at + width);
      values.fill(values[from] as number, at, at + width);
    }
  }
  return {
    name,
    hidden: Boolean(hidden || veryHidden),
    rowCount,
    columnCount,
    cellCount,
    cells: { kinds, values, words: [...words.keys()] },
  };
}

async function worksheetsOf(bytes: Uint8Array | ArrayBuffer): Promise<Worksheet[]> {
  const charts = new Set<string>();
  for (;;) {
    try {
      // Counted from 1904, a date is its stored number exactly; from 1900, two days share a date.
      const options = { readStyles: true, dateSystem: "1904" } as const;
      return (await readXlsx(bytes, { ...options, sheets: ({ name }) => !charts.has(name) }))
        .sheets;
    } catch (error) {
      // The library lists a chart sheet like any other, and then finds no cells for it.
      const name = /missing worksheet file for sheet "(.*)"$/s.exec(String(error))?.[1];
      if (name === undefined || charts.has(name)) throw error;
      charts.add(name);
    }
  }
}

/** The sheets of an Excel workbook (.xlsx) that hold cells, in order. `readTable` takes each. */
export async function readWorkbook(file: Uint8Array | ArrayBuffer | Blob): Promise<Sheet[]> {
  let sheets: Sheet[];
  try {
    const bytes = "arrayBuffer" in file ? await file.arrayBuffer() : file;
    const { dateSystem } = await readXlsx(bytes, { sheets: () => false });
    const start = dateSystem === "1904" ? START_1904 : START_1900;
    sheets = (await worksheetsOf(bytes)).map((sheet) => sheetOf(sheet, start));
  } catch (cause) {
    throw new GranulearnError(
      "invalid_file",
      `This is not a readable Excel workbook (${(cause as Error).message}). If it is a zip ` +
        "archive, unpack it first; otherwise save it as .xlsx without a password, or as CSV.",
      { cause },
    );
  }
  const filled = sheets.filter(({ cellCount }) => cellCount > 0);
  if (filled.length > 0) return filled;
  throw new GranulearnError("invalid_file", "The workbook has no sheet with any cells.");
}

/** The sheet to start with: the visible one with the most cells, since a cover often comes first. */
export function largestSheet(sheets: readonly Sheet[]): Sheet {
  const rank = (a: Sheet, b: Sheet) => +a.hidden - +b.hidden || b.cellCount - a.cellCount;
  const [largest] = [...sheets].sort(rank);
  if (largest) return largest;
  throw new GranulearnError("invalid_option", "largestSheet needs at least one sheet.");
}

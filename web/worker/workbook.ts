// Turns a workbook's sheets into CSV, so that one reader makes every decision about the cells.
import { csvFormatRows } from "d3-dsv";
import readWorkbook, { type CellValue } from "read-excel-file/universal";
import { isoDate } from "../axis.js";
import type { Sheet } from "./source.js";

function text(cell: CellValue | null): string {
  return cell instanceof Date ? isoDate(cell.getTime()) : String(cell ?? "");
}

export async function sheetsOf(file: File): Promise<Sheet[]> {
  const sheets = await readWorkbook(file).catch((cause) => {
    const advice = "If it is a zip archive, unpack it first; otherwise save it as .xlsx or CSV.";
    throw new Error(`${file.name} is not a readable Excel workbook. ${advice}`, { cause });
  });
  return sheets
    .filter(({ data }) => data.length > 0)
    .map(({ sheet, data }) => ({
      name: sheet,
      csv: new Blob([csvFormatRows(data.map((row) => row.map(text)))]),
    }));
}

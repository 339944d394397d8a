// A user's file with the model's answers added to it.
import { csvFormatRows } from "d3-dsv";
import { type Cell, type Iim, Qfam, readTable, type Table } from "granulearn";
import { inSlices, type Progress } from "./job.js";
import type { ReadPart } from "./known-rows.js";
import { COVERAGE } from "./learners.js";
import { cellsOf } from "./source.js";

const PREVIEW_ROWS = 5;

/** Spreadsheets run a cell that starts like a formula. An apostrophe makes it text. */
function inert(text: string): string {
  const formula = /^[\s"]*[=+\-@＝＋－＠]/.test(text);
  const number = /^\s*[+-][\d.,]*(e[+-]?\d+)?%?$/i.test(text);
  return formula && !number ? `'${text}` : text;
}

function csvLines(rows: Cell[][]): string {
  // A spreadsheet set to another separator starts a new cell after a semicolon, tab or line end.
  const guard = (cell: Cell) => String(cell ?? "").replace(/[^;\t\r\n]+/g, inert);
  return `${csvFormatRows(rows.map((row) => row.map(guard)))}\n`;
}

function answerNames(model: Qfam | Iim, taken: string[]): string[] {
  const level = `${100 * COVERAGE}%`;
  const more = model instanceof Qfam ? ["confidence"] : [`lower ${level}`, `upper ${level}`];
  return [`predicted ${model.target}`, ...more].map((wanted) => {
    let name = wanted;
    for (let copy = 2; taken.includes(name); copy++) name = `${wanted} (${copy})`;
    return name;
  });
}

function answers(model: Qfam | Iim, rows: Table): Cell[][] {
  if (model instanceof Qfam) {
    // `predict` gives the first most probable class, and would take the whole vote again.
    const { classes } = model;
    return model.probabilities(rows).map((shares) => {
      const confidence = Math.max(...shares);
      return [classes[shares.indexOf(confidence)] ?? null, Number(confidence.toFixed(4))];
    });
  }
  const predictions = model.predict(rows);
  const intervals = model.intervals(rows, { coverage: COVERAGE });
  return intervals.map(({ lower, upper }, i) => [predictions[i] ?? null, lower, upper]);
}

export async function scoreFile(
  model: Qfam | Iim,
  { source, table }: ReadPart,
  progress: Progress,
) {
  // The user's own cells go back as they were written: an id such as 007 is not the number 7.
  const written = await readTable(await cellsOf(source), {
    ...source.options,
    like: model,
    types: "text",
    missing: [],
  });
  const own = written.columns.map(({ name }) => name);
  const added = answerNames(model, own);
  // Without a byte order mark, Excel does not take the file for UTF-8.
  const parts = ["\uFEFF", csvLines([[...own, ...added]])];
  let preview: Cell[][] | undefined;
  await inSlices(table, progress, (indices) => {
    const given = answers(model, table.take(indices));
    const records = written.take(indices).toRecords();
    const rows = records.map((record, i) => [
      ...own.map((name) => record[name] ?? null),
      ...(given[i] ?? []),
    ]);
    parts.push(csvLines(rows));
    preview ??= given.slice(0, PREVIEW_ROWS);
  });
  return {
    name: source.name,
    csv: new Blob(parts, { type: "text/csv" }),
    rowCount: table.rowCount,
    notes: table.notes,
    added,
    preview: preview ?? [],
  };
}

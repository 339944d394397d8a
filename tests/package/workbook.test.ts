import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { addColumns, Iim, previewLines, type ReadOptions, readTable, type Sheet } from "granulearn";
import { largestSheet, readWorkbook } from "granulearn/workbook";
import { afterAll, expect, test } from "vitest";
import writeWorkbook, { type SheetData } from "write-excel-file/node";
import { failure } from "../support/failure.js";
import { range } from "../support/generate.js";
import { libreOfficePath } from "../support/programs.js";

const folder = mkdtempSync(join(tmpdir(), "granulearn-workbook-"));
afterAll(() => rmSync(folder, { recursive: true }));

const records = async (source: string | Uint8Array | Sheet, options?: ReadOptions) =>
  (await readTable(source, options)).toRecords();
const bytesOf = (data: SheetData) => writeWorkbook(data).toBuffer();
const sheetOf = async (data: SheetData) => largestSheet(await readWorkbook(await bytesOf(data)));

/** Has LibreOffice open a file and save it in another format. */
function convert(file: string, filter: string): Buffer {
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  const out = join(folder, "out");
  const flags = [profile, "--headless", "--convert-to", filter, "--outdir", out];
  execFileSync(libreOfficePath(), [...flags, file]);
  return readFileSync(join(out, `report.${filter.split(":")[0]}`));
}

/** A report as a flat OpenDocument spreadsheet, whose days count from 1904. */
function report(): string {
  const cell = (attributes: string, text = "") =>
    `<table:table-cell ${attributes}>${text && `<text:p>${text}</text:p>`}</table:table-cell>`;
  const word = (text: string, more = "") => cell(`office:value-type="string" ${more}`, text);
  const value = (type: string, field: string, content: string | number, style: string) =>
    cell(`office:value-type="${type}" office:${field}="${content}" table:style-name="${style}"`);
  const row = (...cells: string[]) => `<table:table-row>${cells.join("")}</table:table-row>`;
  const covered = "<table:covered-table-cell/>";
  const long = (part: string) => `<number:${part} number:style="long"/>`;
  const text = (sign: string) => `<number:text>${sign}</number:text>`;
  const clock = `${long("hours")}${text(":")}${long("minutes")}`;
  const day = `${long("year")}${text("-")}${long("month")}${text("-")}${long("day")}`;
  const digits = (least: number) =>
    `<number:number number:decimal-places="0" number:min-integer-digits="${least}"/>`;
  const formats = [
    ["stamp", "date", "", `${day}${text(" ")}${clock}`],
    ["clock", "time", "", clock],
    ["span", "time", 'number:truncate-on-overflow="false"', clock],
    ["share", "percentage", "", `${digits(1)}${text("%")}`],
    ["zip", "number", "", digits(5)],
  ].map(
    ([name, kind, more, parts]) =>
      `<number:${kind}-style style:name="n-${name}" ${more}>${parts}</number:${kind}-style>` +
      `<style:style style:name="${name}" style:family="table-cell" style:data-style-name="n-${name}"/>`,
  );
  const rows = range(6).map((i) =>
    row(
      i % 3 ? covered : word(i ? "South" : "North", 'table:number-rows-spanned="3"'),
      value("date", "date-value", `2024-03-01T0${i + 1}:00:00`, "stamp"),
      value("time", "time-value", `PT${8 + i}H30M`, "clock"),
      value("time", "time-value", `PT${1440 + i}H15M`, "span"),
      value("percentage", "value", (7 + i) / 100, "share"),
      value("float", "value", 501 + i, "zip"),
      cell(`table:formula="of:=[.F${i + 3}]*1.5"`),
    ),
  );
  const spaces = ["office", "table", "text", "style"]
    .map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(" ");
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces} xmlns:number="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0"
  xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:version="1.2"
  office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>${formats.join("")}
<style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles><office:body><office:spreadsheet>
<table:calculation-settings><table:null-date table:date-value="1904-01-01"/></table:calculation-settings>
<table:table table:name="Report">
${row(word("Shifts", 'table:number-columns-spanned="7"'), covered.repeat(6))}
${row(...["region", "stamp", "clock", "span", "share", "zip", "pay"].map((name) => word(name)))}
${rows.join("")}${row(cell("").repeat(6), cell('table:formula="of:=SUM([.G3:.G8])"'))}
</table:table><table:table table:name="Lookup" table:style-name="hidden">
${range(100)
  .map((i) => row(word(`code ${i}`)))
  .join("")}
</table:table></office:spreadsheet></office:body></office:document>`;
}

test("a workbook from LibreOffice gives the table of its CSV, with merged cells filled", async () => {
  const source = join(folder, "report.fods");
  writeFileSync(source, report());
  const bytes = convert(source, "xlsx");
  const sheets = await readWorkbook(bytes);
  expect(sheets.map(({ name, hidden }) => [name, hidden])).toEqual([
    ["Report", false],
    ["Lookup", true],
  ]);
  const table = await readTable(largestSheet(sheets));
  const expected = range(6).map((i) => ({
    region: i < 3 ? "North" : "South",
    stamp: `2024-03-01T0${i + 1}:00:00.000Z`,
    clock: 8.5 + i,
    span: 1440.25 + i,
    share: 7 + i,
    zip: `00${501 + i}`,
    pay: (501 + i) * 1.5,
  }));
  expect(table.toRecords()).toEqual(expected);

  // Comma, double quote, UTF-8, and the cells as they are shown.
  const csv = await readTable(convert(source, "csv:Text - txt - csv (StarCalc):44,34,76"));
  const unmerged = expected.map((row, i) => ({ ...row, region: i % 3 ? null : row.region }));
  expect(csv.toRecords()).toEqual(unmerged);
  expect(csv.columns.slice(1)).toEqual(table.columns.slice(1));
  expect(csv.layout).toMatchObject({ headerLine: 2, lastLine: table.layout.lastLine });
}, 120_000);

test("typed cells are not read again as text", async () => {
  const sheet = await sheetOf([
    ["density", "weight", "day", "done"],
    ...range(3).map((i) => [
      1.101 + i,
      `${i + 1},200`,
      { value: new Date(Date.UTC(2024, 0, 2, i)), format: "mm/dd/yyyy hh:mm" },
      i > 0,
    ]),
  ]);
  const [, second] = await records(sheet, { decimal: ",", dateOrder: "day-first" });
  expect(second).toEqual({
    density: 2.101,
    weight: 2.2,
    day: "2024-01-02T01:00:00.000Z",
    done: "TRUE",
  });
});

test("a sheet is previewed, scored and written back as CSV", async () => {
  const rows = range(30).map((i) => [{ value: i / 48, format: "h:mm" }, 2 * i + 0.5]);
  const sheet = structuredClone(await sheetOf([["Log"], [], ["at", "y"], ...rows]));
  expect((await previewLines(sheet, { count: 3 })).top.at(-1)).toEqual({
    line: 4,
    cells: ["00:00", "0.5"],
  });
  const model = await Iim.fit(await readTable(sheet));
  expect(model.predictOne({ at: "7:30 AM" })).toBeCloseTo(30.5, 1);
  const table = await readTable(sheet, { like: model });
  const { csv } = await addColumns(sheet, table, [{ name: "p", values: range(30) }]);
  expect(await csv.text()).toMatch(/^Log,\r\n,\r\nat,y,p\r\n00:00,0.5,0\r\n00:30,2.5,1\r\n/);
});

test("formulas without saved results are named as the cause of missing cells", async () => {
  const formula = (i: number) => ({ type: "Formula" as const, value: `A${i + 2}*2` });
  const table = await readTable(
    await sheetOf([["a", "b"], ...range(4).map((i) => [i, formula(i)])]),
  );
  expect(table.notes).toMatchObject([{ code: "unsaved_formulas", column: "b", line: 2 }]);
});

test("a chart sheet is passed over", async () => {
  const sheets = [
    { sheet: "Chart", data: [["x"]] },
    { sheet: "Data", data: [["a"], [1]] },
  ];
  const parts = unzipSync(await writeWorkbook(sheets).toBuffer());
  const path = "xl/_rels/workbook.xml.rels";
  const relations = Buffer.from(parts[path] as Uint8Array).toString();
  parts[path] = Buffer.from(
    relations.replace('relationships/worksheet"', 'relationships/chartsheet"'),
  );
  expect((await readWorkbook(zipSync(parts))).map(({ name }) => name)).toEqual(["Data"]);
});

test("what is no workbook, or no sheet, is refused", async () => {
  const bytes = await bytesOf([["a"], [1]]);
  for (const file of [bytes.subarray(0, 200), new Blob(["a,b"]), "book.xlsx" as never]) {
    expect(await failure(() => readWorkbook(file))).toMatch(/^invalid_file: .*not a readable/);
  }
  expect(await failure(() => readTable(bytes))).toMatch(/readWorkbook/);
  const sheet = largestSheet(await readWorkbook(new Blob([new Uint8Array(bytes)])));
  const damaged = { ...sheet, cells: { ...sheet.cells, words: [] } };
  expect(await failure(() => readTable(damaged))).toMatch(/^invalid_file: .*damaged/);
});

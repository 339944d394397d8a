import { csvParseRows } from "d3-dsv";
import { addColumns, type Cell, previewLines, type ReadOptions, readTable } from "granulearn";
import { expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { range } from "../support/generate.js";

const textOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer()).toString();

async function withColumn(source: string | Uint8Array, values: Cell[], options?: ReadOptions) {
  const table = await readTable(source, options);
  return textOf((await addColumns(source, table, [{ name: "p", values }])).csv);
}

test("every row knows its line, and the table its dialect", async () => {
  const table = await readTable('Title\r\n\r\nn;w\r\nkg;\r\n1,5;"two\r\nlines"\r\n\r\n2;x\r\n4;y', {
    firstLine: 5,
  });
  expect(range(3).map((row) => table.lineOf(row))).toEqual([5, 8, 9]);
  expect(table.take([2, 0]).lineOf(0)).toBe(9);
  expect(table.layout).toEqual({
    delimiter: ";",
    decimal: ",",
    lineEnd: "\r\n",
    encoding: "utf-8",
    headerLine: 3,
    firstLine: 5,
    lastLine: 9,
  });
});

test("added cells stand beside their rows, and every other line stays", async () => {
  const file = 'Rents\n\nid;area;rent\n-;m2;EUR\n007; 41,50 ;"800"\n008;NA;900\nTotal;41,5;1700\n';
  expect(await withColumn(`${file}\nSource: me\n`, [0.25, "a;b"])).toBe(
    'Rents\n\nid;area;rent;p\n-;m2;EUR;\n007; 41,50 ;"800";0,25\n008;NA;900;"a;b"\n' +
      "Total;41,5;1700;\n\nSource: me\n",
  );
});

test("the added column lines up, whatever the shape of the rows", async () => {
  const uneven = { shortRows: "fill", longRows: "cut" } as const;
  expect(await withColumn("a,b\n1\n2,3,note\n4,5,\n6,1", [7, 8, null, true], uneven)).toBe(
    "a,b,p\n1,,7\n2,3,8,note\n4,5,\n6,1,true\n",
  );
  expect(await withColumn('"open\na,b"\n1,2\n', [3], { headerLine: 2 })).toBe(
    '"""open"\na,b",p\n1,2,3\n',
  );
  expect(await withColumn("1,2\n3,4\n", [5, 6])).toBe("column1,column2,p\n1,2,5\n3,4,6\n");
  expect(await withColumn("x\n1,5\n2,25\n", [0.5, 1])).toBe("x;p\n1,5;0,5\n2,25;1\n");
  expect(await withColumn("a  b\r1  2\r3  5", ["x y", null])).toBe('a  b p\r1  2 "x y"\r3  5 ""\r');
  expect(await withColumn('"x"\t"y"\n"1"\t5\t7\n"2"\t6\t8\n', [1, 2])).toBe(
    '"x"\t"y"\tp\n"1"\t5\t7\t1\n"2"\t6\t8\t2\n',
  );
});

test("a file in another encoding comes back as UTF-8 that Excel knows", async () => {
  const western = Buffer.from("Größe,n\n1,2\n", "latin1");
  expect(await withColumn(western, ["漢"], { encoding: "windows-1252" })).toBe(
    "\ufeffGröße,n,p\n1,2,漢\n",
  );
});

test("only what a spreadsheet would run is guarded", async () => {
  const shown = ["-ve", "+44 20", "-$12.50", "-1e-5", "@home", "-", "---", "a=b", "x;-5"];
  const run = ["=1+1", " =A1", "+SUM(1)", "-2+3", "@SUM(A1)", "-cmd|' /C x'!A0", "＝1", "-A1"];
  const cells = [...shown, ...run, "x;=1+1"];
  const file = `n,own\n${cells.map((cell, i) => `${i % 2},"${cell}"`).join("\n")}`;
  const table = await readTable(file);
  const { csv, guarded, names } = await addColumns(file, table, [{ name: "own", values: cells }]);
  const expected = [...shown, ...run.map((cell) => `'${cell}`), "x;'=1+1"];
  const rows = csvParseRows(await csv.text()).slice(1);
  expect(rows.map(([, own, added]) => [own, added])).toEqual(expected.map((cell) => [cell, cell]));
  expect([guarded, names]).toEqual([2 * (run.length + 1), ["own (2)"]]);
});

test("columns that do not fit the table, or another file, are refused", async () => {
  const table = await readTable("a\n1\n2");
  const column = { name: "p", values: [1, 2] };
  const short = { name: "p", values: [1] };
  expect(await failure(() => addColumns("a\n1\n2", table, [short]))).toMatch(/^invalid_data/);
  expect(await failure(() => addColumns("a\n1", table, [column]))).toMatch(/not the file/);
});

test("the ends of a file are shown as they are, even if it is refused", async () => {
  const file = `Title\n\na;b\n${range(50)
    .map((i) => `${i};"x\ny"\n`)
    .join("")}1;2;3\n"open`;
  expect(await failure(() => readTable(file))).toMatch(/^invalid_file/);
  expect(await previewLines(file, { count: 2 })).toEqual({
    top: [
      { line: 1, cells: ["Title"] },
      { line: 3, cells: ["a", "b"] },
    ],
    bottom: [
      { line: 104, cells: ["1", "2", "3"] },
      { line: 105, cells: ['"open'] },
    ],
  });
  expect((await previewLines("a\n1\n2", { count: 2 })).bottom).toEqual([{ line: 3, cells: ["2"] }]);
});

test("a buffer is read as it was passed", async () => {
  const bytes = new TextEncoder().encode("a\n1");
  const reading = readTable(bytes);
  bytes.fill(0x39);
  expect((await reading).toRecords()).toEqual([{ a: 1 }]);
});

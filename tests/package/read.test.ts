import fc from "fast-check";
import { type Cell, Qfam, readTable } from "granulearn";
import { expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { range } from "../support/generate.js";

const utf8 = (text: string) => new TextEncoder().encode(text);
const records = async (...args: Parameters<typeof readTable>) =>
  (await readTable(...args)).toRecords();

test("text, bytes, a buffer and a blob give the same table, wherever their pieces are cut", async () => {
  const words = ["é", "漢字", "😀😀"];
  const expected = range(400_000).map((i) => ({ n: i, word: words[i % 3] }));
  const text = `n,word\n${expected.map(({ n, word }) => `${n},${word}`).join("\n")}`;
  const padded = utf8(`..${text}`);
  for (const source of [text, padded.subarray(2), padded.slice(2).buffer, new Blob([text])]) {
    expect(JSON.stringify(await records(source)) === JSON.stringify(expected)).toBe(true);
  }
});

test("bytes that are not UTF-8 need the option encoding", async () => {
  const western = Uint8Array.from([...utf8("t "), 0xb0, ...utf8(",c\n1,"), 0x80, 0x93]);
  expect(await failure(() => readTable(western))).toMatch(/^invalid_encoding: .*"encoding"/);
  expect(await records(western, { encoding: "windows-1252" })).toEqual([{ "t °": 1, c: "€“" }]);
  const wide = Buffer.from("\ufeffa\tb\n1\tü", "utf16le");
  expect(await failure(() => readTable(wide))).toMatch(/^invalid_encoding: .*utf-16le/);
  expect(await records(wide, { encoding: "utf-16le" })).toEqual([{ a: 1, b: "ü" }]);
  expect(await failure(() => readTable(wide, { encoding: "x" }))).toMatch(/^invalid_option/);
  expect(await failure(() => readTable(utf8("a\né").subarray(0, 3)))).toMatch(/^invalid_encoding/);
});

test("what is not CSV is named, and the next call works", async () => {
  const workbook = Uint8Array.of(0x50, 0x4b, 3, 4, 0xff, 0xfe);
  expect(await failure(() => readTable(workbook))).toMatch(/^invalid_file: .*Excel workbook/);
  expect(await failure(() => readTable(""))).toMatch(/^invalid_file: .*empty/);
  expect(await failure(() => readTable(new Blob([])))).toMatch(/^invalid_file: .*empty/);
  expect(await failure(() => readTable("data.csv"))).toMatch(/contents, not its name/);
  expect(await failure(() => readTable(7 as never))).toMatch(/^invalid_file: .*Blob/);
  expect(await failure(() => readTable("a\n1", { sep: ";" } as never))).toMatch(/"sep".*delimiter/);
  expect(await failure(() => readTable("a\n1", { like: {} as never }))).toMatch(/"like"/);
  expect(await records("a\n1")).toEqual([{ a: 1 }]);
});

test("a file past the limit is refused before it is read", async () => {
  const huge = Object.defineProperty(new Blob(["a\n1"]), "size", { value: 2e9 });
  expect(await failure(() => readTable(huge))).toMatch(/^limit_exceeded: .*bytes/);
});

test("accents, case and full-width forms do not part a category", async () => {
  const table = await readTable("c,n\nÉté,1\nE\u0301te\u0301,２\nÉTÉ,3\nＮｏ,4\nNo,5\nNo,6");
  expect(table.toRecords().map(({ c, n }) => `${c}${n}`)).toEqual([
    "Été1",
    "Été2",
    "Été3",
    "No4",
    "No5",
    "No6",
  ]);
});

test("a large file is read in turns, can be cancelled, and does not disturb another", async () => {
  const text = `a,b\n${"1.25,x\n".repeat(3_000_000)}`;
  const controller = new AbortController();
  setTimeout(() => controller.abort());
  const cancelled = failure(() => readTable(text, { signal: controller.signal }));
  const [large, small] = await Promise.all([readTable(text), records("c\n5")]);
  expect(await cancelled).toMatch(/^aborted/);
  expect([large.rowCount, small]).toEqual([3_000_000, [{ c: 5 }]]);
});

test("a file to predict on is read with the model's types and marks", async () => {
  const rows = range(40).map((i) => (i % 2 ? `01;${i},5;odd` : `X${i % 4};-200;even`));
  const training = await readTable(`code;n;y\n${rows.join("\n")}`, { missing: [-200] });
  const model = await Qfam.fit(training);
  const short = "N,CODE\n-200,01";
  expect(await records(short, { like: model })).toEqual([{ N: null, CODE: "01" }]);
  expect(await failure(async () => model.predict(await readTable(short)))).toMatch(/like: model/);
});

test("a model reads later cells as its file was read", async () => {
  const rows = range(60).map((i) => {
    const level = i % 10 === 0 ? -200 : `${100 + i}${i % 7 ? "" : " p"}`;
    return `${level},${i % 24}:30,13/01/${20 + i},${i % 2 ? "odd" : "even"}`;
  });
  const model = await Qfam.fit(await readTable(`level,at,born,y\n${rows.join("\n")}`));
  const plain = [
    { level: null, at: 17.25, born: "1925-01-13" },
    { level: 120, at: 8.5, born: "1970-01-13" },
  ];
  const written = [
    { level: -200, at: "5:15 PM", born: "13/01/25" },
    { level: "120 p", at: "08:30", born: "13/01/70" },
  ];
  const file = `level,at,born\n${written.map((row) => Object.values(row).join()).join("\n")}`;
  expect(await records(file, { like: model })).toEqual(plain);
  expect(model.probabilities(written)).toEqual(model.probabilities(plain));
});

const cellsOfType: fc.Arbitrary<Cell>[] = [
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
  fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 100),
  fc.constantFrom("red", "dark blue", "x,y", "a;b", 'say "hi"', "two\nlines", "née", "=1+1", "a|b"),
  fc
    .integer({ min: 0, max: 30_000 })
    .map((day) => new Date(day * 864e5).toISOString().slice(0, 10)),
];

const tables = fc
  .array(fc.constantFrom(...cellsOfType), { minLength: 1, maxLength: 5 })
  .chain((types) =>
    // A first column of halves shows the header and the decimal mark, and leaves no row blank.
    fc.array(
      fc.tuple(
        fc.nat(999).map((n) => n + 0.5),
        ...types.map((type) => fc.option(type, { freq: 8 })),
      ),
      {
        minLength: 2,
        maxLength: 30,
      },
    ),
  );

const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|", "  "),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  decimalComma: fc.boolean(),
  quoteAll: fc.boolean(),
  padding: fc.constantFrom("", " "),
  mark: fc.constantFrom("", "?", "NA", "N/A", "null"),
  above: fc.constantFrom("", "\ufeff", "Export\n\n"),
  below: fc.constantFrom("", "\n", "\n\n \n"),
});

test("a table written in any dialect reads back", async () => {
  const property = fc.asyncProperty(tables, dialects, async (rows, dialect) => {
    const { delimiter, lineEnd, decimalComma, quoteAll, padding, mark, above, below } = dialect;
    const write = (cell: Cell) => {
      let text = String(cell ?? mark);
      if (typeof cell === "number" && decimalComma) text = text.replace(".", ",");
      const needsQuotes = /["\n]|^$/.test(text) || text.includes(delimiter.charAt(0));
      return (
        padding + (quoteAll || needsQuotes ? `"${text.replaceAll('"', '""')}"` : text) + padding
      );
    };
    const names = range(rows[0]?.length ?? 0).map((j) => `name ${"abcdef"[j]}`);
    const lines = [names, ...rows].map((row) => row.map(write).join(delimiter));
    const read = await records(above + lines.join(lineEnd) + below);
    expect(read).toEqual(
      rows.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]]))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

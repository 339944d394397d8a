import { readTable } from "granulearn";
import { expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { range } from "../support/generate.js";

const FILE = "n,hue,day,at\n1,red,2024-01-31,2024-01-31 10:00\n,blue,,\n3,,2024-02-01,2024-02-01";

test("columns have a name, a type and a count of missing cells", async () => {
  expect((await readTable(FILE)).columns).toEqual([
    { name: "n", type: "number", missing: 1 },
    { name: "hue", type: "category", missing: 1 },
    { name: "day", type: "date", missing: 1 },
    { name: "at", type: "date", missing: 1 },
  ]);
});

test("take gives the chosen rows in order, with their types", async () => {
  const table = await readTable(FILE);
  const taken = table.take([2, 1, 1]);
  expect(taken.toRecords()).toEqual([
    { n: 3, hue: null, day: "2024-02-01", at: "2024-02-01" },
    { n: null, hue: "blue", day: null, at: null },
    { n: null, hue: "blue", day: null, at: null },
  ]);
  expect(taken.columns.map(({ missing }) => missing)).toEqual([2, 1, 2, 2]);
  expect(table.toRecords()[0]?.at).toBe("2024-01-31T10:00:00.000Z");
  expect(table.take([]).toRecords()).toEqual([]);
  for (const index of [3, -1, 0.5]) {
    expect(await failure(() => table.take([index]))).toMatch(/^invalid_option: .*0 to 2/);
  }
});

test("names and cells that look like code stay text", async () => {
  const [record] = (await readTable("__proto__,constructor,n\n<script>,=1+1,1")).toRecords();
  expect(JSON.stringify(record)).toBe('{"__proto__":"<script>","constructor":"=1+1","n":1}');
  expect(Object.getPrototypeOf(record)).toBe(Object.prototype);
});

test("a summary counts every cell once", async () => {
  const lines = range(101).map((i) => `${i / 4},${i % 3},${i < 60 ? "a" : "b"},`);
  const table = await readTable(`x,k,c,none\n${lines.join("\n")}`);
  const x = table.summary("X");
  expect(x).toMatchObject({ type: "number", min: 0, median: 12.5, mean: 12.5, max: 25 });
  expect("histogram" in x && x.histogram.reduce((sum, bin) => sum + bin.count, 0)).toBe(101);
  expect(table.summary("k")).toMatchObject({
    histogram: [{ count: 34 }, { count: 34 }, { count: 33 }],
  });
  expect(table.summary("none")).toMatchObject({ min: null, mean: null, histogram: [] });
  expect(table.take([99, 100]).summary("c")).toEqual({
    type: "category",
    distinct: 1,
    top: [{ value: "b", count: 2 }],
  });
  expect(["x", "k", "c"].map((name) => table.targetKind(name))).toEqual([
    "number",
    "class",
    "class",
  ]);
  expect(await failure(() => table.summary("z"))).toMatch(/^missing_column: .*"z"/);
});

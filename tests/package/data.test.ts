import fc from "fast-check";
import { type Data, Iim, type Label, Qfam, readTable } from "granulearn";
import { expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { range, shuffled } from "../support/generate.js";

const rows = range(60).map((i) => ({
  size: (i * 7) % 23 === 0 ? null : ((i * 7) % 23) * 100,
  hue: ["red", "green", "blue"][i % 3],
  day: new Date(Date.UTC(2024, 0, 1 + (i % 28))),
  y: (i % 3) * 10 + ((i * 7) % 23) / 2,
}));
const day = (row: { day: Date }) => row.day.toISOString().slice(0, 10);

test("the same cells give the same model as a file, as values or as strings", async () => {
  const lines = rows.map((row) => [row.size ?? "NA", row.hue, day(row), row.y].join());
  const forms: Data[] = [
    await readTable(`size,hue,day,y\n${lines.join("\n")}`),
    rows,
    rows.map((row) => ({ ...row, size: row.size === null ? undefined : BigInt(row.size) })),
    rows.map((row, i) => ({
      size: row.size === null ? "?" : `$${row.size.toLocaleString("en-US")}`,
      hue: i % 10 ? row.hue : ` ${row.hue?.toUpperCase()}`,
      day: day(row),
      y: String(row.y),
    })),
  ];
  const expected = (await Iim.fit(rows)).predict(rows);
  for (const training of forms) {
    const model = await Iim.fit(training);
    for (const data of forms) expect(model.predict(data)).toEqual(expected);
  }
});

test("labels come back in the type that they were given in", async () => {
  const x = range(40).map((i) => [i % 2, i % 5]);
  for (const labels of [
    [0, 1],
    ["0", "1"],
    [false, true],
    ["007", "7"],
    ["1.50", "2.00"],
  ] as Label[][]) {
    const y = x.map((_, i) => labels[i % 2] as Label);
    const model = await Qfam.fit({ x, y });
    expect([model.classes, model.predict({ x })]).toEqual([labels, y]);
    expect(model.evaluate({ x, y }).accuracy).toBe(1);
  }
});

test("the order and the case of keys, and extra keys, do not change a prediction", async () => {
  const model = await Iim.fit(rows);
  const expected = model.predict(rows);
  const property = fc.property(fc.nat(), fc.boolean(), (seed, upper) => {
    const changed = rows.map((row, i) => {
      const entries = shuffled([...Object.entries(row), ["extra", [i]] as const], seed + i);
      return Object.fromEntries(
        entries.map(([key, cell]) => [upper ? key.toUpperCase() : key, cell]),
      );
    });
    expect(model.predict(changed)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("one object may leave keys out, but a batch must have each column somewhere", async () => {
  const model = await Iim.fit(rows);
  const full = { size: null, hue: "red", day: null };
  expect(model.predict([{ hue: "red" }])).toEqual(model.predict([full]));
  expect(model.predict([{ hue: "red" }, full])).toEqual(model.predict([full, full]));
  expect(model.predict([])).toEqual([]);
  expect(await failure(() => model.predict([{ hue: "red" }, { size: 1 }]))).toMatch(
    /^missing_column: .*"day"/,
  );
  expect(await failure(() => model.predict([{ colour: "red" }]))).toMatch(
    /^missing_column: .*"size"/,
  );
});

test("a cell that the model cannot read is named", async () => {
  const model = await Iim.fit(rows);
  for (const cell of [
    { size: "big" },
    { size: Infinity },
    { size: new Date() },
    { hue: {} },
    { day: "1/2/2024" },
  ]) {
    const message = await failure(() => model.predictOne({ hue: "red", ...cell }));
    expect(message).toContain(`Row 1 of "${Object.keys(cell)[0]}"`);
  }
});

test("strays and infinities in training rows are missing, with a note", async () => {
  const dirty = rows.map((row, i) => ({ ...row, size: ["n.d.", Infinity][i - 4] ?? row.size }));
  const model = await Iim.fit(dirty);
  expect(model.notes.find(({ code }) => code === "stray_cells")?.message).toContain("Row 5");
  expect(model.predict(dirty).every(Number.isFinite)).toBe(true);
});

test("a column with two readings fails only the fit that uses it", async () => {
  const dated = rows.map((row, i) => ({ ...row, day: `1/${2 + (i % 9)}/2024` }));
  expect(await failure(() => Iim.fit(dated))).toMatch(/^ambiguous_data: .*"day"/);
  expect((await Iim.fit(dated, { ignore: ["day"] })).features).toEqual(["size", "hue"]);
});

test("the target is the last key of the fullest row, and nested values are left out", async () => {
  const model = await Iim.fit([{ y: 1 }, ...rows.map((row, i) => ({ tags: [i], ...row }))]);
  expect([model.target, model.features]).toEqual(["y", ["size", "hue", "day"]]);
});

test("rows of numbers are all inputs, and must be of one width", async () => {
  const x = range(40).map((i) => Float32Array.of(i, i % 3));
  const y = Int32Array.from(x, (_, i) => (i < 20 ? 0 : 1));
  const model = await Qfam.fit({ x, y });
  expect(model.features).toEqual(["x1", "x2"]);
  expect(await failure(() => model.predict({ x: [[1, 2, 3]] }))).toMatch(/3 inputs/);
  expect(await failure(() => model.predict({ x: [[1, 2], [1]] }))).toMatch(/Row 2 of x/);
  expect(await failure(() => Qfam.fit({ x }))).toMatch(/give y/);
  expect(await failure(() => Qfam.fit({ x, y: [1] }))).toMatch(/each of the 40 rows/);
  expect(await failure(() => Qfam.fit([[1, 2]]))).toMatch(/\{ x, y \}/);
  expect(await failure(() => Qfam.fit("a,b" as never))).toMatch(/readTable/);
  const huge = { x: new Array(1e6).fill(new Float64Array(1000)) };
  expect(await failure(() => Qfam.fit(huge))).toMatch(/^limit_exceeded/);
});

test("a stream of objects gives the same model however it is cut", async () => {
  const stream = rows.map((row, i) => ({
    late: i < 5 ? null : i % 2 ? String(i) : i,
    hue: i % 4 ? row.hue : row.hue?.toUpperCase(),
    day: i % 2 ? row.day : day(row),
    label: i % 9 === 0 ? null : i % 3,
    ...(i > 20 && { afterthought: i }),
  }));
  const whole = await Qfam.create({});
  whole.learn(stream);
  expect(whole.inputs.map(({ type }) => type)).toEqual(["number", "category", "date", "number"]);
  const single = await Qfam.create({});
  for (const row of stream) single.learnOne(row);
  expect(single.save()).toEqual(whole.save());
});

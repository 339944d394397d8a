// How columns, keys and labels become a model's inputs: docs/columns.md.
import { Iim, loadModel, Qfam, type Row, readTable } from "granulearn";
import { describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { range } from "../support/generate.js";

const SHOPS = ["Shell", "Corner Bakery", "City Metro"];
const BUDGETS = ["fuel", "food", "travel"];
const spend = (i: number) => ({
  id: i,
  contact: `person${i}@example.com`,
  merchant: `${SHOPS[i % 3]} ${100 + ((i * 37) % 900)}`,
  branch: i === 5 ? "Lonely Outpost" : `b${i % 4}`,
  weight: (i * 0.618) % 1,
  budget: BUDGETS[i % 3],
});
const spending = range(300).map(spend);
const priced = spending.map(({ budget, ...row }, i) => ({
  ...row,
  cost: 10 * (i % 3) + row.weight,
}));

const flowers = range(60).map((i) => ({
  petal_length: (i % 2) * 4 + (i % 7) / 10,
  width: (i * 0.618) % 1,
  long: i % 2 === 1,
}));

const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes).toLowerCase();

async function streamed<M extends Qfam | Iim>(model: Promise<M>, rows: Row[]): Promise<M> {
  for (const row of rows) (await model).learnOne(row);
  return model;
}

describe.each([
  { made: "Qfam.fit", make: () => Qfam.fit(spending), rows: spending },
  { made: "Iim.fit", make: () => Iim.fit(priced), rows: priced },
  { made: "a Qfam stream", make: () => streamed(Qfam.create(), spending), rows: spending },
  { made: "an Iim stream", make: () => streamed(Iim.create(), priced), rows: priced },
])("$made", ({ make, rows }) => {
  test("reads text, leaves out ids and addresses, and publishes no rare cell", async () => {
    const model: Qfam | Iim = await make();
    expect(model.inputs.map(({ name, type }) => `${name} ${type}`)).toEqual([
      "merchant text",
      "branch category",
      "weight number",
    ]);
    const answer = model.predictOne({ merchant: "CORNER BAKERY 7", branch: "b1", weight: 0.5 });
    if (typeof answer === "number") expect(Math.abs(answer - 10.5)).toBeLessThan(3);
    else expect(answer).toBe("food");
    expect(rows.map((row) => model.predictOne(row))).toEqual(model.predict(rows));
    expect(textOf(model.save())).not.toMatch(/@example|lonely|outpost|shell \d/);
  });
});

test("inputsFor says what fit will use", async () => {
  const lines = spending.map((row) => Object.values(row).join());
  const table = await readTable([Object.keys(spend(0)).join(), ...lines].join("\n"));
  const uses = table.inputsFor({ ignore: ["weight"] });
  expect(uses.map(({ type, reason }) => type ?? reason)).toEqual(
    "id email text category ignored target".split(" "),
  );
  for (const options of [{ keep: ["id"] }, { preset: "paper" as const }]) {
    const used = table.inputsFor(options).filter((column) => column.used);
    expect(used.map(({ name }) => name)).toEqual((await Qfam.fit(table, options)).features);
  }
});

test("a cell that a note quotes is not saved", async () => {
  const rows = flowers.map((row, i) => ({ ...row, width: i === 4 ? "ask Dr Who" : row.width }));
  const model = await Qfam.fit(rows);
  expect(JSON.stringify(model.notes)).toContain("ask Dr Who");
  expect(textOf(model.save())).not.toContain("dr who");
  const codes = ({ notes }: Qfam | Iim) => notes.map(({ code }) => code);
  expect(codes(await loadModel(model.save()))).toEqual(codes(model));
});

test("a key in another style is matched, and a misspelt one is named, in one row as in many", async () => {
  const model = await Qfam.fit(flowers);
  const styled = { petalLength: 4.2, width: 0.5 };
  expect([model.predictOne(styled), ...model.predict([flowers[0] as Row, styled])]).toEqual([
    true,
    false,
    true,
  ]);
  const misspelt = { petal_lenght: 4.2, width: 0.5 };
  for (const call of [
    () => model.predictOne(misspelt),
    () => model.predict([flowers[0] as Row, misspelt]),
    () => model.learnOne({ ...misspelt, long: true }),
  ]) {
    expect(await failure(call)).toMatch(/^missing_column: .*"petal_length".*"petal_lenght"/);
  }
  expect(() => model.predictOne({ ...misspelt, petal_length: null })).not.toThrow();
});

test("getters are cells", async () => {
  class Flower {
    width = 0.5;
    readonly #length: number;
    constructor(length: number) {
      this.#length = length;
    }
    get petal_length() {
      return this.#length;
    }
    get long() {
      return this.#length > 2;
    }
  }
  const rows = flowers.map((row) => new Flower(row.petal_length));
  const model = await Qfam.fit(rows, { target: "long" });
  const expected = flowers.map((row) => row.long);
  expect(model.predict(rows)).toEqual(expected);
  expect(rows.map((row) => model.predictOne(row))).toEqual(expected);
});

test("1, 0, yes and no are the classes of a model of true and false", async () => {
  const model = await Qfam.fit(flowers);
  for (const labels of [
    [0, 1],
    ["no", "Yes"],
  ]) {
    const rows = flowers.map((row) => ({ ...row, long: labels[Number(row.long)] }));
    expect(model.evaluate(rows).accuracy).toBe(1);
    model.learn(rows);
    model.learnOne(rows[1] as Row);
    expect(model.classes).toEqual([false, true]);
  }
});

test("a row to learn must have the target's key", async () => {
  for (const model of [await Qfam.fit(flowers), await streamed(Qfam.create(), flowers)]) {
    const message = await failure(() => model.learnOne({ petal_length: 1, width: 1 }));
    expect(message).toMatch(/^missing_column: .*"long"/);
  }
});

test("labels keep their spelling: NA among codes, 3.10 beside 3.1, half a surrogate pair", async () => {
  for (const labels of [
    ["APAC", "EMEA", "NA"],
    ["3.1", "3.10", "3.2"],
    ["a\ud83d", "b", "c"],
  ]) {
    const rows = range(60).map((i) => ({ x: (i % 3) + i / 600, y: labels[i % 3] }));
    const expected = labels.map((label) => label.replace("\ud83d", "\ufffd"));
    for (const model of [await Qfam.fit(rows), await streamed(Qfam.create(), rows)]) {
      expect(model.classes).toEqual(expected);
      expect(model.evaluate(rows).accuracy).toBe(1);
    }
  }
});

test("seconds are not taken for the milliseconds of a date", async () => {
  const rows = range(40).map((i) => ({ day: new Date(Date.UTC(2024, 0, i)), y: i }));
  const model = await Iim.fit(rows);
  const day = new Date(Date.UTC(2024, 0, 9));
  expect(model.predict([{ day }, { day: day.getTime() }])).toEqual(
    model.predict([{ day }, { day }]),
  );
  const seconds = { day: day.getTime() / 1000 };
  expect(await failure(() => model.predictOne(seconds))).toMatch(/^invalid_data: Row 1.*seconds/);
  expect(await failure(() => model.predict([{ day }, seconds]))).toMatch(/Row 2.*seconds/);
});

test("rows given in code take the options for reading cells, in a fit and in a stream", async () => {
  const rows = range(60).map((i) => ({
    zip: 1000 + (i % 3),
    size: i % 10 === 0 ? "1,500" : `${i % 7},${100 + i}`,
    day: `0${1 + (i % 9)}/02/2024`,
    level: i % 5 === 0 ? -1 : i / 7,
    y: ["NA", "some", "all"][i % 3],
  }));
  const options = {
    types: { zip: "category" },
    decimal: ",",
    dateOrder: "day-first",
    missing: [-1],
  } as const;
  for (const model of [await Qfam.fit(rows, options), await streamed(Qfam.create(options), rows)]) {
    expect(model.inputs.map(({ type }) => type)).toEqual(["category", "number", "date", "number"]);
    expect(model.classes).toContain("NA");
    const plain = { zip: 1000, size: 1.5, day: new Date("2024-02-01"), level: null };
    expect(model.probabilities(rows.slice(0, 1))).toEqual(model.probabilities([plain]));
  }
  const table = await readTable("a,b\n1,x\n2,y");
  expect(await failure(() => Qfam.fit(table, { missing: [] }))).toMatch(
    /^invalid_option.*readTable/,
  );
});

test("a stream with late keys, ids and text is the same row by row as in one batch", async () => {
  const rows = range(700)
    .map(spend)
    .map((row, i) => ({ ...(i >= 30 && { late: i % 5, order: `TX-${i}` }), ...row }));
  const whole = await Qfam.create();
  whole.learn(rows);
  expect(whole.features).toEqual(["merchant", "branch", "weight", "late"]);
  const single = await streamed(Qfam.create(), rows);
  expect(single.save({ resume: true })).toEqual(whole.save({ resume: true }));
});

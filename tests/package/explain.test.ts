import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Contributions, Iim, loadModel, Qfam } from "granulearn";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { failure } from "../support/failure.js";
import { FLAT_BAND, flats, mean, randomSource, range } from "../support/generate.js";
import { tickets } from "../support/tickets.js";

type Cells = Record<string, unknown>;

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const total = ({ base, columns }: Contributions) => base + sum(Object.values(columns));

/** What `contributions` explains by default. */
const answers = (model: Qfam | Iim, rows: object[]) =>
  model instanceof Qfam
    ? model.probabilities(rows).map((p) => Math.max(...p))
    : model.predict(rows);

/** The cosine between a row's contributions and Shapley values sampled over `training`. */
function agreement(model: Qfam | Iim, row: Cells, training: Cells[]): number {
  const { features } = model;
  const random = randomSource(1);
  const steps = training.flatMap((start) => {
    const order = features.map((name) => ({ name, key: random() })).sort((a, b) => a.key - b.key);
    let cells = start;
    return order.map(({ name }) => {
      const before = cells;
      cells = { ...cells, [name]: row[name] };
      return { name, before, after: cells };
    });
  });
  const ask = (rows: Cells[]) => {
    if (model instanceof Iim) return model.predict(rows);
    const place = model.classes.indexOf(model.predictOne(row));
    return model.probabilities(rows).map((p) => p[place] as number);
  };
  const before = ask(steps.map((step) => step.before));
  const after = ask(steps.map((step) => step.after));
  const sampled = features.map((name) =>
    sum(steps.map((step, i) => (step.name === name ? Number(after[i]) - Number(before[i]) : 0))),
  );
  const ours = Object.values(model.explain(row).contributions.columns);
  const dot = sum(ours.map((value, j) => value * Number(sampled[j])));
  return dot / Math.hypot(...ours) / Math.hypot(...sampled);
}

const rows = flats(800, 1);
const unseen = flats(12, 2);
const PRICE = { target: "price", ignore: ["band"] };

async function streamed() {
  const model = await Qfam.create(FLAT_BAND);
  model.learn(rows);
  return model;
}

describe.each<[string, () => Promise<Qfam | Iim>]>([
  ["Qfam", () => Qfam.fit(rows, FLAT_BAND)],
  ["Qfam as published", () => Qfam.fit(rows, { ...FLAT_BAND, preset: "paper" })],
  ["Qfam from a stream", streamed],
  ["Iim", () => Iim.fit(rows, PRICE)],
  ["Iim as published", () => Iim.fit(rows, { ...PRICE, preset: "paper" })],
])("%s", (_, make) => {
  test("contributions add up, and are the same singly, in a batch and after a reload", async () => {
    const model = await make();
    const odd = [
      ...unseen,
      { ...unseen[0], area: null, district: "harbour" },
      { ...unseen[1], area: 1e9 },
    ];
    const parts = model.contributions(odd);
    const expected = answers(model, odd);
    parts.forEach((part, i) => {
      expect(Object.keys(part.columns)).toEqual(model.features);
      expect(Math.abs(total(part) / Number(expected[i]) - 1)).toBeLessThan(1e-9);
      expect(model.explain(odd[i] as object).contributions).toEqual(part);
    });
    expect((await loadModel(model.save({ resume: true }))).contributions(odd)).toEqual(parts);
    const published = (await loadModel(model.save())).contributions(odd);
    expect(published[0]?.base).toBeCloseTo(Number(parts[0]?.base), 1);
    expect(model.contributions([])).toEqual([]);
  });

  test("they agree with Shapley values sampled over the training rows", async () => {
    const model = await make();
    const cosines = unseen.map((row) => agreement(model, row, rows.slice(0, 300)));
    expect(mean(cosines)).toBeGreaterThan(model.options.preset === "paper" ? 0.85 : 0.95);
  });

  test("a guess is flagged, and an ordinary row is not", async () => {
    const model = await make();
    const [flat] = unseen;
    const empty = Object.fromEntries(model.features.map((name) => [name, null]));
    const inFeet = { ...flat, area: 1800 };
    expect(model.doubts([empty, inFeet, { ...flat, floor: null }])).toMatchObject([
      { reason: "empty" },
      { reason: "out_of_range", column: "area" },
      null,
    ]);
    expect(model.doubts(flats(500, 3)).filter(Boolean)).toEqual([]);
    expect(model.explain(inFeet).text).toContain('The answer is a guess: "area" is 1800');
  });
});

test("any class can be explained, and the classes' bases are their shares", async () => {
  const model = await Qfam.fit(rows, FLAT_BAND);
  model.classes.forEach((label, place) => {
    const parts = model.contributions(unseen, { label });
    const share = mean(rows.map((row) => Number(row.band === label)));
    expect(Math.abs(Number(parts[0]?.base) - share)).toBeLessThan(0.05);
    model.probabilities(unseen).forEach((p, i) => {
      expect(total(parts[i] as Contributions)).toBeCloseTo(Number(p[place]), 12);
    });
  });
  expect(await failure(() => model.contributions(unseen, { label: "palace" }))).toMatch(
    /^invalid_option: .*"palace"/,
  );
  const regressor = await Iim.fit(rows, PRICE);
  expect(await failure(() => regressor.contributions(unseen, { label: 1 }))).toMatch(
    /^invalid_option/,
  );
  expect(await failure(async () => (await Qfam.create()).contributions(unseen))).toMatch(
    /^too_few_rows/,
  );
});

test("contributions follow a model that learns on", async () => {
  const model = await Qfam.fit(rows, FLAT_BAND);
  model.contributions(unseen);
  const palaces = range(200).map((i) => ({ ...rows[i], area: 400 + i, band: "palace" }));
  model.learn(palaces);
  const [part] = model.contributions(palaces.slice(100, 101), { label: "palace" });
  expect(part?.base).toBeCloseTo(0.2, 1);
  expect(part?.columns.area).toBeGreaterThan(0.6);
});

test("the text leads with the answer and the row's own cells", async () => {
  const data = range(400).map((i) => ({ hours: i % 20, plan: i % 3 ? "basic" : "gold" }));
  const fees = data.map((row) => ({
    ...row,
    fee: 10 * row.hours + (row.plan === "gold" ? 60 : 0),
  }));
  const why = (await Iim.fit(fees)).explain({ hours: 19, plan: "gold" });
  expect(why.text).toMatch(
    /^fee is about 2[45]\d \(against 11\d for a typical row\): hours is 19 \(\+9\d\), plan is gold \(\+[34]\d\)\.$/,
  );
  expect(why.reasons.map((reason) => reason.text)).toEqual(["hours is 19", "plan is gold"]);

  const busy = data.map((row) => ({ ...row, busy: row.hours >= 15 }));
  expect((await Qfam.fit(busy)).explain({ hours: 19, plan: "gold" }).text).toMatch(
    /^busy is likely true \((over )?\d+%, against 2\d% for a typical row\): hours is 19 \(\+7\d points\)/,
  );
});

test("kilograms among grams, and cells that never went together, are guesses", async () => {
  const random = randomSource(1);
  const birds = range(600).map(() => {
    const size = random();
    const near = () => size + 0.05 * random();
    return { grams: 3000 + 3000 * near(), wing: 170 + 60 * near(), bill: 30 + 25 * near(), size };
  });
  const model = await Iim.fit(birds);
  const odd = [
    { grams: 4.5, wing: 200, bill: 42 },
    { grams: 3050, wing: 229, bill: 31 },
  ];
  expect(model.doubts(odd).map((doubt) => doubt?.reason)).toEqual(["out_of_range", "unfamiliar"]);
});

test('a column named "__proto__" is a column like any other', async () => {
  const data = range(60).map((i) => JSON.parse(`{"__proto__": ${i % 7}, "y": ${2 * (i % 7)}}`));
  const model = await Iim.fit(data);
  expect(Object.keys(model.contributions(data)[0]?.columns ?? {})).toEqual(["__proto__"]);
  expect(Object.keys(model.explain(data[0]).contributions.columns)).toEqual(["__proto__"]);
});

const fixtures = join(root, "tests", "fixtures");

test.each(readdirSync(fixtures).filter((name) => /^v1-.*model$/.test(name)))(
  "%s, which has no population, is explained from its learner",
  async (name) => {
    const model = await loadModel(readFileSync(join(fixtures, name)));
    const { rows: given } = JSON.parse(
      readFileSync(join(fixtures, name.replace(".model", ".json")), "utf8"),
    );
    const expected = answers(model, given);
    model.contributions(given).forEach((part, i) => {
      expect(total(part)).toBeCloseTo(Number(expected[i]), 8);
    });
    const cosines = unseen.map((row) => agreement(model, row, rows.slice(0, 200)));
    expect(mean(cosines)).toBeGreaterThan(0.9);
    expect(model.doubts(unseen).filter(Boolean)).toEqual([]);
  },
);

test("a text names its words, with their places as JavaScript counts them", async () => {
  const data = tickets(900, 1);
  const model = await Qfam.fit(data);
  const note = "  \u{1F600} Cafe\u0301  \uFF2F\uFF2B: please,\n REFUND my order";
  const why = model.explain({ note, days: 3 });
  expect(why.prediction).toBe("billing");
  expect(why.text).toMatch(/: note has "REFUND".* \(\+\d+ points\)/);
  const words = why.contributions.words?.note ?? [];
  expect(words[0]).toMatchObject({ word: "REFUND", start: note.indexOf("REFUND") });
  expect(words[0]?.amount).toBeGreaterThan(0.2);
  for (const { word, start, end } of words) expect(note.slice(start, end)).toBe(word);
  expect(model.contributions([{ note, days: 3 }])).toEqual([why.contributions]);
  expect(model.contributions([{ note: null, days: 3 }])[0]?.words).toEqual({ note: [] });

  const cosines = tickets(12, 2).map((row) => agreement(model, row, data.slice(0, 300)));
  expect(mean(cosines)).toBeGreaterThan(0.95);
});

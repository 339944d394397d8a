import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Cell,
  Iim,
  type IimInput,
  type IimOptions,
  type IimPolynomial,
  type IimRule,
  type IimRules,
  loadModel,
} from "granulearn";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { failure } from "../support/failure.js";
import {
  FLAT_PRICE,
  flats,
  friedman,
  mean,
  normal,
  randomSource,
  range,
} from "../support/generate.js";

type Row = Record<string, Cell>;

/** Sales that need every kind of input: a skewed number, gaps, dates, few and many categories. */
function sales(rows: number, seed: number): Row[] {
  const random = randomSource(seed);
  return range(rows).map(() => {
    const visits = Math.exp(1.2 * normal(random));
    const warmth = random() < 0.1 ? null : 30 * random();
    const shop = Math.floor(50 * random());
    const sky = random() < 0.3 ? "rain" : "dry";
    const day = Math.floor(800 * random());
    const sold =
      50 +
      9 * Math.log(visits) +
      12 * Math.sin((warmth ?? 9) / 3) +
      (shop % 7) -
      (sky === "rain" ? 8 : 0) +
      5 * Math.cos((2 * Math.PI * day) / 365) +
      normal(random);
    const date = new Date(Date.UTC(2023, 0, 1 + day)).toISOString().slice(0, 10);
    return { visits, warmth, shop: `shop ${shop}`, sky, date, sold };
  });
}

// The next four functions follow docs/iim.md, and use nothing but what `rules()` returns.
function read(input: IimInput, cell: Cell | undefined): number {
  if (input.kind === "missing") return Number(cell == null);
  if (input.kind === "category") return Number(cell === input.category);
  if (input.kind === "score") return input.scores.find((s) => s.category === cell)?.score ?? 0;
  const given = typeof cell === "string" ? Date.parse(cell) : Number(cell);
  const held = cell == null ? input.fill : Math.min(Math.max(given, input.low), input.high);
  if (input.kind === "value") return held;
  if (input.kind === "log") return Math.log(held - input.origin);
  return (input.kind === "sine" ? Math.sin : Math.cos)((2 * Math.PI * held) / input.period);
}

function blend(model: IimRules, rules: IimRule[], values: number[]): number {
  const fired = rules.map(({ terms, logWeight, offset }) => {
    let distance = 0;
    let conclusion = offset;
    for (const { input, centre, sharpness, slope } of terms) {
      const t = (values[input] as number) - centre;
      distance += (sharpness * t) ** 2;
      conclusion += slope * t;
    }
    const linguistic = -Math.log(distance + 1e-30) / (model.fuzzifier - 1);
    return { log: model.local === "linguistic" ? linguistic : logWeight - distance, conclusion };
  });
  const top = model.local === "rbf" ? 0 : Math.max(...fired.map(({ log }) => log));
  let sum = 0;
  let total = 0;
  for (const { log, conclusion } of fired) {
    sum += Math.exp(log - top) * conclusion;
    total += Math.exp(log - top);
  }
  return model.local === "rbf" ? sum : sum / total;
}

function trendAt({ global: { trend } }: IimRules, row: Row): number {
  if (!trend) return 0;
  const date = row[trend.column] == null ? trend.fill : Date.parse(row[trend.column] as string);
  const right = trend.points.find((point) => point.date >= date);
  const left = trend.points.findLast((point) => point.date < date);
  if (!left || !right) return (left ?? right)?.value ?? 0;
  return left.value + ((date - left.date) / (right.date - left.date)) * (right.value - left.value);
}

function evaluate(model: IimRules, row: Row): number {
  const values = model.inputs.map((input) => read(input, row[input.column]));
  const deviations = model.inputs.map((input, i) => (values[i] as number) - input.centre);
  const polynomial = ({ constant, terms }: Omit<IimPolynomial, "text">) =>
    terms.reduce(
      (sum, { coefficient, inputs }) =>
        sum + inputs.reduce((product, i) => product * (deviations[i] as number), coefficient),
      constant,
    );
  const held = (value: number) => Math.min(Math.max(value, model.low), model.high);
  let sum = polynomial(model.global) + trendAt(model, row);
  if (model.link === "identity") sum = held(sum);

  const fuzzy = model.rules.filter((rule) => !rule.box);
  for (const set of new Set(fuzzy.map((rule) => rule.set))) {
    sum += blend(
      model,
      fuzzy.filter((rule) => rule.set === set),
      values,
    );
  }
  for (const { box, offset } of model.rules) {
    const inside = box?.every(({ input, above, atMost }) => {
      const value = values[input] as number;
      return value > (above ?? -Infinity) && value <= (atMost ?? Infinity);
    });
    if (inside) sum += offset;
  }

  const [floor, ceiling] = [model.floor ?? -Infinity, model.ceiling ?? Infinity];
  if (model.link === "log") sum = Math.exp(sum);
  if (model.link === "logit") sum = floor + (ceiling - floor) / (1 + Math.exp(-sum));
  const adjusted = model.adjustment.factor * held(sum) + polynomial(model.adjustment);
  return Math.min(Math.max(adjusted, floor), ceiling);
}

const training = sales(500, 1);
const odd: Row[] = [{ shop: "new" }, { visits: 1e9 }, { visits: -5 }, { date: null, sky: null }];
const fresh = sales(40, 2).map((row, i) => ({ ...row, ...odd[i] }));

const variants: IimOptions[] = (["auto", "paper"] as const).flatMap((preset): IimOptions[] => [
  { preset, global: "quadratic" },
  { preset, global: "quadratic", local: "none" },
  { preset, global: "none", local: "linguistic", fuzzifier: 1.5 },
  { preset, global: "linear", local: "linguistic" },
  { preset, global: "none", local: "rbf", contexts: 3, clusters: 3 },
  { preset, global: "quadratic", local: "rbf", training: "backprop" },
  { preset, global: "linear", training: "lse", clusters: 1 },
]);

describe.each(variants)("%j", async (options) => {
  const model = await Iim.fit(training, options);
  const predictions = model.predict(fresh);

  test("evaluating what rules() returns reproduces predict", () => {
    const rules: IimRules = JSON.parse(JSON.stringify(model.rules()));
    fresh.forEach((row, i) => {
      expect(evaluate(rules, row)).toBeCloseTo(predictions[i] as number, 2);
    });
  });

  test("the components and the parts of an explanation add up to the prediction", () => {
    expect(model.components(fresh).map(({ global, local }) => global + local)).toEqual(predictions);
    const { rules, contexts } = model.rules();
    fresh.forEach((row, i) => {
      const explanation = model.explain(row);
      expect(explanation.prediction).toBe(predictions[i]);
      const sum = explanation.rules.reduce((s, rule) => s + rule.contribution, explanation.global);
      expect(sum).toBeCloseTo(explanation.prediction, 9);
      for (const { rule, context } of explanation.rules) {
        expect(contexts[(rules[rule] as IimRule).context]?.name).toBe(context);
      }
    });
  });
});

test.each([
  { link: "log", of: (sold: number) => Math.exp(sold / 15) },
  { link: "logit", of: (sold: number) => 100 / (1 + Math.exp((55 - sold) / 4)) },
])(
  "rules() reproduces predict under the $link link, with a trend, in a stream",
  async ({ link, of }) => {
    const rows = sales(700, 3)
      .map((row) => ({ ...row, sold: of(row.sold as number) }) as Row)
      .sort((a, b) => String(a.date).localeCompare(String(b.date)));
    const model = await Iim.fit(rows.slice(0, 650), { global: "quadratic" });
    model.learn(rows.slice(650));
    const rules: IimRules = JSON.parse(JSON.stringify(model.rules()));
    expect(rules).toMatchObject({ link, floor: 0, global: { trend: { column: "date" } } });
    expect(rules.adjustment.factor).not.toBe(1);
    for (const row of fresh) expect(evaluate(rules, row)).toBeCloseTo(model.predictOne(row), 1);
  },
);

test("an explanation cites only ranges that the row is inside", async () => {
  const model = await Iim.fit(training);
  let cited = 0;
  for (const row of sales(60, 4)) {
    const { detail } = model.explain(row);
    const claims = detail.matchAll(
      /(visits|warmth) is (about|above|at most) ([\d.]*\d)(?: to ([\d.]*\d))?/g,
    );
    for (const [, column, kind, first, last = first] of claims) {
      const cell = row[column as string] ?? Number.NaN;
      if (kind !== "at most") expect(cell).toBeGreaterThanOrEqual(Number(first));
      if (kind !== "above") expect(cell).toBeLessThanOrEqual(Number(last));
      cited++;
    }
  }
  expect(cited).toBeGreaterThan(30);
});

test("inputs near the ends of the numbers are used, and beyond them refused", async () => {
  const rows = (unit: number) =>
    range(60).map((i) => ({ x: (1 + ((i * 7) % 60)) * unit, y: (i * 7) % 60 }));
  for (const unit of [1e295, 1e-300]) {
    expect((await Iim.fit(rows(unit))).predictOne({ x: 11 * unit })).toBeCloseTo(10, 1);
  }
  for (const unit of [1e303, 1e-310]) {
    expect(await failure(() => Iim.fit(rows(unit)))).toMatch(/^invalid_data: .*"x" are too/);
  }
});

test("the words of a text move a prediction", async () => {
  const random = randomSource(1);
  const pick = (words: string[]) => words[Math.floor(random() * words.length)] as string;
  const jobs = range(400).map((i) => {
    const title = `${pick(["senior", "junior", "acting"])} ${pick(["cook", "nurse", "pilot"])} of ward ${i % 97}`;
    return { title, pay: 40 + (title.includes("senior") ? 20 : 0) + normal(random) };
  });
  const model = await Iim.fit(jobs);
  expect(Math.abs(model.predictOne({ title: "senior cook of ward 500" }) - 60)).toBeLessThan(3);
  expect(model.rules().global.words[0]?.words[0]?.word).toBe("senior");

  // Without its rows, it keeps a word that the later ones lack.
  const loaded = (await loadModel(model.save())) as Iim;
  for (let i = 0; i < 1000; i++) {
    const title = `${pick(["junior", "chief"])} ${pick(["cook", "nurse"])} of ward ${i % 97}`;
    loaded.learnOne({ title, pay: 40 + (title.includes("chief") ? 35 : 0) + normal(random) });
  }
  expect(loaded.predictOne({ title: "senior cook of ward 5" })).toBeGreaterThan(53);
  expect(Math.abs(loaded.predictOne({ title: "chief cook of ward 5" }) - 75)).toBeLessThan(3);
});

test("a new branch of a known shop is priced like its other branches", async () => {
  const random = randomSource(1);
  const shops = ["Petrolux", "Corner Bakery", "City Metro", "Taxicab"];
  const rows = range(400).map((i) => ({
    shop: `${shops[i % 4]} ${Math.floor(8 * random())}`,
    amount: 20 + 10 * (i % 2) + normal(random),
  }));
  const model = await Iim.fit(rows);
  expect(model.inputs[0]?.type).toBe("category");
  expect(model.predictOne({ shop: "Corner Bakery 999" })).toBeGreaterThan(27);
  expect(model.predictOne({ shop: "City Metro 999" })).toBeLessThan(23);
});

test("a category that is a phrase does not make a stream a table of texts", async () => {
  const random = randomSource(3);
  const rows = range(700).map((i) => {
    const [x, off] = [random(), i % 7 === 6];
    const rides = Math.exp(1 + 0.8 * x + (off ? 0.5 : 0) + 0.3 * normal(random));
    return { day: off ? "day off" : "working day", x, rides };
  });
  const stream = await Iim.create();
  stream.learn(rows);
  const shape = (model: Iim) => {
    const { link, inputs } = model.rules();
    return { link, columns: new Set(inputs.map(({ column }) => column)) };
  };
  expect(shape(stream)).toEqual({ link: "log", columns: new Set(["day", "x"]) });
  expect(shape(await Iim.fit(rows))).toEqual(shape(stream));
});

test("a stream starts empty, takes a late column, and does not depend on its batches", async () => {
  const random = randomSource(2);
  const rows = range(400).map((i): Row => {
    const [a, b] = [random(), random()];
    return i < 50 ? { a, y: 3 * a } : { a, b, y: 3 * a + 5 * b };
  });
  const [single, batched] = [await Iim.create({ target: "y" }), await Iim.create({ target: "y" })];
  expect(await failure(() => single.predictOne({ a: 1 }))).toMatch(/^too_few_rows/);
  expect(single.recent).toEqual({ rows: 0, mae: null, changes: [] });
  for (const row of rows) single.learnOne(row);
  batched.learn(rows);
  expect(batched.save({ resume: true })).toEqual(single.save({ resume: true }));
  const row = { a: 0.5, b: 0.9 };
  expect(single.predictOne(row)).toBeCloseTo(6, 0);
  expect(single.intervalOne(row)).toEqual(single.intervals([row])[0]);
  expect(single.recent.rows).toBe(400);
  expect(single.report.rows).toBeGreaterThan(250);
});

test("a format 1 model learns", async () => {
  const model = (await loadModel(readFileSync(join(root, "tests/fixtures/v1-iim.model")))) as Iim;
  const dearer = (seed: number) =>
    flats(300, seed).map((row) => ({ ...row, price: 2 * row.price }));
  const before = model.evaluate(dearer(2)).rmse;
  model.learn(dearer(1));
  expect(model.evaluate(dearer(2)).rmse).toBeLessThan(before / 5);
});

test("the rules of the defaults use every kind of input, and speak in the user's terms", async () => {
  const rules = (await Iim.fit(training)).rules();
  const kinds = new Set(rules.inputs.map((input) => input.kind));
  expect(kinds).toEqual(
    new Set(["value", "log", "sine", "cosine", "missing", "category", "score"]),
  );
  expect(rules.global.text).toMatch(/^sold = \d.*ln\(visits.*/);
  expect(rules.global.text).toContain("[sky is rain]");
  expect(rules.contexts[0]?.name).toBe("large negative error");
  for (const premise of [/^if warmth is about [\d.]+/, /^if warmth is (above|at most) [\d.]+/]) {
    const found = rules.rules.find((rule) => premise.test(rule.text));
    expect(found?.text).toMatch(/ then add -?\d.* error, .*% of rows\)$/);
  }
  for (const rule of rules.rules) expect(String(rules)).toContain(rule.text);
  const shares = rules.rules.filter((rule) => rule.set === 0).map((rule) => rule.share);
  expect(mean(shares) * shares.length).toBeCloseTo(1, 2);
});

test("a straight line is printed with its slope in the user's units", async () => {
  const rows = range(41).map((i) => ({ metres: 100 + i, price: 7 + 2.5 * (100 + i) }));
  const model = await Iim.fit(rows, { global: "linear", local: "none" });
  expect(String(model.rules())).toBe("price = 307 + 2.5 * (metres - 120)");
});

test("an explanation names filled-in cells, unseen categories and values out of range", async () => {
  const model = await Iim.fit(flats(200, 1), FLAT_PRICE);
  const row = { ...flats(1, 2)[0], area: 900, district: "moon", view: "park", floor: null };
  const { flags, text } = model.explain(row);
  expect(flags).toMatchObject([
    { column: "area", reason: "out_of_range" },
    { column: "district", reason: "unseen" },
    { column: "floor", reason: "missing", filledWith: expect.any(Number) },
  ]);
  for (const flag of flags) expect(text).toContain(flag.message);
});

test("intervals cover the share asked for, also after a reload", async () => {
  const model = await Iim.fit(friedman(3000, 6, 1));
  const held = friedman(3000, 6, 2);
  const covered = (coverage?: number) =>
    mean(
      model.intervals(held, coverage ? { coverage } : {}).map(({ lower, upper }, i) => {
        const y = held.y[i] as number;
        return Number(lower <= y && y <= upper);
      }),
    );
  expect(Math.abs(covered() - 0.9)).toBeLessThan(0.03);
  expect(Math.abs(covered(0.5) - 0.5)).toBeLessThan(0.05);
  expect(((await loadModel(model.save())) as Iim).intervals(held)).toEqual(model.intervals(held));
  expect(await failure(() => model.intervals(held, { coverage: 90 }))).toMatch(
    /^invalid_option: .*"coverage"/,
  );
});

test("fuzzy bounds surround a linguistic model's prediction, and no other model has them", async () => {
  const model = await Iim.fit(training, { preset: "paper", global: "linear", local: "linguistic" });
  const bounds = model.fuzzyBounds(fresh);
  expect(bounds.map(({ mode }) => mode)).toEqual(model.predict(fresh));
  expect(bounds.every(({ lower, mode, upper }) => lower < mode && mode < upper)).toBe(true);
  const other = await Iim.fit(training, { local: "none" });
  expect(await failure(() => other.fuzzyBounds(fresh))).toMatch(/^unsupported: .*linguistic/);
});

test("a small group of far rows is learned where the target goes with it, and dropped where not", async () => {
  const learned = (farTarget: number) =>
    Iim.fit(
      Array.from({ length: 1000 }, (_, i) => {
        const amount = 25 + 25 * Math.sin(i);
        return i % 100 ? { amount, y: 2 * amount } : { amount: 5000 + amount, y: farTarget };
      }),
    );
  const real = await learned(10_000);
  expect(real.predictOne({ amount: 5025 }) / 10_000).toBeCloseTo(1, 1);
  expect(real.predictOne({ amount: 20 })).toBeCloseTo(40, -1);
  expect((await learned(50)).notes.map((note) => note.code)).toContain("outlier_rows");
});

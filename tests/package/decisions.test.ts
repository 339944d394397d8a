import { crossValidate, Iim, Qfam, scoreDecision, validate } from "granulearn";
import { expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { FLAT_BAND, FLAT_PRICE, flats, risks } from "../support/generate.js";

const model = await Qfam.fit(risks(3000, 1));
const rows = risks(4000, 2);
const report = await validate(model, rows);
const costs = { falsePositive: 1, falseNegative: 9 };

test("decide flags the rows whose probability reaches the threshold", () => {
  const chances = model.probabilities(rows).map(([, ofTrue]) => ofTrue as number);
  const threshold = chances[7] as number;
  expect(model.decide(rows, { label: true, threshold })).toEqual(
    chances.map((p) => p >= threshold),
  );
  expect(model.decide(rows, { label: true, costs })).toEqual(chances.map((p) => p >= 0.1));
});

test("with more classes, a row that is not flagged gets the likeliest of the others", async () => {
  const some = flats(200, 1);
  const bands = await Qfam.fit(some, FLAT_BAND);
  const expected = bands
    .probabilities(some)
    .map(([high = 0, low = 0, middle = 0]) =>
      middle >= 0.9 ? "middle" : high >= low ? "high" : "low",
    );
  expect(bands.classes).toEqual(["high", "low", "middle"]);
  expect(bands.decide(some, { label: "middle", threshold: 0.9 })).toEqual(expected);
});

test("scoreDecision counts what decide does, and deciding by costs lowers them", async () => {
  const costOf = (flags: unknown[]) =>
    rows.reduce((sum, { fails }, i) => sum + (fails === flags[i] ? 0 : fails ? 9 : 1), 0);
  const flags = model.decide(rows, { label: true, costs });
  const scores = await scoreDecision(report, { label: true, costs });
  expect(scores).toMatchObject({ cost: costOf(flags), flagged: flags.filter(Boolean).length });
  expect(scores.lift).toBeCloseTo((scores.precision * 4000) / rows.filter((r) => r.fails).length);
  expect(scores.baselineCost).toBe(
    Math.min(...[true, false].map((all) => costOf(rows.map(() => all)))),
  );
  expect(scores.cost).toBeLessThan(0.85 * costOf(model.predict(rows)));
});

test("a report on a rare class leads with its average precision, and lists thresholds", async () => {
  const { averagePrecision, thresholds = [], support = 0 } = report.perClass[1] ?? {};
  expect(report).toMatchObject({ headline: "averagePrecision", rarest: true });
  expect(report.metrics.averagePrecision.mean).toBeCloseTo(Number(averagePrecision), 12);
  expect(report.baseline.averagePrecision.mean).toBeCloseTo(support / rows.length, 12);
  expect(thresholds.length).toBeGreaterThan(20);
  for (const point of thresholds.filter((_, i) => i % 10 === 0)) {
    const rule = { label: true, threshold: point.threshold };
    expect(await scoreDecision(report, rule)).toEqual({ ...point, cost: null, baselineCost: null });
  }
});

test.each([
  [{ threshold: 0.2 }, /"label".*"false", "true"/],
  [{ label: "maybe", threshold: 0.2 }, /"label"/],
  [{ label: true }, /"threshold" or "costs"/],
  [{ label: true, threshold: 0.2, costs }, /"threshold" or "costs"/],
  [{ label: true, threshold: 20 }, /"threshold"/],
  [{ label: true, costs: { falsePositive: 1 } }, /"falseNegative"/],
  [{ label: true, costs: { falsePositive: 0, falseNegative: 0 } }, /both be 0/],
  [{ label: true, costs: { ...costs, miss: 1 } }, /"miss"/],
])("refuses the rule %j", async (rule, problem) => {
  const message = await failure(() => model.decide(rows.slice(0, 2), rule as never));
  expect(message).toMatch(/^invalid_option/);
  expect(message).toMatch(problem);
});

test("scoreDecision refuses a report on numbers", async () => {
  const numbers = await crossValidate(Iim, flats(40, 1), FLAT_PRICE);
  const rule = { label: true, costs };
  expect(await failure(() => scoreDecision(numbers as never, rule))).toMatch(/^invalid_option/);
});

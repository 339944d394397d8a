import { crossValidate, Iim, Qfam, tune, validate } from "granulearn";
import { describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import {
  circle,
  FLAT_BAND,
  FLAT_PRICE,
  flats,
  mean,
  randomLabels,
  range,
} from "../support/generate.js";

describe("crossValidate", () => {
  test("predicts every row once, and its figures are those of its predictions", async () => {
    const rows = flats(300, 1);
    const { metrics, baseline, predictions, folds, confusion } = await crossValidate(
      Qfam,
      rows,
      FLAT_BAND,
    );
    expect(predictions.map(({ row, actual }) => [row, actual])).toEqual(
      rows.map((r, i) => [i, r.band]),
    );
    expect(metrics.accuracy.mean).toBeCloseTo(
      mean(predictions.map((p) => +(p.actual === p.predicted))),
      12,
    );
    expect(metrics.accuracy.lower).toBeGreaterThan(baseline.accuracy.upper);
    expect(baseline.auc.mean).toBe(0.5);
    expect(folds.map((fold) => fold.testRows)).toEqual([60, 60, 60, 60, 60]);
    expect(confusion.flat().reduce((a, b) => a + b)).toBe(300);
  });

  test("scores a regression over repeated hold-outs", async () => {
    const result = await crossValidate(Iim, flats(300, 1), {
      ...FLAT_PRICE,
      holdout: 0.4,
      repeats: 3,
    });
    expect(result.folds.map((fold) => [fold.repeat, fold.testRows])).toEqual([
      [0, 120],
      [1, 120],
      [2, 120],
    ]);
    expect(result.metrics.rmse.upper).toBeLessThan(8);
    expect(result.baseline.r2.mean).toBeLessThanOrEqual(0.01);
  });

  test("reports chance on random labels", async () => {
    const { accuracy } = (await crossValidate(Qfam, randomLabels(1500, 1))).metrics;
    expect(Math.abs(accuracy.mean - 0.5)).toBeLessThan(0.04);
  });

  test("groupBy stops near copies of a row from answering for it", async () => {
    const patients = randomLabels(150, 2);
    const rows = range(750).map((i) => {
      const { a = 0, b, c, label } = patients[i % 150] ?? {};
      return { patient: `p${i % 150}`, a: a + i * 1e-6, b, c, ill: label };
    });
    const accuracy = async (options: object) =>
      (await crossValidate(Qfam, rows, options)).metrics.accuracy.mean;
    expect(await accuracy({ ignore: ["patient"] })).toBeGreaterThan(0.85);
    expect(await accuracy({ groupBy: "patient" })).toBeLessThan(0.62);
  });

  test("orderBy tests only on later rows", async () => {
    const rows = flats(300, 1);
    const { predictions, folds } = await crossValidate(Iim, rows, {
      ...FLAT_PRICE,
      orderBy: "listed",
      folds: 2,
    });
    const tested = new Set(predictions.map((p) => p.row));
    const days = (held: boolean) =>
      rows.filter((_, i) => tested.has(i) === held).map((row) => Date.parse(row.listed));
    expect(Math.max(...days(false))).toBeLessThan(Math.min(...days(true)));
    expect(folds[1]?.trainRows).toBe(Number(folds[0]?.trainRows) + Number(folds[0]?.testRows));
  });

  test("label noise touches the training rows only", async () => {
    const { metrics } = await crossValidate(Qfam, circle(1000, 1), { labelNoise: 1 });
    expect(metrics.accuracy.mean).toBeLessThan(0.1);
  });

  test("works on a tiny table with a class of one row", async () => {
    const rows = [1.5, 2.5, 8.5, 9.5, 30.5].map((size, i) => ({ size, kind: "aabbc"[i] }));
    const result = await crossValidate(Qfam, rows, { folds: 10 });
    expect(result.classes).toEqual(["a", "b", "c"]);
    expect(result.predictions[4]?.probabilities[2]).toBe(0);
    expect(result.notes.map((note) => note.code)).toEqual(
      expect.arrayContaining(["fewer_folds", "single_row_class"]),
    );
  });

  test("names what is wrong with a call", async () => {
    const rows = flats(50, 1);
    expect(await failure(() => crossValidate(Qfam, rows, { folds: 1 }))).toMatch(
      /^invalid_option.*"folds"/,
    );
    expect(await failure(() => crossValidate(Qfam, rows, { orderBy: "view" }))).toMatch(/"view"/);
    expect(await failure(() => crossValidate(Qfam, rows, { groupBy: "band" }))).toMatch(
      /is the target/,
    );
    expect(await failure(() => crossValidate(Qfam, circle(2, 1)))).toMatch(/^too_few_rows/);
    expect(await failure(() => crossValidate({} as never, rows))).toMatch(/^invalid_option.*Qfam/);
  });
});

test("validate agrees with evaluate, and counts a class that the model never saw", async () => {
  const model = await Qfam.fit(flats(300, 1), FLAT_BAND);
  const rows = flats(100, 2).map((row, i) => (i < 10 ? { ...row, band: "villa" } : row));
  const scores = model.evaluate(rows);
  const report = await validate(model, rows);
  expect(scores.classes).toEqual([...model.classes, "villa"]);
  expect(scores.perClass.at(-1)).toMatchObject({ support: 10, recall: 0 });
  expect(report.metrics.accuracy.mean).toBeCloseTo(scores.accuracy, 12);
  expect(report.confusion).toEqual(scores.confusion);
});

test("validate is done with a model that is disposed while it runs", async () => {
  const model = await Qfam.fit(circle(100, 1));
  const running = validate(model, circle(20_000, 2));
  setTimeout(() => model.dispose());
  expect(await failure(() => running)).toMatch(/^(no error|disposed)/);
});

describe("tune", () => {
  test.each([
    { type: Qfam, base: FLAT_BAND },
    { type: Iim, base: FLAT_PRICE },
  ])("tries different settings, single changes first: $type.kind", async ({ type, base }) => {
    const { trials } = await tune(type, flats(45, 1), { ...base, folds: 2 });
    const changes = trials.map(({ options }) => Object.keys(options).length - 2);
    expect(new Set(trials.map(({ options }) => JSON.stringify(options))).size).toBe(20);
    expect(changes.join("")).toMatch(/^01+2+$/);
  });

  test("scores its winner on the rows that crossValidate holds out", async () => {
    const rows = circle(200, 1, 0.1);
    const { options, validation } = await tune(Qfam, rows, { trials: 3, holdout: 0.3 });
    expect(validation).toEqual(await crossValidate(Qfam, rows, { ...options, holdout: 0.3 }));
  });

  test("reports chance on random labels, though its best trial looks better", async () => {
    const runs = [];
    for (const seed of range(6))
      runs.push(await tune(Qfam, randomLabels(300, seed), { preset: "paper" }));
    const reported = mean(runs.map((run) => run.score.mean));
    expect(Math.abs(reported - 0.5)).toBeLessThan(0.05);
    expect(
      mean(runs.map((run) => Math.max(...run.trials.map((trial) => trial.score)))),
    ).toBeGreaterThan(0.52);
  });

  test.each([
    { type: Qfam, base: { ...FLAT_BAND, learningRate: 1 }, best: Math.max },
    { type: Iim, base: { ...FLAT_PRICE, contexts: 3 }, best: Math.min },
  ])(
    "refits the best trial on all rows and keeps given options: $type.kind",
    async ({ type, base, best }) => {
      const rows = flats(250, 1);
      const { model, options, trials } = await tune(type as typeof Qfam, rows, {
        ...base,
        trials: 5,
      });
      expect(trials).toHaveLength(5);
      expect(trials[0]?.options).toEqual(base);
      for (const trial of trials) expect(trial.options).toMatchObject(base);
      const top = best(...trials.map((trial) => trial.score));
      expect(options).toEqual(trials.find((trial) => trial.score === top)?.options);
      expect(model.save()).toEqual((await type.fit(rows, options)).save());
    },
  );
});

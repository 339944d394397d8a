// Tables on which a careless split, or a careless report, makes a model look better than it is.
import { checkData, crossValidate, Iim, type Note, Qfam, tune, validate } from "granulearn";
import { describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import {
  circle,
  FLAT_BAND,
  FLAT_PRICE,
  flats,
  mean,
  normal,
  randomLabels,
  randomSource,
  range,
  shuffled,
} from "../support/generate.js";

const noteOf = (notes: Note[], code: string) => notes.find((note) => note.code === code);

describe("copies of rows", () => {
  const once = randomLabels(200, 1);
  const thrice = shuffled([...once, ...once, ...once], 1).map((row, id) => ({ id, ...row }));

  test.each([{}, { holdout: 0.4 }])("do not answer for each other: %j", async (split) => {
    const { metrics, notes } = await crossValidate(Qfam, thrice, { ...split, preset: "paper" });
    expect(metrics.accuracy.mean).toBeLessThan(0.62);
    // As wide as for 200 rows, not 600.
    expect(metrics.accuracy.upper - metrics.accuracy.lower).toBeGreaterThan(0.11);
    expect(noteOf(notes, "copied_rows")?.message).toMatch(/^400 rows/);
  });

  test("nor in either split of tune", async () => {
    const { score, trials, validation } = await tune(Qfam, thrice, { preset: "paper", trials: 3 });
    expect(Math.max(score.mean, ...trials.map((trial) => trial.score))).toBeLessThan(0.68);
    expect(noteOf(validation.notes, "copied_rows")).toBeDefined();
  });

  test("are left out of a test set that shares them with the training rows", async () => {
    const model = await Qfam.fit(once, { preset: "paper" });
    const mixed = [...once.slice(0, 50), ...randomLabels(100, 2)];
    const { predictions, notes } = await validate(model, mixed, { training: once });
    expect(predictions.map(({ row }) => row)).toEqual(range(150).slice(50));
    expect(noteOf(notes, "seen_rows")?.message).toMatch(/50 of the 150/);
    expect(await failure(() => validate(model, once, { training: once }))).toMatch(
      /^invalid_data: 200 of the 200/,
    );
  });

  test("are not rows that match in a few small categories", async () => {
    const rows = flats(500, 1).map(({ district, view, band }) => ({ district, view, band }));
    expect(await checkData(Qfam, rows)).toEqual({
      orderBy: null,
      groupBy: null,
      copies: 0,
      leaks: [],
      notes: [],
    });
  });
});

test("with repeats, every part of a report describes the same predictions", async () => {
  const report = await crossValidate(Qfam, circle(150, 1, 0.2), { holdout: 0.2, repeats: 5 });
  const { predictions, confusion, metrics, folds, perClass } = report;
  const hits = predictions.filter((row) => row.actual === row.predicted).length;
  expect(predictions.map((row) => row.repeat)).toEqual(range(150).map((i) => Math.floor(i / 30)));
  expect(report.rows).toBe(150);
  expect(Number(confusion[0]?.[0]) + Number(confusion[1]?.[1])).toBe(hits);
  expect(metrics.accuracy.mean).toBeCloseTo(hits / 150, 12);
  expect(mean(folds.map((fold) => fold.accuracy))).toBeCloseTo(hits / 150, 12);
  expect(metrics.auc.mean).toBeCloseTo(Number(perClass[0]?.auc), 6);
});

test.each(["patient", "patient_id"])("visits that share a %s get a note", async (name) => {
  const patients = randomLabels(100, 1);
  const visits = shuffled(range(500), 1).map((i) => ({
    [name]: `p${i % 100}`,
    dose: Math.sqrt(i),
    ...patients[i % 100],
  }));
  const noteWith = async (options: object) =>
    noteOf((await crossValidate(Qfam, visits, { folds: 2, ...options })).notes, "grouped_rows");
  expect(await noteWith({})).toMatchObject({ column: name, option: "groupBy" });
  expect(await noteWith({ groupBy: name })).toBeUndefined();
  const unrelated = visits.map((visit, i) => ({ ...visit, [name]: `p${i % 100}` }));
  expect((await checkData(Qfam, unrelated)).groupBy).toBeNull();
});

test("blank groups are refused, with where they are", async () => {
  const rows = circle(40, 1).map((row, i) => ({ patient: i % 4 ? null : `p${i}`, ...row }));
  await expect(crossValidate(Qfam, rows, { groupBy: "patient" })).rejects.toMatchObject({
    code: "invalid_data",
    column: "patient",
    row: 2,
    message: expect.stringContaining("blank in 30"),
  });
});

describe("a column that gives the target away", () => {
  const rows = flats(300, 1);

  test("is named once by fit, crossValidate and validate", async () => {
    const model = await Qfam.fit(rows, { target: "band" });
    const report = await crossValidate(Qfam, rows, { target: "band", folds: 2 });
    for (const { notes } of [model, report, await validate(model, flats(20, 2))]) {
      expect(notes.filter((note) => note.code === "target_leak")).toMatchObject([
        { column: "price", option: "ignore" },
      ]);
    }
    expect((await checkData(Iim, rows, { target: "price" })).leaks).toEqual(["band"]);
    expect((await checkData(Iim, rows, FLAT_PRICE)).notes).toEqual([]);
    expect((await checkData(Qfam, rows, FLAT_BAND)).notes).toEqual([]);
  });

  test("may be two that add up to it", async () => {
    const random = randomSource(2);
    const split = rows.map((row) => {
      const deposit = Math.round(row.price * random());
      return { ...row, deposit, loan: row.price - deposit };
    });
    expect(noteOf((await Iim.fit(split, FLAT_PRICE)).notes, "target_leak")).toMatchObject({
      columns: ["deposit", "loan"],
      message: expect.stringContaining('"deposit" plus "loan" gives away "price"'),
    });
  });
});

describe("a time series", () => {
  const random = randomSource(1);
  let level = 0;
  const days = range(300).map((i) => {
    level += normal(random);
    return { day: new Date(Date.UTC(2024, 0, 1 + i)), rain: random(), level };
  });

  test("gets a note when it is split at random, even if its date is not an input", async () => {
    const { notes } = await crossValidate(Iim, days, { folds: 2, ignore: ["day"] });
    expect(noteOf(notes, "time_series")).toMatchObject({ column: "day", option: "orderBy" });
  });

  test("is found before training, by a date or by a number that is named like one", async () => {
    const numbered = (name: string) => days.map(({ day, ...row }, i) => ({ [name]: i, ...row }));
    expect((await checkData(Iim, shuffled(days, 1))).orderBy).toBe("day");
    expect((await checkData(Iim, numbered("Week no"))).orderBy).toBe("Week no");
    expect((await checkData(Iim, numbered("depth"))).orderBy).toBeNull();
  });

  test("can hold out its last rows, each with its interval", async () => {
    const report = await crossValidate(Iim, days, { orderBy: "day", holdout: 0.25 });
    const { predictions, metrics, notes, split } = report;
    expect(predictions.map(({ row }) => row)).toEqual(range(300).slice(225));
    expect(metrics.coverage.mean).toBeCloseTo(
      mean(predictions.map((row) => +(row.lower <= row.actual && row.actual <= row.upper))),
    );
    expect(split).toEqual({ folds: 1, repeats: 1, holdout: 0.25, groupBy: null, orderBy: "day" });
    expect(noteOf(notes, "time_series")).toBeUndefined();
  });
});

describe("what fit takes can be validated and tuned:", () => {
  test("a weight for a class of one row", async () => {
    const rows = [...circle(60, 1), { x: 2, y: 2, label: "rare" }];
    const classWeight = { rare: 10 };
    expect((await crossValidate(Qfam, rows, { classWeight })).rows).toBe(61);
    expect((await tune(Qfam, rows, { classWeight, trials: 2 })).model.classes).toContain("rare");
    expect(await failure(() => crossValidate(Qfam, rows, { classWeight: { rear: 10 } }))).toMatch(
      /^invalid_option.*"rear"/,
    );
  });

  test("many numbered classes of a few rows each", async () => {
    const rows = range(80).map((i) => ({ size: (i % 25) + i / 1000, label: i % 25 }));
    expect((await crossValidate(Qfam, rows)).classes).toEqual(range(25));
    expect((await tune(Qfam, rows, { trials: 2 })).model.classes).toEqual(range(25));
  });
});

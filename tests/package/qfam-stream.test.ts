// What a classifier does after it ships: changes, corrections, and files that are safe to publish.
import { loadModel, Qfam } from "granulearn";
import { expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { FLAT_BAND, flats, randomSource, range } from "../support/generate.js";

function halfPlane(rows: number, seed: number, reversed = false) {
  const random = randomSource(seed);
  return range(rows).map(() => {
    const [a, b] = [random(), random()];
    return { a, b, high: a + b > 1 !== reversed };
  });
}

const MERCHANTS = { bakery: "food", grocer: "food", garage: "car", petrol: "car", cinema: "fun" };

function payments(rows: number, seed: number, merchants: Record<string, string> = MERCHANTS) {
  const random = randomSource(seed);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)] as T;
  return range(rows).map(() => {
    const [merchant, kind] = pick(Object.entries(merchants));
    const town = pick(["Leeds", "York", "Bath", "Hull"]);
    const memo = `Card purchase ${merchant} ${Math.floor(random() * 9000)} ${town}`;
    return { amount: Math.round(random() * 9000) / 100, memo, kind };
  });
}

const reloaded = async (model: Qfam) => (await loadModel(model.save())) as Qfam;

test("a stream follows a reversed rule, and reports it", async () => {
  const model = await Qfam.create();
  expect(model.recent).toEqual({ rows: 0, accuracy: null, logLoss: null, changes: [] });
  model.learn(halfPlane(3000, 1));
  expect(model.recent.accuracy).toBeGreaterThan(0.95);
  model.learn(halfPlane(500, 2, true));
  expect(model.evaluate(halfPlane(500, 3, true)).accuracy).toBeGreaterThan(0.9);
  expect(model.recent.changes).toEqual([expect.closeTo(3000, -1.5)]);
});

test("a correction to one payment holds for that merchant, also after a save", async () => {
  const stream = await Qfam.create();
  stream.learn(payments(500, 1));
  for (const model of [await Qfam.fit(payments(500, 1)), stream]) {
    const [first, ...later] = payments(20, 2, { zooplus: "pets" });
    model.correct(first as object);
    for (const each of [model, await reloaded(model)]) {
      expect(each.evaluate(later).accuracy).toBe(1);
      expect(each.explain(later[0] as object).corrected).toBe(true);
      expect(each.evaluate(payments(200, 3)).accuracy).toBe(1);
    }
    expect(Buffer.from(model.save()).includes("zooplus")).toBe(false);
  }
});

test("a correction needs a label", async () => {
  const model = await Qfam.fit(halfPlane(100, 1));
  expect(await failure(() => model.correct({ a: 1, b: 1 }))).toMatch(/^missing_column/);
  expect(await failure(() => model.correct({ a: 1, b: 1, high: null }))).toMatch(/^invalid_data/);
});

test("a plain save holds no cell of a row, and no box of under three", async () => {
  const random = randomSource(1);
  const rows = halfPlane(400, 1).map((row, i) => ({
    email: `p${i}@example.org`,
    c: random(),
    ...row,
  }));
  const stream = await Qfam.create();
  for (const row of rows) stream.learnOne(row);
  const cellsIn = (file: Uint8Array) =>
    rows.filter(({ email, a, b, c }) =>
      [email, ...[a, b, c].map((cell) => Buffer.from(Float64Array.of(cell).buffer))].some((cell) =>
        Buffer.from(file).includes(cell),
      ),
    ).length;
  for (const model of [await Qfam.fit(rows), stream]) {
    expect(cellsIn(model.save())).toBe(0);
    const boxes = (await reloaded(model)).nodes();
    expect(Math.min(...boxes.map((box) => box.rewards))).toBeGreaterThanOrEqual(3);
  }
  expect(cellsIn(stream.save({ resume: true }))).toBe(rows.length);
});

test("prune's limit holds as the model learns", async () => {
  const model = (await Qfam.fit(flats(600, 1), FLAT_BAND)).prune({ maxNodes: 100 });
  model.learn(flats(2000, 2));
  expect(model.nodeCount).toBeLessThanOrEqual(100);
});

test("the report says what the boxes add, and global: none leaves them on their own", async () => {
  const rows = flats(500, 1);
  const model = await Qfam.fit(rows, FLAT_BAND);
  expect(model.report).toMatchObject({ rows: 500, heldOut: 500 });
  expect(model.report.accuracy).toBeCloseTo(model.evaluate(flats(500, 2)).accuracy, 0.8);
  expect(model.globalStage().curves[0]?.column).toBe("area");
  expect(model.probabilitiesOne(rows[0] as object)).toEqual(model.probabilities(rows)[0]);

  const boxes = await Qfam.fit(rows, { ...FLAT_BAND, global: "none" });
  expect(boxes.report).toMatchObject({ globalWeight: 0, globalLogLoss: null });
  expect(boxes.globalStage().curves).toEqual([]);
  expect(Math.min(...boxes.probabilities(rows).flat())).toBeGreaterThan(0);
});

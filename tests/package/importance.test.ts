import { crossValidate, Iim, Qfam } from "granulearn";
import { expect, test } from "vitest";
import {
  FLAT_PRICE,
  flats,
  mean,
  randomLabels,
  randomSource,
  range,
  risks,
} from "../support/generate.js";

test("sees the column behind a rare class, which accuracy does not", async () => {
  const model = await Qfam.fit(risks(4000, 1, 0.1));
  const rows = risks(8000, 2, 0.1);
  const [first, ...others] = model.importance(rows);
  expect(first?.column).toBe("risk");
  expect(first?.lower).toBeGreaterThan(Math.max(0, ...others.map((other) => other.upper)));
  expect(model.importance(rows, { metric: "accuracy" })[0]?.importance).toBeLessThan(0.005);
});

test("is what a plain shuffle of the whole table costs", async () => {
  const classifier = await Qfam.fit(risks(2000, 1));
  const rows = risks(20_000, 2);
  const moved = rows.map((row, i) => ({ ...row, risk: rows.at(i - 1)?.risk }));
  const lost = classifier.evaluate(moved).logLoss - classifier.evaluate(rows).logLoss;
  expect(Number(classifier.importance(rows)[0]?.importance) / lost).toBeCloseTo(1, 0.5);

  const regressor = await Iim.fit(flats(300, 1), FLAT_PRICE);
  const homes = flats(2000, 2);
  const resized = homes.map((row, i) => ({ ...row, area: homes.at(i - 1)?.area }));
  for (const metric of ["rmse", "mae"] as const) {
    const area = regressor.importance(homes, { metric }).find(({ column }) => column === "area");
    const gained = regressor.evaluate(resized)[metric] - regressor.evaluate(homes)[metric];
    expect(Number(area?.importance) / gained).toBeCloseTo(1, 1);
  }
});

test("on held-out rows, finds nothing in noise that a model has learned by heart", async () => {
  const runs = [];
  for (const seed of range(4)) {
    const options = { preset: "paper", importance: true } as const;
    runs.push(...((await crossValidate(Qfam, randomLabels(300, seed), options)).importance ?? []));
  }
  expect(runs).toHaveLength(20);
  expect(mean(runs.map(({ lower, upper }) => +(lower <= 0 && upper >= 0)))).toBeGreaterThan(0.8);
});

test("screens a wide table, and measures the columns that matter", async () => {
  const random = randomSource(1);
  const x = range(200).map(() => range(600).map(random));
  const data = { x, y: x.map((row) => 3 * Number(row[77]) - 2 * Number(row[500]) + random() / 4) };
  const columns = (await Iim.fit(data)).importance(data);
  expect(columns.slice(0, 2).map(({ column }) => column)).toEqual(["x78", "x501"]);
  expect(columns).toHaveLength(600);
  expect(columns.filter(({ measured }) => measured).length).toBeLessThan(60);
});

test("a text is one column, to importance and to partial dependence", async () => {
  const random = randomSource(1);
  const pick = (words: string) => words.split(" ")[Math.floor(4 * random())];
  const tickets = range(800).map(() => {
    const topic = pick("refund invoice crash freeze");
    const text = `${pick("my our the this")} ${topic} ${pick("is was seems looks")} ${pick("late bad odd wrong")} ${pick("today again now still")}`;
    return { text, wait: random(), team: /refund|invoice/.test(text) ? "billing" : "tech" };
  });
  const model = await Qfam.fit(tickets.slice(0, 400));
  const [first, ...others] = model.importance(tickets.slice(400));
  expect(first?.column).toBe("text");
  expect(first?.lower).toBeGreaterThan(0.5);
  expect(others.map(({ column }) => column)).toEqual(["wait"]);

  const points = model.partialDependence(tickets, "text", { points: 6 });
  expect(points).toHaveLength(6);
  for (const { value, probabilities } of points) {
    expect(Number(probabilities[0]) > 0.5).toBe(/refund|invoice/.test(String(value)));
  }
});

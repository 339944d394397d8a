import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GranulearnError, Iim, loadModel, Qfam, readTable } from "granulearn";
import * as small from "granulearn/predict";
import { expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { failure } from "../support/failure.js";
import { FLAT_BAND, FLAT_PRICE, flats, tickets, toCsv } from "../support/generate.js";

/** Everything that both entries can say about these rows. */
function answers(model: Qfam | Iim | small.Qfam | small.Iim, rows: object[]) {
  return {
    inputs: model.inputs,
    target: model.target,
    batch: model.predict(rows),
    single: rows.map((row) => model.predictOne(row)),
    details:
      "classes" in model
        ? [model.classes, model.probabilities(rows), model.probabilitiesOne(rows[0] ?? {})]
        : [model.intervals(rows), model.intervals(rows, { coverage: 0.5 })],
  };
}

const training = flats(500, 1);
const rows = [
  ...flats(40, 2),
  ...["61.123456789012345678", "6.1e1", "1e-30", " 61.5 ", "", null].map((area) => ({
    ...training[0],
    area,
  })),
  { ...training[1], district: "ＳＯＵＴＨ", view: "cañón", listed: new Date(0) },
];

const streamed = (type: typeof Qfam | typeof Iim, options: object) => async () => {
  const model = await type.create(options);
  model.learn(training);
  return model;
};

test.each<[string, () => Promise<Qfam | Iim>]>([
  ["Qfam", () => Qfam.fit(training, FLAT_BAND)],
  ["Qfam as published", () => Qfam.fit(training, { ...FLAT_BAND, preset: "paper" })],
  ["Qfam from a stream", streamed(Qfam, FLAT_BAND)],
  ["Iim from a stream", streamed(Iim, FLAT_PRICE)],
  ["Iim", () => Iim.fit(training, FLAT_PRICE)],
  ["Iim as published", () => Iim.fit(training, { ...FLAT_PRICE, preset: "paper" })],
])("%s gives bit for bit the main entry's answers", async (_name, make) => {
  const model = await make();
  for (const file of [model.save(), model.save({ resume: true })]) {
    const shipped = await small.loadModel(file);
    expect(shipped).toBeInstanceOf(model instanceof Qfam ? small.Qfam : small.Iim);
    expect(answers(shipped, rows)).toEqual(answers(await loadModel(file), rows));
  }
});

test("models that read text give bit for bit the main entry's answers", async () => {
  const [taught, asked] = [tickets(400, 1), tickets(30, 2)];
  for (const model of [
    await Qfam.fit(taught, { ignore: ["hours"] }),
    await Iim.fit(taught, { target: "hours", ignore: ["team"] }),
  ]) {
    expect(model.inputs).toEqual([{ name: "message", type: "text" }]);
    expect(answers(await small.loadModel(model.save()), asked)).toEqual(answers(model, asked));
  }
});

const fixtures = join(root, "tests", "fixtures");

test.each(readdirSync(fixtures).filter((name) => name.endsWith(".model")))(
  "%s gives the main entry's answers",
  async (name) => {
    const file = readFileSync(join(fixtures, name));
    const kept = JSON.parse(readFileSync(join(fixtures, name.replace(/model$/, "json")), "utf8"));
    expect(answers(await small.loadModel(file), kept.rows)).toEqual(
      answers(await loadModel(file), kept.rows),
    );
  },
);

test("it takes the main entry's tables, and throws errors that either entry knows", async () => {
  const model = await Iim.fit(training, FLAT_PRICE);
  const shipped = await small.loadModel(model.save());
  const table = await readTable(toCsv(flats(20, 3)));
  expect(shipped.predict(table)).toEqual(model.predict(table));

  const error = await small.loadModel(new Uint8Array(40)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(GranulearnError);
  expect(error).toBeInstanceOf(small.GranulearnError);
  expect(new Error("other")).not.toBeInstanceOf(GranulearnError);
  shipped.dispose();
  expect(await failure(() => shipped.predict(table))).toMatch(/^disposed/);
});

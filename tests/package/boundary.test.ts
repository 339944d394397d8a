// What crosses between JavaScript and the core, and what the package needs of its host.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  checkData,
  createPool,
  crossValidate,
  Iim,
  loadModel,
  Qfam,
  readTable,
  tune,
  validate,
} from "granulearn";
import { expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { failure } from "../support/failure.js";
import { FLAT_BAND, FLAT_PRICE, flats, range } from "../support/generate.js";
import { inFreshNode } from "../support/node.js";

const rows = flats(60, 1);
const row = rows[0] as object;
const qfam = await Qfam.fit(rows, FLAT_BAND);
const iim = await Iim.fit(rows, FLAT_PRICE);

/** A method is given rows and then its options, unless it is listed here. */
const LEADING: Record<string, unknown[]> = {
  correct: [row],
  explain: [row],
  globalStage: [],
  growth: [],
  intervalOne: [row],
  learnOne: [row],
  nodes: [],
  partialDependence: [rows, "area"],
  predictOne: [row],
  probabilitiesOne: [row],
  prune: [],
  rules: [],
  save: [],
};

// The declarations leave out what is internal.
const declarations = ["predictor", "model", "qfam", "iim"]
  .map((name) => readFileSync(join(root, "dist", `${name}.d.ts`), "utf8"))
  .join("");
const isPublic = (name: string) => name !== "dispose" && declarations.includes(`  ${name}(`);

function methodsOf(object: object): string[] {
  const type = Object.getPrototypeOf(object);
  if (type === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(type))
    .filter(([name, { value }]) => typeof value === "function" && isPublic(name))
    .map(([name]) => name);
  return [...own, ...methodsOf(type)];
}

const options = { notAnOption: 0.3 } as never;
const calls: [string, () => unknown][] = [
  ...[qfam, iim].flatMap((model) =>
    methodsOf(model).map((name): [string, () => unknown] => [
      `${model.constructor.name}'s ${name}`,
      () => Reflect.get(model, name).call(model, ...(LEADING[name] ?? [rows]), options),
    ]),
  ),
  ["fit", () => Iim.fit(rows, options)],
  ["create", () => Qfam.create(options)],
  ["crossValidate", () => crossValidate(Qfam, rows, options)],
  ["validate", () => validate(qfam, rows, options)],
  ["checkData", () => checkData(Qfam, rows, options)],
  ["tune", () => tune(Qfam, rows, options)],
  ["readTable", () => readTable("a\n1", options)],
  ["loadModel", () => loadModel(iim.save(), options)],
  ["createPool", () => createPool(1, options)],
  [
    "a rule list's predict",
    () => Reflect.get(qfam.rules(), "predict").call(qfam.rules(), rows, options),
  ],
];

test.each(calls)("%s refuses an option that it does not have", async (_name, call) => {
  await expect((async () => call())()).rejects.toMatchObject({
    code: "invalid_option",
    option: "notAnOption",
  });
});

test("the methods above were found", () => {
  expect(methodsOf(iim)).toEqual(expect.arrayContaining(["predict", "learn", "intervals"]));
});

test("a method can be the callback of Array.map", () => {
  const predictOne: (row: object) => number = iim.predictOne.bind(iim);
  expect(rows.map(predictOne)).toEqual(iim.predict(rows));
});

test("text of any length and script comes back as it went in, but for half a pair", async () => {
  const labels = ["plain", "né", "日本🐀", "nul\0inside", "long ".repeat(9).trim(), "a\uD83D"];
  const model = await Qfam.fit(
    { x: range(6).map((i) => [i + 0.5]), y: labels },
    { preset: "paper" },
  );
  expect(model.classes.toSorted()).toEqual([...labels.slice(0, -1), "a\uFFFD"].toSorted());
});

test("options that are not plain data are refused, and a getter's error is its own", async () => {
  const loop: Record<string, unknown> = {};
  loop.again = loop;
  for (const classWeight of [loop, new Map(), 1n]) {
    expect(await failure(() => Qfam.create({ classWeight } as never))).toMatch(/^invalid_option/);
  }
  const throwing = {
    get coverage(): number {
      throw new RangeError("mine");
    },
  };
  expect(() => iim.intervals(rows, throwing)).toThrow("mine");
  expect(iim.intervals(rows)).toHaveLength(rows.length);
});

test("loadModel reads its bytes as they were when it was called", async () => {
  const bytes = iim.save();
  const loading = loadModel(bytes);
  bytes.fill(0);
  expect((await loading).predict(rows)).toEqual(iim.predict(rows));
});

test.each([
  ["DecompressionStream", /^it runs/],
  ["WebAssembly", /^unsupported .*WebAssembly/],
])("on a host without %s", async (name, outcome) => {
  const printed = await inFreshNode(`
    import { Qfam } from "granulearn";
    delete globalThis.${name};
    console.log(await Qfam.create().then(() => "it runs", (e) => e.code + " " + e.message));`);
  expect(printed).toMatch(outcome);
});

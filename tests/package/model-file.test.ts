import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { loadModel, Qfam } from "granulearn";
import { expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { launchChromium } from "../support/browser.js";
import { failure } from "../support/failure.js";
import { circle, flats } from "../support/generate.js";
import { serve } from "../support/serve.js";

const folder = join(root, "tests", "fixtures");
const fixtures = readdirSync(folder)
  .filter((name) => name.endsWith(".model"))
  .map((name) => ({
    name,
    answers: JSON.parse(readFileSync(join(folder, name.replace(".model", ".json")), "utf8")),
  }));

/** Format 1 chose a default classifier's voters by an inexact search, so their answers moved. */
const [moved, exact] = [true, false].map((wanted) =>
  fixtures.filter(({ name }) => /^v1-qfam(-stream)?\./.test(name) === wanted),
) as [typeof fixtures, typeof fixtures];

test.each(moved)("$name gives its classes, explains them and goes on learning", async (fixture) => {
  const { rows, predictions, details } = fixture.answers;
  const model = (await loadModel(readFileSync(join(folder, fixture.name)))) as Qfam;
  expect(model.predict(rows)).toEqual(predictions);
  const before = details.flat();
  model
    .probabilities(rows)
    .flat()
    .forEach((chance, i) => {
      expect(Math.abs(chance - before[i])).toBeLessThan(0.1);
    });
  expect(model.explain(rows[0]).votes.length).toBeGreaterThan(0);
  const published = (await loadModel(model.save())) as Qfam;
  expect(Math.min(...published.nodes().map((node) => node.rewards))).toBeGreaterThanOrEqual(3);
  model.learn(flats(400, 5));
  expect(model.evaluate(flats(200, 6)).accuracy).toBeGreaterThan(0.8);
});

test.each(exact)(
  "$name opens, and gives bit for bit the answers that it gave",
  async ({ name, answers }) => {
    const model = await loadModel(readFileSync(join(folder, name)));
    const { rows } = answers;
    const details = model instanceof Qfam ? model.probabilities(rows) : model.intervals(rows);
    expect({ rows, predictions: model.predict(rows), details, features: model.features }).toEqual(
      answers,
    );
  },
);

test("the saved models give the same answers in a browser", async () => {
  const [site, browser] = [await serve(root), await launchChromium()];
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}package.json`);
    for (const { name, answers } of exact) {
      const found = await page.evaluate(`import("/dist/index.js").then(async ({ loadModel }) => {
        const model = await loadModel(await (await fetch("/tests/fixtures/${name}")).blob());
        const rows = ${JSON.stringify(answers.rows)};
        return [model.predict(rows), model.probabilities?.(rows) ?? model.intervals(rows)];
      })`);
      expect(found).toEqual([answers.predictions, answers.details]);
    }
  } finally {
    await browser.close();
    await site.close();
  }
});

test("a file is laid out as documented, and its version has fixtures", async () => {
  const file = Buffer.from((await Qfam.fit(circle(50, 1))).save());
  expect(file.toString("latin1", 0, 8)).toBe("\x89GRANU\r\n");
  expect(file.readUInt32LE(12)).toBe(file.length - 20);
  expect(file.readUInt32LE(file.length - 4)).toBe(crc32(file.subarray(0, -4)));
  const version = file.readUInt32LE(8);
  expect(fixtures.map(({ name }) => name)).toEqual(
    expect.arrayContaining([`v${version}-qfam.model`, `v${version}-iim.model`]),
  );

  expect(await failure(() => loadModel(file.subarray(0, 100)))).toMatch(
    /^invalid_model.*cut short/,
  );
  expect(await failure(() => loadModel("model.bin" as never))).toMatch(/^invalid_model/);
});

import { csvParse } from "d3-dsv";
import { crossValidate, loadModel, Qfam, readTable } from "granulearn";
import { expect, test } from "vitest";
import { file, fruit } from "./files.js";
import { numberIn, PATIENCE, visits } from "./visit.js";

const visit = visits();
const rows = fruit(400);
const upload = file("fruit.csv", rows);
const fresh = fruit(60, 0.9);

test("a file of classes goes from one press to a model that can be read", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.see("400 rows, 5 columns");
  expect(await user.field("Type of crate").inputValue()).toBe("category");
  await user.see(/2 values: (wood, card|card, wood)/);
  expect(await page.getByRole("button", { name: /train/i }).count()).toBe(1);

  const headline = await user.train();
  const expected = await crossValidate(Qfam, await readTable(upload.buffer));
  const accuracy = numberIn(headline, /accuracy of ([\d.]+)%/);
  expect(accuracy).toBeGreaterThan(90);
  expect(accuracy).toBeCloseTo(100 * expected.metrics.accuracy.mean, 0);
  expect(headline).toContain("95% interval");
  const matrix = await user.table("Confusion matrix");
  expect(matrix.map(([label]) => label)).toEqual(expected.classes);
  expect(matrix.map((row) => row.slice(1).map(Number))).toEqual(expected.confusion);
  expect(await (await user.plot("ROC curves")).locator("[aria-label=line] path").count()).toBe(4);

  await page.getByTitle(/of melon predicted as melon/).click();
  const melons = await user.table("of melon predicted as melon");
  for (const [number, predicted, actual, width] of melons) {
    expect([predicted, actual]).toEqual(["melon", "melon"]);
    expect(Number(width)).toBe(rows[numberIn(number) - 1]?.width);
  }
  await user.press(/^Explain row/);
  expect(await page.getByRole("dialog").getByRole("status").innerText()).toContain("melon");
  await user.press("Close");

  await user.tab("Rules");
  const rules = await user.table("Rules");
  expect(new Set(rules.map((rule) => rule[2]))).toEqual(new Set(["plum", "apple", "melon"]));
  expect(rules[0]?.[1]).toMatch(/width|weight/);
  expect(rules.reduce((sum, rule) => sum + numberIn(rule[3]), 0)).toBe(100);
  await user.see("Counted on 100 rows that were held out");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.press("Copy as SQL");
  await user.see("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /CASE\s+WHEN.*"width".*END/s,
  );

  await user.tab("What matters");
  await page.getByRole("img", { name: /important: (width, weight|weight, width),/ }).waitFor();
  await user.plot("Partial dependence");

  await user.tab("Decision map");
  const map = await user.plot("Decision map");
  expect(await map.locator(".points > *").count()).toBe(400);
  expect(await map.locator(".boxes rect").count()).toBeGreaterThan(2);
  await user.plot("Growth of the boxes");
  await user.clickOn(map.locator(".points > *").first());
  await page.getByRole("dialog", { name: /^Row \d+$/ }).waitFor();
  await user.press("Try changing its values");
  await user.see(/Starting from: Row \d+/);
});

test("a classifier answers what-ifs, scores a file, learns more and is saved", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.train();
  await user.tab("Use");
  const verdict = () =>
    page.getByRole("region", { name: "Prediction" }).getByRole("status").innerText();
  await user.field("width").fill("1");
  await expect.poll(verdict, PATIENCE).toContain("plum");
  await user.field("width").fill("9");
  await user.field("weight").fill("280");
  await expect.poll(verdict, PATIENCE).toContain("melon");

  const unlabelled = fresh.map(({ fruit: _, ...inputs }, i) => ({ id: `00${i}`, ...inputs }));
  const scored = csvParse(await user.score(file("new.csv", unlabelled)));
  const saved = await user.download("Save the model");
  const model = await loadModel(saved.buffer);
  expect(scored.columns).toEqual([
    ...Object.keys(unlabelled[0] ?? {}),
    "predicted fruit",
    "confidence",
    "guessing",
    "reason 1",
    "reason 2",
    "reason 3",
  ]);
  expect(scored.map((row) => row["predicted fruit"])).toEqual(model.predict(fresh));
  expect(scored.map((row) => row.id)).toEqual(unlabelled.map(({ id }) => id));

  const pumpkins = fresh.map((row) => ({ ...row, weight: row.weight + 900, fruit: "pumpkin" }));
  await page.getByLabel("Choose rows to teach").setInputFiles(file("pumpkins.csv", pumpkins));
  await user.see("Learned 60 rows of pumpkins.csv");
  await user.field("weight").fill("1050");
  await expect.poll(verdict, PATIENCE).toContain("pumpkin");

  await user.press("Forget everything");
  await user.see("From a table to a model");
  await user.choose(saved);
  await user.tab("Understand");
  await page.getByLabel("Choose a test file").setInputFiles(file("test.csv", fresh));
  await user.see("Measured on 60 unseen rows");
});

test("options, a test file and tuning make runs that stand beside the baseline", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.field("Use weight").uncheck();
  expect(numberIn(await user.train(), /accuracy of ([\d.]+)%/)).toBeLessThan(80);
  await user.tab("Data");
  await user.field("Use weight").check();

  await user.unfold("Options");
  await user.field("Box tightness (ρ)").fill("7");
  await user.press("Train");
  expect(await page.getByRole("alert").innerText()).toContain("vigilance");
  await user.field("Box tightness (ρ)").fill("0.8");
  await user.field("Method").selectOption("As published (paper)");
  await user.unfold("Testing");
  await user.field("Test by").selectOption("A separate file");
  await page.getByLabel("Choose the test file").setInputFiles(file("test.csv", fresh));
  await user.see("Testing on test.csv");
  await user.train(2);
  await user.see("Measured on 60 unseen rows");
  await user.tab("Use");
  await user.see("keep the file as private as they are");

  await user.press("Reset the options");
  await user.field("Test by").selectOption("Cross-validation");
  await page.getByLabel("Tune the options").check();
  await user.train(3);
  expect((await user.table("Tuning trials")).length).toBeGreaterThan(1);

  await user.tab("Runs");
  const lines = async (label: string) => (await user.table(label)).map((cells) => cells.join(" "));
  // Tuning is scored on the same folds as the run before it, so the two share a table.
  expect(await lines("5-fold cross-validation: 400 rows")).toEqual([
    expect.stringContaining("without weight"),
    expect.stringMatching(/tuned: (no change won|\w+ [\w.]+)/),
    expect.stringContaining("Always the most common class"),
  ]);
  expect((await lines("Test file test.csv: 60 rows"))[0]).toContain("vigilance 0.8");
  await page.getByRole("radio", { name: "Run 1" }).check();
  await user.tab("Use");
  await user.see('ignore: ["weight"]');
});

test("a column that was left out can be insisted on, and rows can be tested in groups", async () => {
  const day = (i: number) => new Date(Date.UTC(2024, 0, 1 + ((i * 37) % 300)));
  const logged = fruit(150).map((row, i) => ({
    id: i + 1,
    farm: `f${i % 6}`,
    picked: day(i),
    ...row,
  }));
  const user = await visit();
  await user.open(file("logged.csv", logged));
  expect(await user.field("Use id").isChecked()).toBe(false);
  await user.see(/^It looks like (an id|row numbers)/);
  await user.train();
  await user.see(/"id" was left out/);
  await user.tab("Data");
  await user.field("Use id").check();
  await user.unfold("Testing");
  await user.field("The rows are").selectOption("In groups, such as patients");
  await user.field("Column that names the group").selectOption("farm");
  await user.train(2);
  await user.see("grouped by farm");

  await user.tab("Decision map");
  await user.field("Across").selectOption("picked");
  await user.field("Up").selectOption("crate");
  await user.page.getByRole("img", { name: "over picked and crate" }).waitFor();
  await user.tab("Use");
  await user.see("The boxes that voted most");
  expect([await user.field("id").count(), await user.field("farm").count()]).toEqual([1, 0]);
});

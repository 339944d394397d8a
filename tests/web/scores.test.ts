// Every figure belongs to the rows that it says it was measured on.
import { csvParse } from "d3-dsv";
import { crossValidate, Iim, Qfam, readTable } from "granulearn";
import { expect, test } from "vitest";
import { claims, file, fruit, noise, sales, workbook } from "./files.js";
import { numberIn, PATIENCE, visits } from "./visit.js";

const visit = visits();

test("a rare class leads with its own figure, and a threshold or two costs decide who is flagged", async () => {
  const user = await visit();
  const { page } = user;
  const upload = file("claims.csv", claims(600));
  await user.open(upload);
  expect(await user.train()).toContain(
    "rare rows whose verdict is fraud with an average precision",
  );
  const { predictions, classes } = await crossValidate(Qfam, await readTable(upload.buffer));
  const shown = async () =>
    (await page.locator(".figures strong").allInnerTexts()).map((text) => numberIn(text));
  function figuresAt(threshold: number) {
    const flagged = predictions.filter(
      ({ probabilities }) => (probabilities[classes.indexOf("fraud")] ?? 0) >= threshold,
    );
    const [found, all] = [flagged, predictions].map(
      (rows) => rows.filter(({ actual }) => actual === "fraud").length,
    ) as [number, number];
    const shares = [found / flagged.length, found / all].map((share) =>
      expect.closeTo(100 * share, 0),
    );
    return {
      figures: [flagged.length, ...shares],
      cost: flagged.length - found + 9 * (all - found),
    };
  }

  await user.tab("Decide");
  await user.field("Threshold").fill("0.3");
  await expect.poll(shown, PATIENCE).toEqual(figuresAt(0.3).figures);
  await user.settled();
  expect(numberIn((await user.table("Flagged rows"))[0]?.[1])).toBeGreaterThanOrEqual(30);
  await page.getByRole("radio", { name: "What mistakes cost" }).check();
  await user.field("Cost of a miss").fill("9");
  await expect.poll(shown, PATIENCE).toEqual([...figuresAt(0.1).figures, figuresAt(0.1).cost]);

  const scored = csvParse(await user.score(file("new.csv", claims(200, 0.8))));
  const chance = (row: (typeof scored)[number]) => Number(row["chance of fraud"]);
  expect(scored.some((row) => chance(row) > 0.1 && chance(row) < 0.5)).toBe(true);
  for (const row of scored)
    expect(row["predicted verdict"]).toBe(chance(row) >= 0.1 ? "fraud" : "honest");
});

test("a time series is tested in time order and drawn with its band, unless the user says otherwise", async () => {
  const user = await visit();
  const upload = file("sales.csv", sales(400));
  await user.open(upload);
  await user.see("These rows are a time series");
  const headline = await user.train();
  const { metrics, rows } = await crossValidate(Iim, await readTable(upload.buffer), {
    orderBy: "day",
  });
  expect(headline).toContain("On later rows");
  expect(numberIn(headline, /RMSE of ([\d.]+)/)).toBeCloseTo(metrics.rmse.mean, 1);
  expect(await (await user.plot("Over time")).locator(".band path").count()).toBe(1);
  await user.see(`of ${rows} rows in time`);

  await user.unfold("Testing");
  await user.field("The rows are").selectOption("Independent");
  expect(await user.train(2)).not.toContain("later");
  expect(await user.page.getByRole("region", { name: "Result" }).innerText()).toMatch(
    /Take care.*time/s,
  );
});

test("a leak and repeated rows are said beside the score", async () => {
  const rows = fruit(150).map((row) => ({ code: row.fruit.toUpperCase(), ...row }));
  const user = await visit();
  await user.open(file("leaky.csv", [...rows, ...rows.slice(0, 60)]));
  await user.train();
  const warnings = user.page.getByRole("region", { name: "Result" }).getByRole("listitem");
  expect(await warnings.allInnerTexts()).toEqual(
    expect.arrayContaining([expect.stringContaining('"code"'), expect.stringContaining("60")]),
  );
});

test("training rows are refused as test rows, and the other sheet is offered", async () => {
  const user = await visit();
  const { page } = user;
  const book = await workbook("both.xlsx", { Train: fruit(120), Test: fruit(40, 0.8) });
  await user.open(file("fruit.csv", fruit(120)));
  await user.unfold("Testing");
  await user.field("Test by").selectOption("A separate file");
  const testFile = page.getByLabel("Choose the test file");
  await testFile.setInputFiles(file("renamed.csv", fruit(120)));
  await user.see("The model learns from these very rows");
  await testFile.setInputFiles(file("some.csv", fruit(120).reverse().slice(20)));
  await user.see("Testing on some.csv");
  await user.press("Train");
  await user.see("Choose a test file of rows that the model has not seen");

  await user.open(book);
  await user.field("Test by").selectOption("A separate file");
  const sheets = user.field("Sheet of both.xlsx");
  expect(await sheets.locator("option").allInnerTexts()).toEqual(["Choose a sheet", "Test"]);
  await sheets.selectOption("Test");
  await user.see("Testing on both.xlsx (Test)");
  await user.train();
  await user.see("Measured on 40 unseen rows");
});

test("on noise no column matters and no rule is right, and every page has one scale", async () => {
  const user = await visit();
  await user.open(file("noise.csv", noise(400, 18)));
  await user.train();
  await user.tab("What matters");
  const plot = await user.plot("Column importance");
  const domain = () =>
    plot.evaluate(
      (svg) => (svg as unknown as { scale(x: string): { domain: number[] } }).scale("x").domain,
    );
  const first = await domain();
  expect(first[1]).toBeGreaterThan(0.15);
  expect(await plot.locator(".bars rect").count()).toBeLessThan(3);
  await user.see("400 rows that were held out of training");
  await user.press("Next columns");
  await expect
    .poll(() => plot.locator("[aria-label='y-axis tick label'] text").count(), PATIENCE)
    .toBe(3);
  expect(await domain()).toEqual(first);

  await user.tab("Rules");
  const rules = (await user.table("Rules")).map((rule) => ({
    rows: numberIn(rule[3]),
    right: numberIn(rule[4]) || 0,
  }));
  const sum = (of: (rule: (typeof rules)[number]) => number) =>
    rules.reduce((all, rule) => all + of(rule), 0);
  expect(sum(({ rows, right }) => rows * right) / sum(({ rows }) => rows)).toBeLessThan(62);
});

test("a narrow target keeps its digits, and long names stay apart", async () => {
  const asked = (what: string) =>
    `How satisfied were you with the ${what} of your order today (1-10)`;
  const rows = fruit(150).map((row) => ({
    [asked("price")]: row.width,
    [asked("speed")]: row.weight,
    pressure: Number((1013 + row.width / 20).toFixed(3)),
    outcome: `Customer complaint - ${row.fruit} - resolved`,
  }));
  const user = await visit();
  const ticks = async (title: string, axis: string) =>
    (await user.plot(title))
      .locator(`[aria-label='${axis}-axis tick label'] text`)
      .allTextContents();
  const distinct = (texts: unknown[]) => new Set(texts).size;
  await user.open(file("survey.csv", rows));
  await user.field("Use pressure").uncheck();
  await user.train();
  for (const table of ["Confusion matrix", "Scores by class"]) {
    expect(distinct((await user.table(table)).map(([name]) => name))).toBe(3);
  }
  await user.tab("What matters");
  expect(distinct(await ticks("Column importance", "y"))).toBe(2);

  await user.field("Column to predict (target)").selectOption("pressure");
  await user.train(2);
  expect(distinct(await ticks("Actual against predicted", "x"))).toBeGreaterThan(2);
  await user.tab("Use");
  await user.page
    .getByRole("region", { name: "Prediction" })
    .getByText(/^1,013\.\d\d/)
    .first()
    .waitFor();
});

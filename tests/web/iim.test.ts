import { csvParse } from "d3-dsv";
import { crossValidate, Iim, readTable } from "granulearn";
import { expect, test } from "vitest";
import { file, flats, trueRent } from "./files.js";
import { numberIn, PATIENCE, visits } from "./visit.js";

const visit = visits();
const upload = file("flats.csv", flats(300));

test("a file of numbers goes from one press to a model that can be read and used", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  const rmse = numberIn(await user.train(), /RMSE of ([\d.]+)/);
  const expected = await crossValidate(Iim, await readTable(upload.buffer));
  expect(rmse).toBeCloseTo(expected.metrics.rmse.mean, 1);
  expect(rmse).toBeLessThan(30);

  // Each dot must sit where the package's held-out prediction puts it.
  const plot = await user.plot("Actual against predicted");
  const dots = plot.locator(".points circle");
  const drawn = await plot.evaluate((svg) => {
    type Scaled = { scale(axis: string): { invert(pixel: number): number } };
    const value = (dot: Element, axis: string) =>
      (svg as unknown as Scaled).scale(axis).invert(Number(dot.getAttribute(`c${axis}`)));
    return [...svg.querySelectorAll(".points circle")].map((dot) => [
      value(dot, "x"),
      value(dot, "y"),
    ]);
  });
  expect(drawn).toEqual(
    expected.predictions.map(({ predicted, actual }) => [
      expect.closeTo(predicted),
      expect.closeTo(actual),
    ]),
  );
  await user.plot("Residuals before and after");
  await user.clickOn(dots.first());
  await page
    .getByRole("dialog")
    .getByRole("img", { name: /^Why\. area is/ })
    .waitFor();
  await page.keyboard.press("Escape");

  const svg = (await user.download("Save SVG: Actual against predicted")).buffer.toString();
  expect(svg).toContain("Predicted rent");
  expect(svg).not.toContain("var(--");
  const png = await user.download("Save PNG: Actual against predicted");
  expect(png.buffer.toString("latin1", 1, 4)).toBe("PNG");

  await user.tab("Rules");
  expect(await page.locator(".formula").innerText()).toContain("area");
  expect((await user.table("Local rules")).length).toBeGreaterThan(1);
  await user.tab("What matters");
  await page.getByRole("img", { name: "important: area, floor, door" }).waitFor();
  await user.plot("Partial dependence");
  await user.tab("Local corrections");
  await user.plot("Contexts over the errors");
  const centres = (await user.plot("Where the rules sit")).locator(".centres > *");
  expect(await centres.count()).toBeGreaterThan(1);

  await user.tab("Use");
  await user.field("area").fill("60");
  await user.field("floor").fill("2");
  const verdict = page.getByRole("region", { name: "Prediction" }).getByRole("status");
  await expect
    .poll(async () => Math.abs(numberIn(await verdict.innerText()) - trueRent(60, 2)), PATIENCE)
    .toBeLessThan(30);

  const scored = csvParse(await user.score(file("new.csv", flats(100, 0.8))));
  const covered = scored.filter(
    (row) =>
      Number(row["lower 90%"]) <= Number(row.rent) && Number(row.rent) <= Number(row["upper 90%"]),
  );
  expect(scored).toHaveLength(100);
  expect(covered.length).toBeGreaterThan(75);
});

test("the choice of model can be overruled, and a bad choice says what to do", async () => {
  const user = await visit();
  await user.open(upload);
  await user.page.getByRole("radio", { name: "A class" }).check();
  await user.press("Train");
  expect(await user.page.getByRole("alert").innerText()).toMatch(/change what “The answer is”/);
  expect(await user.page.getByRole("alert").innerText()).not.toMatch(/iim/i);

  await user.field("Column to predict (target)").selectOption("floor");
  await user.page.getByRole("radio", { name: "A number" }).check();
  await user.unfold("Testing");
  await user.field("Test by").selectOption("Holding rows out");
  expect(await user.train()).toContain("RMSE");
  await user.see("75 held-out rows");
});

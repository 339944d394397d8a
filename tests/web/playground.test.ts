import { expect, test } from "vitest";
import { numberIn, PATIENCE, visits } from "./visit.js";

const visit = visits();

test("rated boxes withstand wrong labels, and the sliders and clicks take effect", async () => {
  const user = await visit();
  const { page } = user;
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  const plot = await user.plot("Rated boxes");
  const boxes = () => plot.locator(".boxes rect").count();
  const accuracies = async () =>
    (await page.locator(".verdict").allInnerTexts()).map((text) => numberIn(text));
  const lead = async () => accuracies().then(([fam = 0, qfam = 0]) => qfam - fam);
  expect(await lead()).toBeGreaterThan(4);
  await user.field("Match against rating (lambda, λ)").fill("1");
  await expect.poll(lead, PATIENCE).toBe(0);

  const noisy = await boxes();
  await user.field("Wrong labels (noise)").fill("0");
  await expect.poll(boxes, PATIENCE).toBeLessThan(noisy);
  const tight = await boxes();
  await user.field("Box tightness (vigilance, ρ)").fill("0.5");
  await expect.poll(boxes, PATIENCE).toBeLessThan(tight);

  // The middle of the circle is orange, so a blue point there needs a box of its own.
  const before = await boxes();
  await page.getByRole("radio", { name: "blue" }).check();
  await user.clickOn(plot);
  await expect.poll(boxes, PATIENCE).toBe(before + 1);

  await user.field("Box tightness (vigilance, ρ)").fill("0.9");
  await user.field("Rows so far").fill("0");
  await expect.poll(boxes, PATIENCE).toBeLessThan(6);
  await user.press("Play");
  await expect.poll(boxes, PATIENCE).toBeGreaterThan(10);
});

test("on a curve, more local rules follow it more closely", async () => {
  const user = await visit();
  const { page } = user;
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await user.tab("Numbers");
  const curve = await user.plot("A formula, then corrections");
  const centres = (await user.plot("Local corrections")).locator(".centres > *");
  const rmse = async () =>
    numberIn(await page.getByText("RMSE on these").innerText(), /points: ([\d.]+\d)/);
  expect(await centres.count()).toBe(12);
  const close = await rmse();

  await user.field("Error ranges (contexts, p)").fill("2");
  await user.field("Rules per range (clusters, c)").fill("1");
  await expect.poll(() => centres.count(), PATIENCE).toBe(2);
  expect(await rmse()).toBeGreaterThan(close);
  await user.clickOn(curve);
  await expect.poll(() => curve.locator(".points circle").count(), PATIENCE).toBe(201);
});

test("no click is lost while the rows are playing", async () => {
  const user = await visit();
  const { page } = user;
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  const plot = await user.plot("Rated boxes");
  const { x = 0, y = 0 } = (await plot.boundingBox()) ?? {};
  await user.press("Play");
  for (let click = 0; click < 5; click++) {
    await page.mouse.move(x + 40 + 30 * click, y + 60);
    await page.mouse.down();
    // The chart that was pressed is gone by the time of the release.
    const pressed = await plot.elementHandle();
    await page.waitForFunction((svg) => !svg?.isConnected, pressed);
    await page.mouse.up();
  }
  await user.see("Remove my points (5)");
});

test("when the rule drifts, the model that forgets follows it", async () => {
  const user = await visit();
  const { page } = user;
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await user.tab("A rule that drifts");
  await user.field("Rows so far").fill("29");
  await page.getByRole("img", { name: "After 3,000 rows" }).waitFor();
  const verdicts = await page.locator(".verdict").filter({ visible: true }).allInnerTexts();
  const [steady = 0, adapting = 0] = verdicts.map((text) => numberIn(text));
  expect(adapting).toBeGreaterThan(Math.max(80, steady + 15));
});

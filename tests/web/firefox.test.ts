import { csvFormat } from "d3-dsv";
import { expect, onTestFinished, test } from "vitest";
import { launchFirefox } from "../support/browser.js";
import { flats, fruit } from "./files.js";
import { PATIENCE, servePage } from "./visit.js";

test("Firefox trains both models and draws their results", async () => {
  const site = await servePage();
  onTestFinished(() => site.close());
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE.timeout);
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(site.url);
  const texts = (selector: string) =>
    page.$$eval(selector, (all) => all.map((node) => node.textContent));

  async function train(name: string, rows: object[], drawn: string) {
    await page.$eval(
      "input[type=file]",
      (input, name, csv) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([csv], name));
        input.files = transfer.files;
        input.dispatchEvent(new Event("change"));
      },
      name,
      csvFormat(rows),
    );
    await expect.poll(() => texts("h2"), PATIENCE).toContain(name);
    await page.click("button.primary[type=submit]");
    await expect.poll(async () => (await texts(drawn)).length, PATIENCE).toBeGreaterThan(2);
    return (await texts(".headline")).join();
  }

  expect(await train("fruit.csv", fruit(200), ".confusion button")).toMatch(/accuracy of 9\d/);
  expect(await train("flats.csv", flats(100), ".points circle")).toContain("RMSE");
  expect(faults).toEqual([]);
});

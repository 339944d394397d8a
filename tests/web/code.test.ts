// The code that the page offers runs as it is, beside the files that the page saves for it.
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { claims, file, flats, fruit, workbook } from "./files.js";
import { numberIn, visits } from "./visit.js";

const visit = visits();

test("for a sample, it gives the page's score", async () => {
  const user = await visit();
  await user.press(/^Penguins/);
  const shown = numberIn(await user.train(), /accuracy of ([\d.]+)/);
  const [metrics] = await user.runCode();
  expect(100 * metrics.accuracy.mean).toBeCloseTo(shown, 1);
});

test("for a tuned run on a sheet, it gives the page's score", async () => {
  const user = await visit();
  await user.open(await workbook("cities.xlsx", { Oslo: flats(90), Bergen: flats(60, 0.7) }));
  await user.field("Sheet").selectOption("Bergen");
  await user.unfold("Options");
  await user.page.getByLabel("Tune the options").check();
  const shown = numberIn(await user.train(), /RMSE of ([\d.]+)/);
  const [metrics] = await user.runCode();
  expect(metrics.rmse.mean).toBeCloseTo(shown, 1);
});

test("for a windows-1252 file that was taught and fixed, it gives the page's answers", async () => {
  const western = (rows: object[]) =>
    file(
      "Obst.csv",
      Buffer.from(file("", rows).buffer.toString().replace("width", "Größe"), "latin1"),
    );
  const user = await visit();
  await user.choose(western(fruit(100)));
  await user.field("Encoding").selectOption("Western (windows-1252)");
  await user.see("100 rows");
  await user.train();
  await user.tab("Use");
  const pumpkins = fruit(20, 0.9).map((row) => ({
    ...row,
    weight: row.weight + 900,
    fruit: "pumpkin",
  }));
  await user.page.getByLabel("Choose rows to teach").setInputFiles(western(pumpkins));
  await user.see("Learned 20 rows");
  await user.score(western([...pumpkins.slice(0, 5), ...fruit(30, 0.3)]));
  await user.field("Answer for row 6").selectOption("pumpkin");
  await user.see("You fixed 1 answer");
  const scored = csvParse((await user.download("Download the predictions")).buffer.toString());
  expect(await user.runCode()).toEqual([scored.map((row) => row["predicted fruit"])]);
  await user.press("Keep the fixes as a new run");
  await user.see("with 1 answer fixed");
  expect(await user.runCode()).toEqual([scored.map((row) => row["predicted fruit"])]);
});

test("for an opened model with a threshold, it gives the page's answers", async () => {
  const user = await visit();
  await user.open(file("claims.csv", claims(300)));
  await user.train();
  await user.tab("Use");
  await user.choose(await user.download("Save the model"));
  await user.see("Opened from a file");
  await user.tab("Understand");
  await user.page
    .getByLabel("Choose a test file")
    .setInputFiles(file("test.csv", claims(100, 0.6)));
  await user.tab("Decide");
  await user.field("Threshold").fill("0.15");
  const scored = csvParse(await user.score(file("new.csv", claims(50, 0.8))));
  const [, answers] = await user.runCode();
  expect(answers).toEqual(scored.map((row) => row["predicted verdict"]));
});

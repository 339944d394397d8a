// A scored file is the user's own, with each answer beside the row that it belongs to.
import { csvFormat, csvParse, csvParseRows, dsvFormat } from "d3-dsv";
import { expect, test } from "vitest";
import { file, flats, fruit, trueRent, workbook } from "./files.js";
import { numberIn, PATIENCE, visits } from "./visit.js";

const visit = visits();
const upload = file("fruit.csv", fruit(300));
const HEADER = "id,width,weight,shelf,crate";
const CLEAR = ["a,1,100,2,wood", "b,8,50,2,card", "c,8,280,2,wood"];

test("lines that are not rows keep their place, and rows that are guesses say so", async () => {
  const user = await visit();
  await user.open(upload);
  await user.train();
  const answers = async (name: string, lines: string[]) =>
    csvParseRows(await user.score(file(name, lines.join("\n")))).map((cells) => [
      cells[0],
      cells[5] ?? "",
    ]);
  const right = [
    ["a", "plum"],
    ["b", "apple"],
    ["c", "melon"],
  ];
  expect(await answers("units.csv", [HEADER, "-,cm,g,m,-", ...CLEAR])).toEqual([
    ["id", "predicted fruit"],
    ["-", ""],
    ...right,
  ]);
  expect(await answers("title.csv", ["Picked on Monday", HEADER, ...CLEAR])).toEqual([
    ["Picked on Monday", ""],
    ["id", "predicted fruit"],
    ...right,
  ]);

  const odd = [HEADER, "empty,NA,NA,NA,NA", ...CLEAR, "milligrams,8,280000,2,wood"];
  const scored = csvParse(await user.score(file("odd.csv", odd.join("\n"))));
  expect(scored.slice(1, 4).map((row) => [row.id, row["predicted fruit"]])).toEqual(right);
  expect(scored.filter((row) => row.guessing).map((row) => row.id)).toEqual([
    "empty",
    "milligrams",
  ]);
  expect(scored[1]?.["reason 1"]).toMatch(/^width: 1 \(\+\d+ points\)$/);
  await user.see("For 2 rows the model is only guessing");
  await user.field("Show").selectOption("Guesses (2)");
  await expect
    .poll(async () => (await user.table("Scored rows")).map(([row]) => numberIn(row)), PATIENCE)
    .toEqual([1, 5]);
});

test("a file comes back in its own dialect, and its encoding is asked for once", async () => {
  const semicolons = dsvFormat(";");
  const western = (name: string, rows: ReturnType<typeof flats>) => {
    const text = semicolons.format(rows).replaceAll(".", ",").replace("area", "Fläche");
    return file(name, Buffer.from(text, "latin1"));
  };
  const user = await visit();
  await user.choose(western("Miete.csv", flats(200)));
  await user.field("Encoding").selectOption("Western (windows-1252)");
  await user.see("200 rows");
  await user.train();
  const fresh = flats(20, 0.6);
  const text = await user.score(western("neu.csv", fresh));
  expect(text).not.toMatch(/\d\.\d/);
  for (const [i, row] of semicolons.parse(text).entries()) {
    const { area = 0, floor = 0 } = fresh[i] ?? {};
    const number = (name: string) => Number(row[name]?.replace(",", "."));
    expect(number("Fläche")).toBe(area);
    expect(Math.abs(number("predicted rent") - trueRent(area, floor))).toBeLessThan(120);
    expect(number("lower 90%")).toBeLessThan(number("upper 90%"));
  }
});

test("only what a spreadsheet would run is guarded, and the page says so", async () => {
  const LABELS: Record<string, string> = { plum: "-ve", apple: "+ve", melon: "-$12.50" };
  const rows = fruit(90).map((row) => ({ ...row, fruit: LABELS[row.fruit] }));
  const user = await visit();
  await user.open(file("signed.csv", rows));
  await user.train();
  const noted = rows.map((row, i) => ({ note: i < 2 ? "=1+1" : "+44 20", ...row }));
  const scored = csvParse(await user.score(file("noted.csv", noted)));
  expect(new Set(scored.map((row) => row["predicted fruit"]))).toEqual(
    new Set(Object.values(LABELS)),
  );
  expect(new Set(scored.map((row) => row.note))).toEqual(new Set(["'=1+1", "+44 20"]));
  await user.see("A spreadsheet would run 2 cells as formulas");
});

test("fixing one answer changes the rows like it, in the download and after a reload", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.train();
  const alike = [HEADER, "a,8,280,2,wood", "b,8.02,280.5,2,wood", "c,1,100,2,wood"].join("\n");
  const predicted = (text: string) => csvParse(text).map((row) => row["predicted fruit"]);
  expect(predicted(await user.score(file("alike.csv", alike)))).toEqual(["melon", "melon", "plum"]);
  await user.field("Answer for row 1").selectOption("apple");
  await user.see("You fixed 1 answer, and 1 other row changed too");
  await page.reload();
  await user.see("You fixed 1 answer");
  const downloaded = async () =>
    predicted((await user.download("Download the predictions")).buffer.toString());
  expect(await downloaded()).toEqual(["apple", "apple", "plum"]);
  await user.press("Keep the fixes as a new run");
  await user.see("Run 1, with 1 answer fixed");
  expect(await downloaded()).toEqual(["apple", "apple", "plum"]);
});

test("teaching asks for the sheet, says what it learned, and brings every view up to date", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.train();
  await user.tab("Use");
  const teach = page.getByLabel("Choose rows to teach");
  await teach.setInputFiles(
    file("blank.csv", csvFormat(fruit(5).map((row) => ({ ...row, fruit: "" })))),
  );
  await user.see("No row has a value for fruit");

  const pumpkins = fruit(40, 0.9).map((row, i) => ({
    ...row,
    weight: row.weight + 900,
    fruit: i < 3 ? null : "pumpkin",
  }));
  await teach.setInputFiles(await workbook("more.xlsx", { Old: fruit(200), New: pumpkins }));
  await user.field("Sheet of more.xlsx").selectOption("New");
  await user.see(
    "Learned 37 rows of more.xlsx (New). Skipped 3 rows with no fruit. 1 new class: pumpkin.",
  );
  expect(Number(await user.field("Slide weight").getAttribute("max"))).toBeGreaterThan(1100);
  await user.tab("Understand");
  expect((await user.table("Rules")).map((rule) => rule[2])).toContain("pumpkin");
});

test("What if starts with a gap in a column that most rows leave empty", async () => {
  const user = await visit();
  const rows = flats(200).map((row, i) => ({ garden: i % 10 === 0 ? 20 + i : null, ...row }));
  await user.open(file("gardens.csv", rows));
  await user.train();
  await user.tab("Use");
  expect(await user.field("garden").inputValue()).toBe("");
  expect(await user.field("area").inputValue()).not.toBe("");
});

test("a model of numbers can be taught too", async () => {
  const user = await visit();
  await user.open(file("flats.csv", flats(200)));
  await user.train();
  await user.tab("Use");
  const verdict = user.page.getByRole("region", { name: "Prediction" }).getByRole("status");
  const before = numberIn(await verdict.innerText());
  const dearer = flats(600, 0.5).map((row) => ({ ...row, rent: row.rent + 400 }));
  await user.page.getByLabel("Choose rows to teach").setInputFiles(file("dearer.csv", dearer));
  await user.see("Learned 600 rows of dearer.csv");
  expect(numberIn(await verdict.innerText())).toBeGreaterThan(before + 200);
});

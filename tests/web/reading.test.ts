import { csvFormat } from "d3-dsv";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { file, fruit } from "./files.js";
import { PATIENCE, visits } from "./visit.js";

const visit = visits();

test("every sample trains in two presses, and shows its credit", async () => {
  const user = await visit();
  await user.press(/^Penguins/);
  await user.see("Palmer Station");
  expect(await user.train()).toContain("predicts Species with an accuracy");
  await user.unfold("Samples");
  const others = [
    ["Seattle weather", "seattle-weather.csv", "predicts weather with an accuracy"],
    ["Cars", "cars.csv", "misses Miles_per_Gallon by an RMSE"],
    ["Wind turbine", "wind-turbine.csv", "misses Power (kW) by an RMSE"],
    ["Support messages", "support-messages.csv", /predicts Team with an accuracy of [89]\d/],
    ["Bakery", "bakery.csv", "later rows it had not seen, the model typically misses Loaves sold"],
  ] as const;
  for (const [i, [title, name, claim]] of others.entries()) {
    await user.press(title);
    await user.page.getByRole("heading", { name }).waitFor();
    expect(await user.train(i + 2)).toMatch(claim);
  }
});

test("a workbook opens at its largest sheet, with its dates", async () => {
  const day = (i: number) => ({ value: new Date(Date.UTC(2024, 0, 1 + i)), format: "dd/mm/yyyy" });
  const rows = fruit(6000).map((row, i) => [day(i), ...Object.values(row)]);
  const workbook = writeWorkbook([
    {
      sheet: "Cover",
      data: [
        ["author", "version"],
        ["us", 1],
        ["them", 2],
      ],
    },
    { sheet: "Fruit", data: [["picked", "width", "weight", "shelf", "crate", "fruit"], ...rows] },
  ]);
  const user = await visit();
  await user.open(file("fruit.xlsx", await workbook.toBuffer()));
  await user.see("6,000 rows, 6 columns");
  expect(await user.field("Type of picked").inputValue()).toBe("date");
  expect((await user.table("The file's rows"))[1]?.[1]).toContain("2024-01-02");
  await user.field("Sheet").selectOption("Cover");
  await user.see("2 rows, 2 columns");
});

test("rows can be pasted or dropped anywhere", async () => {
  const user = await visit();
  await user.send("paste", "size\tkind\n1\ta\n2\tb\n3\ta\n");
  await user.see("3 rows, 2 columns");
  await user.send("drop", csvFormat(fruit(20)));
  await user.see("20 rows, 5 columns");
});

test("a file that cannot be read says why, can be mended in place, and costs no work", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(file("fruit.csv", fruit(60)));
  await user.train();

  await user.choose(file("ragged.csv", "a,b,c\n1,2,3\n4,5,6\n1,2,3,4,5\n7,8,9\n"));
  expect(await page.getByRole("alert").innerText()).toMatch(/ragged\.csv.*line 4/is);
  await user.choose(file("broken.granulearn", "not a model"));
  await user.see("broken.granulearn could not be read");
  await user.see("60 rows, 5 columns");

  const western = Buffer.from("température;code\n1,5;10\n2,5;-200\n3,5;30\n", "latin1");
  await user.choose(file("western.csv", western));
  await user.see("Set “Encoding” in the reading settings");
  await user.field("Encoding").selectOption("Western (windows-1252)");
  await user.see("1.5 to 3.5");
  await user.field("Cells that mean “missing”").fill("-200");
  await user.press("Apply");
  await user.see("10 to 30");
  await user.field("Type of code").selectOption("Category");
  await expect.poll(() => user.field("Type of code").inputValue(), PATIENCE).toBe("category");
  expect(await user.field("Type of température").inputValue()).toBe("number");

  await user.tab("Understand");
  await user.see("Run 1 · fruit.csv");
  await user.tab("Use");
  await page
    .getByLabel("Choose a file to score")
    .setInputFiles(file("few.csv", "width,shelf\n1,2\n3,4\n"));
  expect(await page.getByRole("alert").innerText()).toContain("weight");
});

test("the header and the last row can be pointed at", async () => {
  const lines = [
    "Stall,North,Row,2",
    "width,weight,crate,fruit",
    ...fruit(30).map(({ shelf: _, ...row }) => Object.values(row).join()),
  ];
  const user = await visit();
  await user.open(file("stall.csv", lines.join("\n")));
  await user.unfold("Point at the table");
  const shown = await user.table("The file's lines");
  expect([shown[0]?.slice(2).join(), shown.at(-1)?.slice(2).join()]).toEqual([
    lines[0],
    lines.at(-1),
  ]);
  await user.press("Header: line 2");
  await user.press("Last row: line 29");
  await user.see("27 rows, 4 columns");
  expect(await user.field("Type of weight").inputValue()).toBe("number");
});

test("messages point to the page's own controls", async () => {
  const user = await visit();
  const alert = () => user.page.getByRole("alert").innerText();
  await user.choose(
    file("days.csv", "day,kind\n01/02/2024,a\n05/03/2024,b\n02/07/2024,a\n11/04/2024,b\n"),
  );
  await user.see(/set “Date order” in the reading settings/i);
  expect(await user.page.locator("main").innerText()).not.toContain("dateOrder");

  await user.open(file("fruit.csv", fruit(40)));
  await user.unfold("Options");
  await user.see("learningRate, above 0, up to 1");
  for (const kind of ["A number", "A class"]) {
    await user.page.getByRole("radio", { name: kind }).check();
    await user.settled();
    // An option that the page has no words for would show its own name, in lower case.
    const labels = await user.page.locator("#options .field > :is(label, legend)").allInnerTexts();
    expect(labels.filter((label) => /^[a-z]/.test(label))).toEqual([]);
  }
  await user.field("Box growth (β)").fill("0");
  await user.press("Train");
  expect(await alert()).toContain("Change “Box growth (β)” under Options");
});

test("the words that counted are marked in a text, and listed under What matters", async () => {
  const user = await visit();
  await user.press(/^Support messages/);
  await user.see("1,200 rows");
  await user.train();
  await user.tab("What matters");
  await user.plot("Words in Message");
  await user.tab("Use");
  await user.field("Message").fill("Hello, the battery stopped working.");
  const answer = user.page.getByRole("region", { name: "Prediction" });
  await answer.getByRole("status").getByText("Repairs").waitFor();
  await answer.locator("mark.for", { hasText: "battery" }).waitFor();
  expect(await answer.locator("blockquote").innerText()).toBe(
    "Hello, the battery stopped working.",
  );
});

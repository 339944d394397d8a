// Nothing that the user has done is lost, and nothing is left once they say so.
import { csvFormat } from "d3-dsv";
import { expect, test } from "vitest";
import { file, flats, fruit, workbook } from "./files.js";
import { PATIENCE, type Visit, visits } from "./visit.js";

const visit = visits();
const upload = file("fruit.csv", fruit(120));

/** The keys of every record in every database of the page's origin. */
function stored({ page }: Visit): Promise<string[]> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    const keys: string[] = [];
    for (const { name = "" } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        keys.push(
          ...(await result(database.transaction(store).objectStore(store).getAllKeys())).map(
            String,
          ),
        );
      }
      database.close();
    }
    return keys;
  });
}

test("the file, its settings and the runs outlast a reload, until they are forgotten", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.field("Use shelf").uncheck();
  await user.field("Type of crate").selectOption("Free text");
  await user.unfold("Options");
  await user.field("Random seed").fill("7");
  const headline = await user.train();
  const matrix = await user.table("Confusion matrix");
  await user.field("Column to predict (target)").selectOption("weight");
  await user.train(2);
  await user.tab("Runs");
  await page.getByRole("radio", { name: "Run 1" }).check();
  await user.tab("Understand");

  await page.reload();
  await user.see("Run 1 ·");
  expect(await page.locator(".headline").innerText()).toBe(headline);
  expect(await user.table("Confusion matrix")).toEqual(matrix);
  expect(await user.field("Column to predict (target)").inputValue()).toBe("weight");
  await user.tab("Data");
  expect(await user.field("Use shelf").isChecked()).toBe(false);
  expect(await user.field("Type of crate").inputValue()).toBe("text");
  await user.train(3);

  const before = (await stored(user)).length;
  await user.tab("Runs");
  await user.press("Remove run 1");
  // Its record, its model and its held-out answers.
  await expect.poll(async () => (await stored(user)).length, PATIENCE).toBe(before - 3);
  await user.press("Forget everything");
  await user.see("From a table to a model");
  expect(await stored(user)).toEqual([]);
});

test("a stray paste, or a file dropped on a card, does not take the open file away", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(upload);
  await user.field("Use shelf").uncheck();
  await user.train();
  await user.send("paste", "dear,all\nsee,you\nat,noon\n");
  await user.press("No");
  await user.tab("Use");
  await user.send(
    "drop",
    csvFormat(fruit(9, 0.5)),
    page.getByRole("heading", { name: "Score a file" }),
  );
  await user.see("Scored 9 rows");
  await user.see("120 rows, 5 columns");

  await user.send("paste", "a,b\n1,2\n3,4\n");
  await user.press("Open it");
  await user.see("2 rows, 2 columns");
  await user.field("Back to an earlier file").selectOption("fruit.csv");
  await user.see("120 rows, 5 columns");
  expect(await user.field("Use shelf").isChecked()).toBe(false);
});

test("each sheet keeps its own choices, runs and baseline", async () => {
  const user = await visit();
  await user.open(await workbook("cities.xlsx", { Oslo: flats(90), Bergen: flats(60, 0.7) }));
  await user.field("Use door").uncheck();
  await user.train();
  await user.field("Sheet").selectOption("Bergen");
  await user.see("60 rows, 4 columns");
  expect(await user.field("Use door").isChecked()).toBe(true);
  await user.train(2);
  await user.field("Sheet").selectOption("Oslo");
  await user.see("90 rows, 4 columns");
  expect(await user.field("Use door").isChecked()).toBe(false);

  await user.tab("Runs");
  const [oslo, bergen] = [
    await user.table("cities.xlsx (Oslo)"),
    await user.table("cities.xlsx (Bergen)"),
  ];
  expect([oslo.length, bergen.length]).toEqual([2, 2]);
  expect(oslo[1]?.[1]).not.toBe(bergen[1]?.[1]);
});

test("two files of one name are two files", async () => {
  const user = await visit();
  await user.open(upload);
  await user.train();
  await user.choose(file(upload.name, fruit(70, 0.4)));
  await user.see("70 rows");
  await user.train(2);
  await user.tab("Runs");
  expect(await user.page.getByRole("heading", { name: "fruit in fruit.csv" }).count()).toBe(2);
});

test("changes of type and a press on Train all count while the file is being read again", async () => {
  const user = await visit();
  await user.open(upload);
  // In one task, so that no reading can end in between.
  await user.page.evaluate(() => {
    for (const name of ["shelf", "crate"]) {
      const select = document.querySelector(`[aria-label="Type of ${name}"]`) as HTMLSelectElement;
      select.value = "text";
      select.dispatchEvent(new Event("change"));
    }
    document.querySelector<HTMLElement>("button[type=submit].primary")?.click();
  });
  await user.see("Run 1 ·");
  await user.tab("Use");
  await user.see('types: { shelf: "text", crate: "text" }');
});

test("a refusal comes into view from far down the page", async () => {
  const user = await visit({ viewport: { width: 1280, height: 500 } });
  await user.open(upload);
  await user.page.getByRole("button", { name: "Forget everything" }).scrollIntoViewIfNeeded();
  await user.send("drop", "\0\0\0\0");
  const alert = user.page.getByRole("alert");
  await expect.poll(async () => (await alert.boundingBox())?.y, PATIENCE).toBeGreaterThanOrEqual(0);
  expect((await alert.boundingBox())?.y).toBeLessThan(480);
});

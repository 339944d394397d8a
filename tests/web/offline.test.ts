import { expect, test } from "vitest";
import { workbook } from "./files.js";
import { type Visit, visits } from "./visit.js";

const visit = visits();

async function visited(): Promise<Visit> {
  const user = await visit({ strict: false });
  await user.page.evaluate(() => navigator.serviceWorker.ready);
  return user;
}

test("after one visit everything works with the server gone", async () => {
  const user = await visited();
  await user.site.close();
  await user.page.reload();
  await user.press(/^Penguins/);
  expect(await user.train()).toContain("accuracy");
  await user.open(
    await workbook("small.xlsx", {
      Sheet: [
        { a: 1, b: 2 },
        { a: 3, b: 4 },
      ],
    }),
  );
  await user.page.getByRole("link", { name: "Playground", exact: true }).click();
  await user.plot("Rated boxes");
});

test.each(["hangs", "answers 503"] as const)(
  "the stored page shows when the host %s",
  async (how) => {
    const user = await visited();
    user.site.fail(how);
    await user.page.reload();
    await user.press(/^Penguins/);
    await user.see("344 rows");
    // The browser logs its own failed look for a newer service worker.
    user.faults.length = 0;
  },
);

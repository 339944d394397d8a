import { expect, test } from "vitest";
import { file, flats } from "./files.js";
import { visits } from "./visit.js";

const visit = visits();

test("200,000 rows are paged and sampled, and training can be cancelled", async () => {
  const user = await visit();
  const { page } = user;
  await user.open(file("large.csv", flats(200_000)));
  await user.press("Next rows");
  await user.see("9–16 of 200,000 rows");

  await user.unfold("Testing");
  await user.field("Repeats").fill("50");
  await user.press("Train");
  await page.getByRole("progressbar").waitFor();
  // The page goes on answering while the pool works.
  await user.press("Next rows");
  await user.see("17–24 of 200,000 rows");
  await user.press("Cancel");
  await user.see("Cancelled.");
  expect(await page.getByRole("alert").count()).toBe(0);

  await user.field("Repeats").fill("");
  await user.unfold("Options");
  await user.field("Local rules").selectOption("None");
  expect(await user.train(1)).toContain("RMSE");
  await user.see("sample of 1,000 of the 200,000 rows");
  expect(await page.locator("*").count()).toBeLessThan(5000);
});

import axe from "axe-core";
import { expect, test } from "vitest";
import { file, flats, fruit } from "./files.js";
import { type Visit, visits } from "./visit.js";

const visit = visits();

/** What axe finds, and anything that makes the whole page scroll sideways. */
async function obstacles(user: Visit): Promise<string[]> {
  await user.settled();
  return user.page.evaluate(async () => {
    const checker = (window as unknown as { axe: typeof axe }).axe;
    const { violations } = await checker.run({ resultTypes: ["violations"] });
    const found = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...found, `${scrollWidth} pixels wide`] : found;
  });
}

test.each([
  {
    colorScheme: "light",
    width: 1280,
    upload: file("fruit.csv", fruit(80)),
    inside: "Decision map",
    toy: "Classes",
  },
  {
    colorScheme: "dark",
    width: 360,
    upload: file("flats.csv", flats(150)),
    inside: "Local corrections",
    toy: "Numbers",
  },
] as const)("no view has an obstacle in $colorScheme at $width pixels", async (look) => {
  const user = await visit({
    colorScheme: look.colorScheme,
    viewport: { width: look.width, height: 800 },
  });
  await user.page.evaluate(axe.source);
  const check = async (view: string) => expect.soft(await obstacles(user), view).toEqual([]);
  await check("welcome");
  await user.open(look.upload);
  await user.unfold("Options");
  await user.unfold("Testing");
  await check("data");
  await user.press(/^Reset the options/);
  await user.unfold("Options");
  await user.train();
  await check("scores");
  for (const view of ["Rules", "What matters", look.inside, "Use", "Runs"]) {
    await user.tab(view);
    await check(view);
  }
  await user.tab("Data");
  await user.press("Explain row 1");
  await check("explanation");
  await user.press("Close");
  await user.page.getByRole("link", { name: "Playground", exact: true }).click();
  await user.tab(look.toy);
  await check("playground");
});

test("the keyboard alone leads from a sample to a row's explanation", async () => {
  const user = await visit();
  const { page } = user;
  const focused = (selector: string) => page.locator(selector).and(page.locator(":focus")).count();
  async function reach(selector: string) {
    await page.locator(selector).first().waitFor();
    for (let presses = 0; !(await focused(selector)); presses++) {
      expect(presses, selector).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  }
  for (const selector of [
    ".samples button",
    "button:text-is('Train')",
    ".confusion button",
    "[aria-label^='Explain row']:visible",
  ]) {
    await reach(selector);
    await page.keyboard.press("Enter");
  }
  await page.getByRole("dialog").getByText("sure").first().waitFor();
  await page.keyboard.press("Escape");
  expect(await focused("[aria-label^='Explain row']")).toBe(1);

  await page.getByRole("tab", { name: "Understand" }).focus();
  await page.keyboard.press("ArrowRight");
  await user.see("What if");
});

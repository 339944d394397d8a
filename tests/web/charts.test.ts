// Each chart is a function from data to SVG, so it is tested here without a browser.
// After a change that is meant, look at the new files in charts/: `npx vitest run tests/web/charts -u`.
import { readdirSync } from "node:fs";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { draw } from "../../web/plots/chart.js";
import { CHARTS } from "./chart-data.js";

const { document } = new JSDOM().window;

test.each(Object.entries(CHARTS))("%s is drawn as it was", async (name, chart) => {
  const svg = draw(chart, 480, document);
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  const words = [
    chart.description,
    ...(chart.legend ?? []).map(({ glyph, text }) => `${glyph} ${text}`),
  ];
  svg.prepend(Object.assign(document.createElement("desc"), { textContent: words.join(" | ") }));
  // Plot numbers its clip paths across charts, and last digits differ between engines.
  const text = svg.outerHTML
    .replace(/plot-clip-\d+/g, "plot-clip")
    .replace(/(\.\d\d)\d{4,}/g, "$1")
    .replaceAll("><", ">\n<");
  expect(text).not.toMatch(/NaN|undefined/);
  await expect(`${text}\n`).toMatchFileSnapshot(`charts/${name}.svg`);
});

test("every chart has a snapshot", async () => {
  const files = readdirSync(new URL("../../web/plots", import.meta.url));
  const modules = await Promise.all(
    files.map((name) => import(`../../web/plots/${name.replace(/\.ts$/, "")}.ts`)),
  );
  const charts = files.filter((_, i) =>
    Object.keys(modules[i]).some((name) => name.endsWith("Chart")),
  );
  expect(
    Object.keys(CHARTS)
      .map((name) => `${name}.ts`)
      .sort(),
  ).toEqual(charts.sort());
});

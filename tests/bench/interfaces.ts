// Runs calls.ts and pauses.ts on a small and a large table, in Node and in Chromium.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { root } from "../../scripts/run.js";
import { launchChromium } from "../support/browser.js";
import { markdownTable } from "../support/markdown.js";
import { serve } from "../support/serve.js";
import { timeCalls } from "./calls.js";
import { timePauses } from "./pauses.js";
import { figure } from "./timing.js";

const SIZES = [500, 20_000];

type Timer = (rows: number) => Promise<Record<string, number>>;

/** Runs `timer`, which the module `name` of this folder exports. */
async function inChromium(name: string, timer: Timer, scratch: string) {
  const entryPoints = [fileURLToPath(new URL(`${name}.ts`, import.meta.url))];
  await build({ entryPoints, bundle: true, format: "esm", outdir: scratch });
  copyFileSync(join(root, "dist", "worker.js"), join(scratch, "worker.js"));
  writeFileSync(join(scratch, "index.html"), "<!doctype html>");
  // Only an isolated page gets a clock finer than 0.1 ms.
  const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  const site = await serve(scratch, { headers });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const results: Record<string, number>[] = [];
    for (const rows of SIZES) {
      results.push(
        await page.evaluate(`import("./${name}.js").then((m) => m.${timer.name}(${rows}))`),
      );
    }
    return results;
  } finally {
    await browser.close();
    await site.close();
  }
}

async function everywhere(
  unit: string,
  name: string,
  timer: Timer,
  scratch: string,
): Promise<string> {
  const columns: Record<string, number>[] = [];
  for (const rows of SIZES) columns.push(await timer(rows));
  columns.push(...(await inChromium(name, timer, scratch)));
  const headings = ["Node", "Chromium"].flatMap((host) =>
    SIZES.map((n) => `${host}, ${figure(n)} rows`),
  );
  const rows = Object.keys(columns[0] ?? {}).map((name) => [
    name,
    ...columns.map((c) => figure(c[name] ?? 0, 2)),
  ]);
  return markdownTable([unit, ...headings], rows);
}

export const calls = (scratch: string) =>
  everywhere("Microseconds per row", "calls", timeCalls, scratch);

export const pauses = (scratch: string) =>
  everywhere("Milliseconds", "pauses", timePauses, scratch);

// Runs calls.ts on a small and a large table, in Node and in Chromium.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { root } from "../../scripts/run.js";
import { launchChromium } from "../support/browser.js";
import { markdownTable } from "../support/markdown.js";
import { serve } from "../support/serve.js";
import { timeCalls } from "./calls.js";
import { figure } from "./timing.js";

const SIZES = [500, 20_000];

async function inChromium(scratch: string): Promise<Record<string, number>[]> {
  const entryPoints = [fileURLToPath(new URL("calls.ts", import.meta.url))];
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
      results.push(await page.evaluate(`import("./calls.js").then((m) => m.timeCalls(${rows}))`));
    }
    return results;
  } finally {
    await browser.close();
    await site.close();
  }
}

export async function interfaces(scratch: string): Promise<string> {
  const columns: Record<string, number>[] = [];
  for (const rows of SIZES) columns.push(await timeCalls(rows));
  columns.push(...(await inChromium(scratch)));
  const headings = ["Node", "Chromium"].flatMap((host) =>
    SIZES.map((n) => `${host}, ${figure(n)} rows`),
  );
  const rows = Object.keys(columns[0] ?? {}).map((name) => [
    name,
    ...columns.map((c) => figure(c[name] ?? 0, 2)),
  ]);
  return markdownTable(["Microseconds per row", ...headings], rows);
}

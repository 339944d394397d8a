// Runs every JavaScript sample of the manual, in a folder that has the files which they name.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { root } from "../../scripts/run.js";
import { MANUAL_FILES } from "../support/manual-files.js";
import { inFreshNode } from "../support/node.js";

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
const samples = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    [...readFileSync(join(root, page), "utf8").matchAll(/^```(?:js|ts)\n(.*?)^```/gms)].map(
      ([, code = ""], i) => ({ page, number: i + 1, code }),
    ),
  );

const folder = mkdtempSync(join(tmpdir(), "granulearn-docs-"));
mkdirSync(join(folder, "node_modules"));
symlinkSync(root, join(folder, "node_modules", "granulearn"));
for (const [name, text] of Object.entries(MANUAL_FILES)) writeFileSync(join(folder, name), text);
await writeWorkbook([
  ["area", "rent"],
  [62, 1084],
]).toFile(join(folder, "flats.xlsx"));
afterAll(() => rmSync(folder, { recursive: true }));

test.each(samples)("$page, sample $number", async ({ code }) => {
  const printed = await inFreshNode(code, [], folder);
  expect(printed).not.toMatch(/^$|undefined|NaN|\[object Object\]/);
});

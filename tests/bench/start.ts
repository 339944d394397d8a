// What an app pays before its first answer: the download, and the start in a fresh process.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Qfam } from "granulearn";
import { root } from "../../scripts/run.js";
import { downloadSize } from "../support/download-size.js";
import { FLAT_BAND, flats } from "../support/generate.js";
import { markdownTable } from "../support/markdown.js";
import { inFreshNode } from "../support/node.js";
import { figure } from "./timing.js";

const RUNS = 5;

export async function start(scratch: string): Promise<string> {
  const path = join(scratch, "flats.model");
  writeFileSync(path, (await Qfam.fit(flats(5000, 1), FLAT_BAND)).save());
  const rows: string[][] = [];
  for (const entry of ["granulearn", "granulearn/predict"]) {
    const code = `
      const bytes = (await import("node:fs")).readFileSync(${JSON.stringify(path)});
      const start = performance.now();
      const { loadModel } = await import("${entry}");
      (await loadModel(bytes)).predictOne(${JSON.stringify(flats(1, 2)[0])});
      console.log(performance.now() - start);`;
    const times: number[] = [];
    while (times.length < RUNS) times.push(Number(await inFreshNode(code)));
    const kB = (await downloadSize(entry, root)) / 1000;
    rows.push([`\`${entry}\``, figure(kB), figure(Math.min(...times), 2)]);
  }
  return markdownTable(["Entry", "kB, minified and gzipped", "Import to first answer, ms"], rows);
}

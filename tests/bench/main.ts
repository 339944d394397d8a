// npm run bench -- [DATA_DIR] [--only SECTION ...]
// DATA_DIR holds classification/*.csv and regression/*.csv, each with its target last.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { transform } from "esbuild";
import { root, stop } from "../../scripts/run.js";
import { contenders } from "./contenders.js";
import { fitGrowth, reading } from "./growth.js";
import { interfaces } from "./interfaces.js";
import { installNpmPeers } from "./peers/install.js";
import { generatedProblems, givenProblems } from "./problems.js";
import { transcription } from "./transcription.js";

const { values, positionals } = parseArgs({
  options: { only: { type: "string", multiple: true }, "no-npm-peers": { type: "boolean" } },
  allowPositionals: true,
});
const folder = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const scratch = mkdtempSync(join(tmpdir(), "granulearn-bench-"));

async function size(): Promise<string> {
  const { code } = await transform(readFileSync(join(root, "dist", "index.js")), { minify: true });
  return `Minified and gzipped, wasm included: ${Math.round(gzipSync(code).length / 1000)} kB.`;
}

const sections: Record<string, () => Promise<string>> = {
  size,
  peers: async () => {
    const problems = await (folder ? givenProblems(folder) : generatedProblems([[10_000, 10]]));
    return contenders(problems, scratch, !values["no-npm-peers"]);
  },
  shapes: async () => {
    const problems = await generatedProblems([
      [400, 8],
      [5000, 30],
      [100_000, 10],
      [2000, 1000],
    ]);
    return contenders(problems, scratch, false);
  },
  growth: fitGrowth,
  calls: () => interfaces(scratch),
  reading: () => reading(scratch),
  transcription: () => transcription(folder, scratch),
};

installNpmPeers();
console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
try {
  for (const name of values.only ?? Object.keys(sections)) {
    const section = sections[name] ?? stop(`The sections are ${Object.keys(sections).join(", ")}.`);
    console.log(`\n## ${name}\n\n${await section()}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

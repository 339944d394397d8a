// npm run fuzz -- [--seconds N] [NAME ...]
// Runs tests/fuzz/NAME_fuzzer.cpp under libFuzzer. Its corpus and any crash stay in build/fuzz.
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root, run } from "./run.js";
import { build, toolchain } from "./toolchain.js";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "60" } },
  allowPositionals: true,
});
const sources = join(root, "tests", "fuzz");
const all = readdirSync(sources).flatMap((file) => /^(.*)_fuzzer\.cpp$/.exec(file)?.[1] ?? []);

for (const name of positionals.length > 0 ? positionals : all) {
  const folder = build("fuzz", [`${name}_fuzzer`]);
  const corpus = join(folder, `${name}-corpus`);
  mkdirSync(corpus, { recursive: true });
  const dictionary = join(sources, `${name}.dict`);
  const flags = [
    ...[
      `-max_total_time=${values.seconds}`,
      "-timeout=10",
      "-len_control=0",
      `-artifact_prefix=${folder}/${name}-`,
    ],
    ...(existsSync(dictionary) ? [`-dict=${dictionary}`] : []),
  ];
  // The model loader starts from real files; it would never find its way to one.
  const seeds = name === "model" ? [join(root, "tests", "fixtures")] : [];
  run(
    join(folder, "tests", "fuzz", `${name}_fuzzer`),
    [...flags, corpus, ...seeds],
    toolchain().env,
  );
}

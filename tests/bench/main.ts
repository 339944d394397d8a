// npm run bench -- [DATA_DIR] [--only SECTION ...] [--set NAME ...] [--peer NAME ...] [--limit SECONDS]
// DATA_DIR holds classification/*.csv and regression/*.csv, each with its target last.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { stop } from "../../scripts/run.js";
import { contenders } from "./contenders.js";
import { fitGrowth, reading } from "./growth.js";
import { calls, pauses } from "./interfaces.js";
import { PEERS, type Peer } from "./peers/index.js";
import { generatedProblems, givenProblems } from "./problems.js";
import { start } from "./start.js";
import { transcription } from "./transcription.js";

const { values, positionals } = parseArgs({
  options: {
    only: { type: "string", multiple: true },
    set: { type: "string", multiple: true },
    peer: { type: "string", multiple: true, default: ["LightGBM", "CatBoost", "ydf-training"] },
    limit: { type: "string", default: "120" },
  },
  allowPositionals: true,
});
if (!values.peer.every((name) => name in PEERS)) {
  stop(`The peers are ${Object.keys(PEERS).join(", ")}.`);
}
const folder = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const scratch = mkdtempSync(join(tmpdir(), "granulearn-bench-"));
const contest = { peers: values.peer as Peer[], limit: Number(values.limit), scratch };

const sections: Record<string, () => Promise<string>> = {
  start: () => start(scratch),
  peers: async () => {
    const problems = folder ? givenProblems(folder, values.set) : generatedProblems([[10_000, 10]]);
    return contenders(await problems, contest);
  },
  shapes: async () => {
    const problems = await generatedProblems([
      [400, 8],
      [5000, 30],
      [100_000, 10],
      [2000, 1000],
    ]);
    return contenders(problems, { ...contest, peers: ["LightGBM"] });
  },
  growth: fitGrowth,
  calls: () => calls(scratch),
  pauses: () => pauses(scratch),
  reading: () => reading(scratch),
  transcription: () => transcription(folder, scratch),
};

console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
try {
  for (const name of values.only ?? Object.keys(sections)) {
    const section = sections[name] ?? stop(`The sections are ${Object.keys(sections).join(", ")}.`);
    console.log(`\n## ${name}\n\n${await section()}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

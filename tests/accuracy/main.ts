// npm run accuracy -- DATA_DIR [--held-out NAME,NAME] [--only SECTION ...] [--set NAME ...]
// Rewrites the tables of docs/accuracy.md. With --set it only prints them.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { root, stop } from "../../scripts/run.js";
import { setNames } from "../support/data-sets.js";
import { betweenMarkers } from "../support/markdown.js";
import { score } from "./protocol.js";
import { loadSets, TASKS, type Task } from "./sets.js";
import { stageTables } from "./stages.js";
import { type Scored, taskTables } from "./tables.js";

const SECTIONS: string[] = [...TASKS, "stages"];
const PAGE = join(root, "docs", "accuracy.md");

const { values, positionals } = parseArgs({
  options: {
    "held-out": { type: "string", default: "" },
    only: { type: "string", multiple: true, default: SECTIONS },
    set: { type: "string", multiple: true },
  },
  allowPositionals: true,
});
const given = positionals[0] ?? stop("Name the data folder: docs/accuracy.md describes it.");
const selection = {
  folder: resolve(process.env.INIT_CWD ?? ".", given),
  heldOut: values["held-out"].split(",").filter(Boolean),
  names: values.set,
};

const known = TASKS.flatMap((task) => setNames(selection.folder, task));
if (known.length === 0) stop(`${given} has no CSV files under ${TASKS.join(", ")}.`);
for (const name of [...selection.heldOut, ...(selection.names ?? [])]) {
  if (!known.includes(name)) stop(`${given} has no set named ${name}.`);
}
for (const name of values.only) {
  if (!SECTIONS.includes(name)) stop(`The sections are ${SECTIONS.join(", ")}.`);
}

const scored = new Map<Task, Scored[]>();

async function atDefaults(task: Task): Promise<Scored[]> {
  const sets = scored.get(task) ?? [];
  if (scored.has(task)) return sets;
  scored.set(task, sets);
  for (const set of await loadSets(selection, task)) {
    console.error(`${task}/${set.name}`);
    sets.push({ ...set, scores: await score(set) });
  }
  return sets;
}

async function stages(): Promise<string> {
  const sets: Scored[] = [];
  for (const task of TASKS) sets.push(...(await atDefaults(task)));
  // Whether a stage stays is a tuning decision, so the held-out sets have no say in it.
  return stageTables(
    sets.filter((set) => !set.heldOut),
    console.error,
  );
}

for (const name of values.only) {
  const tables = name === "stages" ? await stages() : taskTables(await atDefaults(name as Task));
  if (tables === "") continue;
  console.log(`## ${name}\n\n${tables}\n`);
  if (!selection.names)
    writeFileSync(PAGE, betweenMarkers(readFileSync(PAGE, "utf8"), name, tables));
}

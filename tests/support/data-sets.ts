import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTable, type Table } from "granulearn";
import { stop } from "../../scripts/run.js";

/** DATA_DIR/TASK/NAME.csv: a header, one row per example, and the target last. */
export function readSet(folder: string, task: string, name: string): Promise<Table> {
  const path = join(folder, task, `${name}.csv`);
  if (!existsSync(path)) stop(`${path} is missing. docs/papers.md says which files are needed.`);
  return readTable(readFileSync(path));
}

/** The names of the sets in DATA_DIR/TASK, in order. */
export function setNames(folder: string, task: string): string[] {
  const files = existsSync(join(folder, task)) ? readdirSync(join(folder, task)) : [];
  return files.flatMap((file) => /^(.+)\.csv$/.exec(file)?.[1] ?? []).sort();
}

// The data folder: TASK/NAME.csv with the target last, and optionally the peers' scores.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readSet, setNames } from "../support/data-sets.js";

export const TASKS = ["classification", "regression", "future", "text", "streams"] as const;
export type Task = (typeof TASKS)[number];

export type Measure =
  | "accuracy"
  | "noisyAccuracy"
  | "logLoss"
  | "rmse"
  | "mae"
  | "coverage"
  | "outerCoverage"
  | "intervalScore"
  | "kB";
export type Scores = Partial<Record<Measure, number>>;

export interface DataSet {
  task: Task;
  name: string;
  /** It played no part in choosing the defaults. */
  heldOut: boolean;
  classify: boolean;
  target: string;
  rows: Record<string, unknown>[];
  /** By the peer's key in baselines.json. */
  peers: Record<string, Scores>;
}

export interface Selection {
  folder: string;
  heldOut: readonly string[];
  /** The only sets to take, if given. */
  names?: readonly string[] | undefined;
}

export async function loadSets(
  { folder, heldOut, names }: Selection,
  task: Task,
): Promise<DataSet[]> {
  const path = join(folder, "baselines.json");
  const baselines = existsSync(path) ? JSON.parse(readFileSync(path, "utf8"))[task] : undefined;
  const sets: DataSet[] = [];
  for (const name of setNames(folder, task).filter((name) => names?.includes(name) ?? true)) {
    const table = await readSet(folder, task, name);
    const { name: target, type } = table.columns.at(-1) ?? { name: "" };
    sets.push({
      task,
      name,
      heldOut: heldOut.includes(name),
      classify: task === "classification" || type !== "number",
      target,
      rows: table.toRecords(),
      peers: baselines?.[name] ?? {},
    });
  }
  return sets;
}

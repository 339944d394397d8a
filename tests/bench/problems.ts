// The tables that the contenders are timed on.
import { readTable, type Table } from "granulearn";
import { readSet, setNames } from "../support/data-sets.js";
import { friedman, friedmanClasses, range, shuffled, toCsv } from "../support/generate.js";

export interface Problem {
  name: string;
  classify: boolean;
  train: Table;
  test: Table;
}

export const GROUPS = ["Two classes", "More classes", "Numbers"] as const;

export function groupOf({ classify, train }: Problem): (typeof GROUPS)[number] {
  if (!classify) return "Numbers";
  const labels = train.toRecords().map((row) => row[train.columns.at(-1)?.name ?? ""]);
  return new Set(labels).size > 2 ? "More classes" : "Two classes";
}

function problem(name: string, classify: boolean, table: Table): Problem {
  const rows = shuffled(range(table.rowCount), 1);
  const cut = Math.round(0.8 * rows.length);
  return {
    name,
    classify,
    train: table.take(rows.slice(0, cut)),
    test: table.take(rows.slice(cut)),
  };
}

export function tableOf({ x, y }: { x: number[][]; y: number[] }): Promise<Table> {
  const record = (row: number[], i: number) =>
    Object.fromEntries([...row.map((cell, j) => [`x${j + 1}`, cell.toFixed(5)]), ["y", y[i]]]);
  return readTable(toCsv(x.map(record)));
}

/** The sets of 5,000 rows or more in DATA_DIR. */
export async function givenProblems(folder: string, only?: string[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const task of ["classification", "regression"]) {
    for (const name of setNames(folder, task).filter((name) => only?.includes(name) ?? true)) {
      const table = await readSet(folder, task, name);
      if (table.rowCount >= 5000) problems.push(problem(name, task === "classification", table));
    }
  }
  return problems;
}

/** Both tasks at each `[training rows, columns]`. One label in ten is wrong, in the test rows too. */
export async function generatedProblems(shapes: readonly [number, number][]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [rows, columns] of shapes) {
    const name = `${rows.toLocaleString("en")} × ${columns.toLocaleString("en")}`;
    problems.push(
      problem(name, true, await tableOf(friedmanClasses(1.25 * rows, columns, 7, 0.1))),
      problem(name, false, await tableOf(friedman(1.25 * rows, columns, 7))),
    );
  }
  return problems;
}

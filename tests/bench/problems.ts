// The tables that the contenders are timed on.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable, type Table } from "granulearn";
import { readSet } from "../support/data-sets.js";
import { friedman, friedmanClasses, range, shuffled, toCsv } from "../support/generate.js";

export interface Problem {
  name: string;
  classify: boolean;
  train: Table;
  test: Table;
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
export async function givenProblems(folder: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const task of ["classification", "regression"]) {
    for (const file of readdirSync(join(folder, task)).filter((name) => name.endsWith(".csv"))) {
      const name = file.slice(0, -".csv".length);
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

/** A table as the peers take it: rows of numbers, with the target last. */
export interface Dense {
  path: string;
  classify: boolean;
  trainRows: number;
  /** Without the target. */
  columns: number;
}

/** Writes the training rows and then the test rows as doubles: one-hot, filled in, standardized. */
export function writeDense({ classify, train, test }: Problem, path: string): Dense {
  const records = [...train.toRecords(), ...test.toRecords()];
  const columns = train.columns.flatMap(({ name, type }, j) => {
    const cells = records.map((row) => row[name]);
    const isTarget = j === train.columns.length - 1;
    if (isTarget && !classify) return [cells as number[]];
    if (isTarget || type !== "number") {
      const levels = [...new Set(cells)];
      if (isTarget) return [cells.map((cell) => levels.indexOf(cell))];
      return levels.map((level) => cells.map((cell) => Number(cell === level)));
    }
    const known = cells.slice(0, train.rowCount).filter((cell) => typeof cell === "number");
    const centre = known.reduce((a, b) => a + b, 0) / known.length;
    const spread = Math.sqrt(known.reduce((a, b) => a + (b - centre) ** 2, 0) / known.length) || 1;
    return [cells.map((cell) => (typeof cell === "number" ? (cell - centre) / spread : 0))];
  });
  const flat = new Float64Array(records.length * columns.length);
  for (const [j, column] of columns.entries()) {
    for (const [i, cell] of column.entries()) flat[i * columns.length + j] = cell;
  }
  writeFileSync(path, flat);
  return { path, classify, trainRows: train.rowCount, columns: columns.length - 1 };
}

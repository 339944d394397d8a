// A problem in the forms that the peers take.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toCsv } from "../support/generate.js";
import type { Problem } from "./problems.js";

const DAY = 86_400_000;

/** Two CSV files, with the target last and named `y`. */
export interface CsvInput {
  train: string;
  test: string;
  classify: boolean;
  /** The inputs that are not numbers. */
  categories: string[];
}

/** For peers with categorical columns of their own. Dates become days, and categories plain words. */
export function writeCsvs({ classify, train, test }: Problem, folder: string): CsvInput {
  const columns = train.columns.map(({ name, type }, j) => {
    const isTarget = j === train.columns.length - 1;
    const isCategory = isTarget ? classify : type !== "number" && type !== "date";
    const words = new Map<unknown, string>();
    const write = (cell: unknown) => {
      if (cell === null) return "";
      if (!isCategory) return type === "date" ? Date.parse(cell as string) / DAY : cell;
      if (!words.has(cell)) words.set(cell, `k${words.size}`);
      return words.get(cell);
    };
    return { name, key: isTarget ? "y" : `c${j}`, isCategory, write };
  });
  const paths = { train: join(folder, "train.csv"), test: join(folder, "test.csv") };
  for (const [path, table] of [
    [paths.train, train],
    [paths.test, test],
  ] as const) {
    const records = table
      .toRecords()
      .map((row) =>
        Object.fromEntries(columns.map(({ name, key, write }) => [key, write(row[name])])),
      );
    writeFileSync(path, toCsv(records));
  }
  const categories = columns.slice(0, -1).flatMap(({ key, isCategory }) => (isCategory ? key : []));
  return { ...paths, classify, categories };
}

/** For peers that take only numbers: rows of numbers, with the target last. */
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

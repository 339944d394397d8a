// A row's largest contributions as short texts, for the cells of a scored file.
import type { Contributions, Layout } from "granulearn";
import { signed } from "../format.js";
import { shorten } from "../shorten.js";
import { type AnyModel, givesClasses } from "./learners.js";
import type { Cells } from "./rows.js";

const WORDS = 3;
const LONGEST_VALUE = 40;

/** Such as `tenure: 1 (+12.5 points)`, the largest first. Numbers have the file's `decimal` mark. */
export function reasonsOf(
  model: AnyModel,
  cells: Cells,
  { columns, words }: Contributions,
  count: number,
  decimal: Layout["decimal"],
): string[] {
  const local = (number: string) => number.replaceAll(",", "").replace(".", decimal);
  const effect = (amount: number) =>
    givesClasses(model)
      ? `${local(signed(Number((100 * amount).toPrecision(2))))} points`
      : local(signed(amount));
  function value(column: string): string {
    const counted = new Map(Object.entries(words ?? {})).get(column)?.slice(0, WORDS);
    if (counted?.length) return [...new Set(counted.map(({ word }) => `“${word}”`))].join(" ");
    const cell = cells[column] ?? "missing";
    return typeof cell === "number" ? local(String(cell)) : shorten(String(cell), LONGEST_VALUE);
  }
  return Object.entries(columns)
    .filter(([, amount]) => amount !== 0)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, count)
    .map(([column, amount]) => `${column}: ${value(column)} (${effect(amount)})`);
}

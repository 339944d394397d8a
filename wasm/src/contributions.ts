import type { FlatContributions } from "./calls/explain.js";
import type { Contributions } from "./types/explain.js";

/** One object for each row. */
export function splitContributions(flat: FlatContributions, names: string[]): Contributions[] {
  // Copies of one object share its shape, and keep a column named "__proto__" as a member.
  const blank = Object.fromEntries(names.map((name) => [name, 0.5]));
  let at = 0;
  return Array.from(flat.bases, (base, row) => {
    const columns = { ...blank };
    for (const name of names) columns[name] = flat.amounts[at++] as number;
    const words = flat.words[row];
    return words ? { base, columns, words } : { base, columns };
  });
}

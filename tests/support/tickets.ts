import { randomSource, range } from "./generate.js";

const FILLERS = "please my order the help today again thanks hello it was is".split(" ");
/** "Refund" in English, and "broken" in Russian and Chinese. */
const SIGNS = [
  ["refund", "billing"],
  ["сломан", "repairs"],
  ["坏", "repairs"],
] as const;

/** Tickets whose team follows from one word of the note or, without such a word, from `days`. */
export function tickets(rows: number, seed: number) {
  const random = randomSource(seed);
  const below = (count: number) => Math.floor(random() * count);
  return range(rows).map(() => {
    const words: string[] = range(4 + below(4)).map(() => FILLERS[below(FILLERS.length)] as string);
    const [sign, team] = SIGNS[below(5)] ?? [];
    if (sign) words.splice(below(words.length), 0, sign);
    const days = below(20);
    return { note: words.join(" "), days, team: team ?? (days > 9 ? "managers" : "desk") };
  });
}

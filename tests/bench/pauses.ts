// Streams, text and the longest time for which the thread is held. This file runs in Node and,
// bundled, in Chromium.
import { createPool, Iim, Qfam } from "granulearn";
import { friedman, friedmanClasses, recordsOf, tickets } from "../support/generate.js";
import { seconds } from "./timing.js";

/** The longest wait of a timer while `action` runs, in milliseconds. */
async function longestBlock(action: () => Promise<{ dispose(): void }>): Promise<number> {
  let last = performance.now();
  let longest = 0;
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  (await action()).dispose();
  tick();
  clearInterval(timer);
  return longest;
}

/** Milliseconds, by what was timed. */
export async function timePauses(rows: number): Promise<Record<string, number>> {
  const found: Record<string, number> = {};
  const pool = await createPool(2);
  const problems = [
    ["Qfam", Qfam, recordsOf(friedmanClasses(rows, 10, 3, 0.05))],
    ["Iim", Iim, recordsOf(friedman(rows, 10, 3))],
    ["Qfam, text", Qfam, tickets(rows, 1).map(({ hours: _, ...row }) => row)],
    ["Iim, text", Iim, tickets(rows, 1).map(({ team: _, ...row }) => row)],
  ] as const;
  for (const [name, type, records] of problems) {
    const alone = await seconds(() => type.fit(records), 0.3);
    found[`${name}: fit`] = 1000 * alone;
    found[`${name}: fit, pool of 2`] =
      1000 * (await seconds(() => type.fit(records, { pool }), 0.3));
    found[`${name}: fit, longest block`] = await longestBlock(() => type.fit(records));

    const model = await type.fit(records);
    found[`${name}: predict`] = 1000 * (await seconds(() => model.predict(records), 0.3));
    model.dispose();

    const stream = await type.create();
    const calls = records.map((row) => {
      const start = performance.now();
      stream.learnOne(row);
      return performance.now() - start;
    });
    stream.dispose();
    found[`${name}: learnOne, all rows`] = calls.reduce((a, b) => a + b);
    found[`${name}: learnOne, longest call`] = calls.reduce((a, b) => Math.max(a, b));
  }
  await pool.close();
  return found;
}

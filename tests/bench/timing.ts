import { mean } from "../support/generate.js";

/**
 * Seconds for the fastest of several runs: up to 20, fewer once they have taken `budget` seconds.
 * boosting_peer.py times in the same way.
 */
export async function seconds(action: () => unknown, budget = 1): Promise<number> {
  const times: number[] = [];
  let spent = 0;
  while (times.length < 20 && (spent < budget || (times.length < 2 && spent < 3 * budget))) {
    const start = performance.now();
    const result = await action();
    times.push((performance.now() - start) / 1000);
    spent += times.at(-1) as number;
    (result as { dispose?(): void } | undefined)?.dispose?.();
  }
  return Math.min(...times);
}

export const figure = (value: number, digits = 3) =>
  Number(value.toPrecision(digits)).toLocaleString("en", { maximumFractionDigits: 8 });

export const times = (ratio: number) => `${figure(ratio, 2)}x`;

export const geometricMean = (values: readonly number[]) => Math.exp(mean(values.map(Math.log)));

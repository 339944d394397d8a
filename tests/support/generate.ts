// Seeded tables for tests and benchmarks.

/** MurmurHash3's 32-bit finalizer. */
export function mixBits(state: number): number {
  let h = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) >>> 0;
}

/** Uniform numbers in [0, 1), from a linear congruential state with its bits mixed. */
export function randomSource(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x2c1b3c6d);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return mixBits(state) / 2 ** 32;
  };
}

export function normal(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

export function shuffled<T>(items: readonly T[], seed: number): T[] {
  const random = randomSource(seed);
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The circle in the square: a circle of half the unit square's area. */
export function circle(rows: number, seed: number, labelNoise = 0) {
  const random = randomSource(seed);
  return range(rows).map(() => {
    const [x, y] = [random(), random()];
    const inside = (x - 0.5) ** 2 + (y - 0.5) ** 2 < 1 / (2 * Math.PI);
    return { x, y, label: inside !== random() < labelNoise ? "in" : "out" };
  });
}

/** Five inputs that say nothing about the label. */
export function randomLabels(rows: number, seed: number) {
  const random = randomSource(seed);
  return range(rows).map(() => {
    const [a, b, c, d, e] = [random(), random(), random(), random(), random()];
    return { a, b, c, d, e, label: random() < 0.5 };
  });
}

/** A rare class, a fifth of `peak` of the rows, that is nowhere the likelier one. */
export function risks(rows: number, seed: number, peak = 0.4) {
  const random = randomSource(seed);
  return range(rows).map(() => {
    const [age, risk, size] = [random(), random(), random()];
    return { age, risk, size, fails: random() < peak * risk ** 4 };
  });
}

/** Friedman's first problem: five inputs matter, and the rest do not. */
export function friedman(rows: number, columns: number, seed: number) {
  const random = randomSource(seed);
  const x = range(rows).map(() => Array.from({ length: columns }, random));
  const y = x.map(
    ([a = 0, b = 0, c = 0, d = 0, e = 0]) =>
      10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + normal(random),
  );
  return { x, y };
}

/** The same inputs with the target cut into three classes, and a share of the labels changed. */
export function friedmanClasses(rows: number, columns: number, seed: number, labelNoise = 0) {
  const { x, y } = friedman(rows, columns, seed);
  const random = randomSource(~seed);
  const shift = () => (random() < labelNoise ? 1 + Math.floor(2 * random()) : 0);
  return { x, y: y.map((value) => ((value < 12 ? 0 : value < 16.5 ? 1 : 2) + shift()) % 3) };
}

/** A matrix as plain objects, with the columns x1, x2, ... and y. */
export function recordsOf({ x, y }: { x: number[][]; y: number[] }): Record<string, number>[] {
  return x.map((row, i) =>
    Object.fromEntries([...row.map((cell, j) => [`x${j + 1}`, cell]), ["y", y[i]]]),
  );
}

/** Support tickets of ten made-up words out of 2,000, a few of which tell the team and the hours. */
export function tickets(rows: number, seed: number) {
  const random = randomSource(seed);
  const word = (id: number) => [...`${id}`].map((digit) => `${"bdfgklmnpr"[+digit]}a`).join("");
  return range(rows).map(() => {
    const team = Math.floor(5 * random());
    const ids = range(10).map(() => Math.floor(2000 * random() ** 3));
    const words = ids.map((id) => word(random() < 0.3 ? 2000 + 20 * team + (id % 20) : id));
    return { message: words.join(" "), hours: 3 * team + normal(random), team: `team ${team}` };
  });
}

/** Flats, with number, category and date columns and missing cells. `view` and `floor` are noise. */
export function flats(rows: number, seed: number) {
  const random = randomSource(seed);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)] as T;
  const premium = { north: 0, south: 40, centre: 120 };
  return range(rows).map(() => {
    const area = Math.round(300 + 900 * random()) / 10;
    const district = pick(["north", "south", "centre"] as const);
    const price = Math.round(2 * area + premium[district] + 5 * normal(random));
    return {
      area,
      district,
      view: pick(["yard", "street", "park", null]),
      floor: random() < 0.05 ? null : Math.floor(9 * random()),
      listed: new Date(Date.UTC(2024, 0, 1 + Math.floor(300 * random())))
        .toISOString()
        .slice(0, 10),
      price,
      band: price < 160 ? "low" : price < 240 ? "middle" : "high",
    };
  });
}

/** The options that make each model learn `flats`. */
export const FLAT_BAND = { target: "band", ignore: ["price"] };
export const FLAT_PRICE = { target: "price", ignore: ["band"] };

/** Plain objects with no quotes or commas in their cells, as CSV. */
export function toCsv(records: readonly object[]): string {
  const lines = records.map((record) => Object.values(record).join(","));
  return `${Object.keys(records[0] ?? {}).join(",")}\n${lines.join("\n")}\n`;
}

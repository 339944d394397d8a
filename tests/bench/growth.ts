// How time and memory grow with the input. Each case runs in a fresh process, for its peak memory.
import { appendFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "granulearn";
import { randomSource, range } from "../support/generate.js";
import { markdownTable } from "../support/markdown.js";
import { inFreshNode } from "../support/node.js";
import { installNpmPeers, requirePeer } from "./peers/install.js";
import { figure, seconds, times } from "./timing.js";

/** `prepare` defines `action`. Memory is the whole process's peak, the input included. */
async function measure(prepare: string): Promise<{ time: number; megabytes: number }> {
  const code = `
    import { Iim, Qfam, readTable } from "granulearn";
    import { seconds } from "./tests/bench/timing.ts";
    ${prepare}
    const first = await seconds(action, 1e-9);
    const megabytes = process.resourceUsage().maxRSS / 1000;
    console.log(JSON.stringify({ time: Math.min(first, await seconds(action)), megabytes }));`;
  return JSON.parse(await inFreshNode(code, ["--import", "tsx"]));
}

/** What grows, the fit with `n` of it, and the smaller `n`. */
const GROWTH: [string, string, string, number][] = [
  ["rows of 10 numbers", "Qfam", "friedmanClasses(n, 10, 5, 0.1)", 100_000],
  ["rows of 10 numbers", "Iim", "friedman(n, 10, 5)", 100_000],
  ["rows with ten words", "Qfam", "tickets(n, 5).map(({ hours, ...row }) => row)", 100_000],
  ["columns of 300 rows", "Qfam", "friedmanClasses(300, n, 5, 0.1)", 1000],
  ["columns of 300 rows", "Iim", "friedman(300, n, 5)", 1000],
];

export async function fitGrowth(): Promise<string> {
  const rows: string[][] = [];
  for (const [what, type, data, count] of GROWTH) {
    const at = (n: number) =>
      measure(`
        import { friedman, friedmanClasses, tickets } from "./tests/support/generate.ts";
        const n = ${n};
        const data = ${data};
        const action = () => ${type}.fit(data);`);
    const [small, large] = [await at(count), await at(10 * count)];
    rows.push([
      `\`${type}\`, ${figure(count)} ${what}`,
      figure(small.time, 2),
      figure(large.time, 2),
      times(large.time / small.time),
      figure(large.megabytes, 2),
    ]);
  }
  return markdownTable(["Fit", "Seconds", "With ten times as many", "Growth", "Peak MB"], rows);
}

function numberLines(megabytes: number): string {
  const random = randomSource(1);
  const line = () =>
    range(10)
      .map(() => (2000 * random() - 1000).toFixed(5))
      .join(",");
  return `${range(9720 * megabytes)
    .map(line)
    .join("\n")}\n`;
}

export async function reading(scratch: string): Promise<string> {
  const header = `${range(10)
    .map((j) => `x${j}`)
    .join(",")}\n`;
  const lines = numberLines(50);
  const bytes = new TextEncoder().encode(header + lines);
  installNpmPeers();
  const [papa, udsv] = [requirePeer("papaparse"), requirePeer("udsv")];
  const text = () => new TextDecoder().decode(bytes);
  const own = await seconds(() => readTable(bytes), 2);
  const peers = {
    "PapaParse, `dynamicTyping`": () => papa.parse(text(), { dynamicTyping: true }),
    "uDSV, `typedCols`": () => {
      const csv = text();
      return udsv.initParser(udsv.inferSchema(csv)).typedCols(csv);
    },
  };
  const rows = [["`readTable`", figure(own, 2), ""]];
  for (const [name, parse] of Object.entries(peers)) {
    const time = await seconds(parse, 2);
    rows.push([name, figure(time, 2), times(time / own)]);
  }

  const path = join(scratch, "numbers.csv");
  const sizes: string[][] = [];
  for (const copies of [1, 10]) {
    writeFileSync(path, header);
    for (const _ of range(copies)) appendFileSync(path, lines);
    const { time, megabytes } = await measure(`
      const bytes = (await import("node:fs")).readFileSync(${JSON.stringify(path)});
      const action = () => readTable(bytes);`);
    sizes.push([figure(statSync(path).size / 1e6, 2), figure(time, 2), figure(megabytes, 2)]);
  }
  rmSync(path);
  return [
    markdownTable(["50 MB of numbers", "Seconds", "`readTable` is faster by"], rows),
    markdownTable(["`readTable`, MB", "Seconds", "Peak MB"], sizes),
  ].join("\n\n");
}

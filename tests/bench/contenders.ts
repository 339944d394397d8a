// Fitting and predicting beside the peers, all at their defaults on one thread.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Iim, Qfam } from "granulearn";
import { markdownTable } from "../support/markdown.js";
import { lightgbmPython } from "./peers/install.js";
import { type Dense, type Problem, writeDense } from "./problems.js";
import { figure, geometricMean, seconds, times } from "./timing.js";

interface Result {
  fit: number;
  predict: number;
  score: number;
}

const NPM_PEERS = ["ml-xgboost", "libsvm-js", "TensorFlow.js"];
const PEER_SECONDS = 20;

async function ours({ classify, train, test }: Problem): Promise<Result> {
  const type = classify ? Qfam : Iim;
  const fit = await seconds(() => type.fit(train));
  const model = await type.fit(train);
  const predict = await seconds(() => model.predict(test));
  const scores = model.evaluate(test);
  model.dispose();
  return { fit, predict, score: "accuracy" in scores ? scores.accuracy : scores.rmse };
}

function peer(
  program: string,
  args: string[],
  dense: Dense,
  limit?: number,
): Result | "over" | "fails" {
  const options = {
    encoding: "utf8",
    timeout: limit && 1000 * limit,
    killSignal: "SIGKILL",
  } as const;
  const { status, stdout, error } = spawnSync(program, [...args, JSON.stringify(dense)], options);
  if (status !== 0) return error ? "over" : "fails";
  return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
}

const script = (name: string) => fileURLToPath(new URL(`peers/${name}`, import.meta.url));

export async function contenders(
  problems: Problem[],
  scratch: string,
  withNpm: boolean,
): Promise<string> {
  const python = lightgbmPython();
  const npmPeers = withNpm ? NPM_PEERS : [];
  const rows: string[][] = [];
  for (const classify of [true, false]) {
    const model = classify ? "Qfam" : "Iim";
    const ratios: number[][] = [];
    for (const problem of problems.filter((p) => p.classify === classify)) {
      const dense = writeDense(problem, join(scratch, "dense"));
      const own = await ours(problem);
      const native = peer(python, [script("lightgbm_peer.py")], dense);
      if (typeof native === "string") throw new Error(`LightGBM failed on ${problem.name}.`);
      const others = npmPeers.map((name) =>
        peer(
          process.execPath,
          ["--import", "tsx", script("npm-peer.ts"), name],
          dense,
          PEER_SECONDS,
        ),
      );
      // A peer that is stopped counts at the limit, which understates the ratio.
      const fastest = Math.min(
        ...others.map((r) => (r === "fails" ? Infinity : r === "over" ? PEER_SECONDS : r.fit)),
      );
      const ratio = [
        native.fit / own.fit,
        native.predict / own.predict,
        ...(withNpm ? [fastest / own.fit] : []),
      ];
      const cell = (r: Result | string) =>
        typeof r === "string"
          ? r.replace("over", `over ${PEER_SECONDS}`)
          : `${figure(r.fit, 2)} (${classify ? (100 * r.score).toFixed(1) : figure(r.score)})`;
      ratios.push(ratio);
      rows.push([
        `${model}, ${problem.name}`,
        ...[own, native, ...others].map(cell),
        ...ratio.map(times),
      ]);
    }
    const means = (ratios[0] ?? []).map((_, j) => geometricMean(ratios.map((r) => r[j] as number)));
    rows.push([
      `**${model}, geometric mean**`,
      "",
      "",
      ...npmPeers.map(() => ""),
      ...means.map((m) => `**${times(m)}**`),
    ]);
  }
  const ratioNames = [
    "Fit vs LightGBM",
    "Predict vs LightGBM",
    ...(withNpm ? ["Fit vs fastest npm peer"] : []),
  ];
  return markdownTable(
    ["Seconds to fit (score)", "granulearn", "LightGBM", ...npmPeers, ...ratioNames],
    rows,
  );
}

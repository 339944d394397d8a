// Fitting and predicting beside the peers, all at their defaults on one thread.
import { Iim, Qfam } from "granulearn";
import { markdownTable } from "../support/markdown.js";
import { type Peer, type Result, runPeer } from "./peers/index.js";
import { GROUPS, groupOf, type Problem } from "./problems.js";
import { figure, geometricMean, seconds, times } from "./timing.js";

export interface Contest {
  /** Predicting is compared with the first. */
  peers: readonly Peer[];
  /** The seconds after which a peer is stopped. */
  limit: number;
  scratch: string;
}

async function ours({ classify, train, test }: Problem): Promise<Result> {
  const type = classify ? Qfam : Iim;
  const fit = await seconds(() => type.fit(train));
  const model = await type.fit(train);
  const predict = await seconds(() => model.predict(test));
  const scores = model.evaluate(test);
  model.dispose();
  return { fit, predict, score: "accuracy" in scores ? scores.accuracy : scores.rmse };
}

/** The cells of a problem's row: the timings, and the ratios, with NaN where there is none. */
async function race(problem: Problem, { peers, limit, scratch }: Contest) {
  console.error(problem.name);
  const own = await ours(problem);
  const others = peers.map((peer) => runPeer(peer, problem, scratch, limit));
  const timings = [own, ...others].map((result) => {
    if (typeof result === "string") return result === "stopped" ? `over ${limit}` : result;
    const score = problem.classify ? (100 * result.score).toFixed(1) : figure(result.score);
    return `${figure(result.fit, 2)} (${score})`;
  });
  // A peer that is stopped counts at the limit, which understates the ratio.
  const fits = others.map((r) => (r === "fails" ? Number.NaN : r === "stopped" ? limit : r.fit));
  const predict = typeof others[0] === "object" ? others[0].predict : Number.NaN;
  return { timings, ratios: [...fits.map((fit) => fit / own.fit), predict / own.predict] };
}

export async function contenders(problems: Problem[], contest: Contest): Promise<string> {
  const { peers } = contest;
  const show = (ratio: number) => (Number.isNaN(ratio) ? "" : times(ratio));
  const rows: string[][] = [];
  for (const group of GROUPS) {
    const found: number[][] = [];
    for (const problem of problems.filter((candidate) => groupOf(candidate) === group)) {
      const { timings, ratios } = await race(problem, contest);
      found.push(ratios);
      rows.push([problem.name, ...timings, ...ratios.map(show)]);
    }
    const means = found[0]?.map((_, j) =>
      geometricMean(found.map((ratios) => ratios[j] as number).filter(Number.isFinite)),
    );
    if (!means) continue;
    const cells = [`${group}, geometric mean`, "", ...peers.map(() => ""), ...means.map(show)];
    rows.push(cells.map((cell) => cell && `**${cell}**`));
  }
  const ratios = [...peers.map((peer) => `Fit vs ${peer}`), `Predict vs ${peers[0]}`];
  return markdownTable(["Seconds to fit (score)", "granulearn", ...peers, ...ratios], rows);
}

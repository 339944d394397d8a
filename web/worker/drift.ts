// The playground's stream, whose rule changes as the rows arrive.
import { randomLcg } from "d3-random";
import { Qfam, type QfamOptions } from "granulearn";
import { DRIFT_ROWS, DRIFT_STEP, DRIFTS, type Drift } from "../samples/toys.js";
import { type LabelledPoint, regionsByLabel } from "./playground.js";
import { range } from "./rows.js";

const TEST_ROWS = 400;

const CONTESTANTS = {
  steady: { halfLife: 1e9, without: ["shortMemory"] },
  adapting: {},
} satisfies Record<string, QfamOptions>;

export type Contestant = keyof typeof CONTESTANTS;
export type DriftFrame = Awaited<ReturnType<typeof driftFrame>>;

function drawn(
  drift: Drift,
  count: number,
  random: () => number,
  timeOf: (i: number) => number,
): LabelledPoint[] {
  return range(0, count).map((i) => {
    const [x, y] = [random(), random()];
    return { x, y, label: Number(DRIFTS[drift].holds(x, y, timeOf(i) / DRIFT_ROWS)) };
  });
}

function frameOf(models: Record<Contestant, Qfam>, test: LabelledPoint[], latest: LabelledPoint[]) {
  const view = (model: Qfam) => ({
    accuracy: model.evaluate(test).accuracy,
    regions: regionsByLabel(model),
    boxes: [],
  });
  return { steady: view(models.steady), adapting: view(models.adapting), latest };
}

async function start(drift: Drift) {
  const create = (name: Contestant) => Qfam.create({ target: "label", ...CONTESTANTS[name] });
  const models = { steady: await create("steady"), adapting: await create("adapting") };
  const rows = drawn(drift, DRIFT_ROWS, randomLcg(0.2), (i) => i);
  return { drift, models, rows, frames: [] as ReturnType<typeof frameOf>[] };
}

let stream: Awaited<ReturnType<typeof start>> | undefined;

/** A stream cannot be wound back, so each frame is kept once it has been reached. */
export async function driftFrame(drift: Drift, step: number) {
  if (stream?.drift !== drift) {
    for (const model of Object.values(stream?.models ?? {})) model.dispose();
    stream = await start(drift);
  }
  const { models, rows, frames } = stream;
  while (frames.length <= step) {
    const end = (frames.length + 1) * DRIFT_STEP;
    const latest = rows.slice(end - DRIFT_STEP, end);
    for (const model of Object.values(models)) model.learn(latest);
    frames.push(
      frameOf(
        models,
        drawn(drift, TEST_ROWS, randomLcg(0.7), () => end - 1),
        latest,
      ),
    );
  }
  const history = frames.slice(0, step + 1).map(({ steady, adapting }, i) => ({
    rows: (i + 1) * DRIFT_STEP,
    steady: steady.accuracy,
    adapting: adapting.accuracy,
  }));
  return { ...(frames[step] as (typeof frames)[number]), history };
}

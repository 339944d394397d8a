// Every frame is learned afresh from the same seeded rows, so any slider can move at any time.
import { randomLcg, randomNormal } from "d3-random";
import { Iim, type IimOptions, Qfam } from "granulearn";
import type { Axis, Point } from "../axis.js";
import { CURVES, type Curve, PROBLEMS, type Problem } from "../samples/toys.js";
import { boxesOf, regionsOf } from "./plane.js";
import { range } from "./rows.js";

export interface LabelledPoint extends Point {
  /** 0 or 1. */
  label: number;
}

export interface BoxesSettings {
  problem: Problem;
  /** How many rows have arrived. */
  rows: number;
  noise: number;
  vigilance: number;
  choiceWeight: number;
  /** The user's own points, each with the number of rows that had arrived before it. */
  added: (LabelledPoint & { after: number })[];
}

export interface CurveSettings extends Pick<IimOptions, "global" | "local"> {
  curve: Curve;
  noise: number;
  contexts: number;
  clusters: number;
  added: Point[];
}

const TEST_ROWS = 2000;
const MOST_POINTS = 200;
const FAINT = 0.1;
const CURVE_ROWS = 200;
const CURVE_STEPS = 200;

const unit = (name: string): Axis => ({ name, type: "number", domain: [0, 1], categories: [] });
const [X, Y] = [unit("x"), unit("y")];

function stream(problem: Problem, rows: number, noise: number, seed: number): LabelledPoint[] {
  const random = randomLcg(seed);
  return range(0, rows).map((row) => {
    // Two opposite corners come first, so the scaling stays the same as rows arrive.
    const [x, y] = row < 2 ? [row, row] : [random(), random()];
    return { x, y, label: Number(PROBLEMS[problem].holds(x, y) !== random() < noise) };
  });
}

/** Classes are numbered as the model met them, and colours must follow the labels. */
function byLabel<T extends { label: number }>({ classes }: Qfam, shapes: T[]): T[] {
  return shapes.map((shape) => ({ ...shape, label: Number(classes[shape.label]) }));
}

export const regionsByLabel = (model: Qfam) => byLabel(model, regionsOf(model, X, Y));

export async function boxesFrame(settings: BoxesSettings) {
  const { problem, vigilance, added } = settings;
  const arrived = stream(problem, settings.rows, settings.noise, 0.1);
  const rows = [...arrived];
  for (const { after, ...point } of added.toReversed()) rows.splice(after, 0, point);
  const test = stream(problem, TEST_ROWS, 0, 0.7);

  async function learn(choiceWeight: number) {
    const options = { preset: "paper", target: "label", shuffle: false } as const;
    const model = await Qfam.fit(rows, { ...options, vigilance, choiceWeight });
    const view = {
      accuracy: model.evaluate(test).accuracy,
      regions: regionsByLabel(model),
      boxes: byLabel(model, boxesOf(model, model.nodes(), X, Y)),
    };
    model.dispose();
    return view;
  }

  const fam = await learn(1);
  return {
    // FAM never looks at the Q-values, so its boxes are all drawn alike.
    fam: { ...fam, boxes: fam.boxes.map((box) => ({ ...box, q: FAINT })) },
    qfam: await learn(settings.choiceWeight),
    latest: arrived.slice(-MOST_POINTS),
    rows: rows.length,
  };
}

export async function curveFrame({ curve, noise, added, ...options }: CurveSettings) {
  const random = randomLcg(0.3);
  const normal = randomNormal.source(random)();
  const drawn = range(0, CURVE_ROWS).map(() => {
    const x = random();
    return { x, y: CURVES[curve].at(x) + noise * normal() };
  });
  const rows = [...drawn, ...added];
  const model = await Iim.fit(rows, { preset: "paper", target: "y", ...options });
  const parts = <T extends { x: number }>(points: T[]) =>
    model.components(points).map((components, i) => ({ ...(points[i] as T), ...components }));
  const { contexts, rules } = model.rules();
  const frame = {
    rows: parts(rows),
    line: parts(range(0, CURVE_STEPS + 1).map((step) => ({ x: step / CURVE_STEPS }))),
    centres: parts(rules.map(({ centre, context }) => ({ x: Number(centre.x), context }))),
    contexts,
    rmse: model.evaluate(rows).rmse,
  };
  model.dispose();
  return frame;
}

export type BoxesFrame = Awaited<ReturnType<typeof boxesFrame>>;
export type CurveFrame = Awaited<ReturnType<typeof curveFrame>>;

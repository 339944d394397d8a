// A few points for each chart, written out so that a snapshot does not move with the models.
import type { ClassScores, Context, GlobalCurve, IimRule, Importance } from "granulearn";
import type { Axis } from "../../web/axis.js";
import { actualPredictedChart } from "../../web/plots/actual-predicted.js";
import { arenaChart } from "../../web/plots/arena.js";
import { centresChart } from "../../web/plots/centres.js";
import type { Chart } from "../../web/plots/chart.js";
import { contextsChart } from "../../web/plots/contexts.js";
import { contributionsChart } from "../../web/plots/contributions.js";
import { correctionsChart } from "../../web/plots/corrections.js";
import { curveChart } from "../../web/plots/curve.js";
import { decisionMapChart } from "../../web/plots/decision-map.js";
import { dependenceChart } from "../../web/plots/dependence.js";
import { driftChart } from "../../web/plots/drift.js";
import { globalCurveChart } from "../../web/plots/global-curve.js";
import { globalEffectsChart } from "../../web/plots/global-effects.js";
import { growthChart } from "../../web/plots/growth.js";
import { importanceChart } from "../../web/plots/importance.js";
import { overTimeChart } from "../../web/plots/over-time.js";
import { precisionRecallChart } from "../../web/plots/precision-recall.js";
import { residualsChart } from "../../web/plots/residuals.js";
import { rocChart } from "../../web/plots/roc.js";

const STEPS = [0, 1, 2, 3];
const DAY = 86_400_000;

const held = STEPS.map((row) => ({
  row,
  repeat: 0,
  actual: 1013 + row / 4,
  predicted: 1013.1 + row / 5,
}));
const errors = [-2, -1, -1, 0, 0, 0, 1, 3];
const contexts: Context[] = [
  { name: "negative error", lower: -3, mode: -1, upper: 1 },
  { name: "positive error", lower: -1, mode: 1, upper: 3 },
];

const width: Axis = { name: "width", type: "number", domain: [0, 1], categories: [] };
const crate: Axis = {
  name: "crate",
  type: "category",
  domain: [-0.5, 1.5],
  categories: ["wood", "card"],
};
const points = STEPS.map((index) => ({
  index,
  x: (index + 1) / 5,
  y: index % 2,
  target: index < 2 ? "plum" : "melon",
}));
const plane = { x: width, y: crate, points, shown: 4, total: 4 };
const regions = [0, 1].map((label) => ({
  x1: label / 2,
  x2: (label + 1) / 2,
  y1: 0,
  y2: 1,
  label,
}));
const boxes = [{ x1: 0.1, x2: 0.4, y1: 0.2, y2: 0.9, label: 0, q: 0.64 }];

const line = STEPS.map((i) => ({ x: i / 3, global: 0.2 + i / 5, local: i === 2 ? 0.1 : -0.02 }));
const curveFrame = {
  rows: line.map((point) => ({ ...point, y: point.global + 1.2 * point.local })),
  line,
  centres: line.slice(1, 3).map((point, context) => ({ ...point, context })),
  contexts,
  rmse: 0.01,
};

const importance = (column: string, value: number): Importance => ({
  ...{ column, importance: value, lower: value - 0.03, upper: value + 0.03 },
  ...{ deviation: 0.01, measured: true },
});
const ranked = [importance("width", 0.6), importance("weight", 0.2), importance("shelf", 0.01)];

const curve: GlobalCurve = {
  ...{ column: "area", axis: "value", strength: 1 },
  steps: [null, 40, 60].map((above, i) => ({
    kind: "range",
    share: 1 / 3,
    above,
    upTo: [40, 60, null][i] ?? null,
    effects: [100 * (i - 1)],
  })),
};
const flagging = STEPS.map((flagged) => ({
  flagged,
  recall: flagged / 3,
  precision: 1 - flagged / 5,
}));
const roc = STEPS.map((i) => ({ falsePositiveRate: (i / 3) ** 3, truePositiveRate: i / 3 }));
const ofNumber = { shown: [], start: 0 };
const ofClasses = { shown: ["plum", "melon"], start: 0 };

/** By the name of each chart's file. */
export const CHARTS: Record<string, Chart<unknown>> = {
  "actual-predicted": actualPredictedChart(held, "pressure"),
  arena: arenaChart(
    { accuracy: 0.9, regions, boxes },
    [{ x: 0.2, y: 0.3, label: 0 }],
    [{ x: 0.7, y: 0.6, label: 1 }],
    { boxes: true, points: true },
  ),
  centres: centresChart({
    ...plane,
    contexts,
    centres: [{ index: 0, x: 0.5, y: 1, rule: { context: 1, correction: 2 } as IimRule }],
  }),
  contexts: contextsChart(contexts, errors),
  contributions: contributionsChart(
    500,
    [
      { text: "area is 80", amount: 200 },
      { text: "floor is 0", amount: -50 },
    ],
    { label: "rent", signed: String },
  ),
  corrections: correctionsChart(curveFrame),
  curve: curveChart(curveFrame, [{ x: 0.5, y: 0.9 }]),
  "decision-map": decisionMapChart({ ...plane, regions, boxes }, ["plum", "melon"]),
  dependence: dependenceChart(
    STEPS.map((value) => ({ value, probabilities: [1 - value / 4, value / 4] })),
    width,
    "fruit",
    ofClasses,
  ),
  drift: driftChart(
    STEPS.map((i) => ({ rows: 100 * (i + 1), steady: 0.9 - i / 8, adapting: 0.9 })),
    600,
  ),
  "global-curve": globalCurveChart(curve, "rent", ofNumber),
  "global-effects": globalEffectsChart(
    [
      { name: "wood", effects: [0.2, -0.2] },
      { name: "card", effects: [-0.1, 0.1] },
    ],
    "fruit",
    ofClasses,
  ),
  growth: growthChart(STEPS.map((i) => ({ rows: 10 * i * i, nodes: 4 * i }))),
  importance: importanceChart(ranked.slice(1), ranked, { name: "Log loss gained", least: 0.2 }),
  "over-time": overTimeChart(
    held.map((row) => ({
      ...row,
      x: Date.UTC(2024, 0, 1) + 7 * DAY * row.row,
      lower: row.predicted - 0.2,
      upper: row.predicted + 0.2,
    })),
    { name: "day", type: "date" },
    "pressure",
  ),
  "precision-recall": precisionRecallChart(
    flagging,
    { flagged: 2, recall: 2 / 3, precision: 0.6 },
    0.4,
  ),
  residuals: residualsChart(errors.map((before) => ({ before, after: before / 3 }))),
  roc: rocChart([{ label: "plum", auc: 0.75, roc, series: 0 } as ClassScores & { series: number }]),
};

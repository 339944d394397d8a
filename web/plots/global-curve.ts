import * as Plot from "@observablehq/plot";
import type { GlobalCurve, Label } from "granulearn";
import { milliseconds } from "../axis.js";
import {
  type Chart,
  colourOf,
  heightFor,
  MARGINS,
  scale,
  seriesLegend,
  symbolOf,
} from "./chart.js";

/** The classes to draw, and the index of the first; none for a number. */
export interface Series {
  shown: Label[];
  start: number;
}

const AXES = {
  value: "",
  category: "",
  hour: ": hour of the day",
  weekday: ": day of the week, from Monday",
  season: ": day of the year",
};
const PERIODS: Record<string, [number, number]> = {
  hour: [0, 24],
  weekday: [0, 7],
  season: [0, 365],
};

export const curveName = ({ column, axis }: Pick<GlobalCurve, "column" | "axis">) =>
  column + AXES[axis];

export function effectScale(target: string, { shown }: Series): Plot.ScaleOptions {
  return shown.length > 0
    ? scale("Change in probability", { grid: true, nice: true, tickFormat: "+%" })
    : scale(`Change in ${target}`, { grid: true, nice: true });
}

export const seriesOf = ({ shown, start }: Series) =>
  shown.length > 0 ? shown.map((_, i) => start + i) : [0];

/** A curve over numbers or dates, in the steps that the model has. */
export function globalCurveChart(curve: GlobalCurve, target: string, series: Series): Chart {
  const ranges = curve.steps.filter((step) => step.kind === "range");
  const edges = ranges.flatMap(({ above, upTo }) => [above, upTo]).filter((edge) => edge !== null);
  const [first = 0, last = 0] = [edges[0], edges.at(-1)].map((edge) => milliseconds(edge ?? 0));
  // The outermost steps have no end, and are drawn a short way.
  const reach = 0.06 * (last - first) || 1;
  const [low, high] = PERIODS[curve.axis] ?? [first - reach, last + reach];
  const lines = seriesOf(series).map((index) => {
    const steps = ranges.map(({ above, upTo, effects }) => ({
      from: above === null ? low : milliseconds(above),
      to: upTo === null ? high : milliseconds(upTo),
      effect: effects[index] ?? 0,
    }));
    const corners = steps.flatMap(({ from, to, effect }) => [
      [from, effect],
      [to, effect],
    ]);
    return [
      Plot.line(corners, { stroke: colourOf(index), strokeWidth: 2 }),
      Plot.dot(corners.slice(-1), { fill: colourOf(index), symbol: symbolOf(index), r: 4 }),
    ];
  });
  const dated = typeof edges[0] === "string";
  return {
    description: `How ${curveName(curve)} moves the prediction of ${target}.`,
    legend: series.shown.length > 0 ? seriesLegend(series.shown, series.start) : undefined,
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.6),
      x: scale(curveName(curve), {
        domain: [low, high],
        ...(dated && { type: "utc", tickFormat: undefined }),
      }),
      y: effectScale(target, series),
      marks: [Plot.ruleY([0], { strokeOpacity: 0.4 }), lines],
    }),
  };
}

import * as Plot from "@observablehq/plot";
import type { Axis } from "../axis.js";
import { amount, count } from "../format.js";
import { type Chart, colourOf, heightFor, LINE, MARGINS, pointerAt, scale } from "./chart.js";

export interface Moment {
  row: number;
  /** Its place on the axis of time. */
  x: number;
  actual: number;
  predicted: number;
  lower: number;
  upper: number;
}

/** `moments` are in order of time. */
export function overTimeChart(
  moments: Moment[],
  time: Pick<Axis, "name" | "type">,
  target: string,
  spread?: number,
): Chart<Moment> {
  const points = moments.map((moment) => ({ ...moment, y: moment.actual }));
  return {
    description: `Actual and predicted ${target} over ${time.name}, for ${count(moments.length, "unseen row")}.`,
    legend: [
      { text: "Actual", colour: "currentColor", glyph: "●" },
      { text: "Predicted, with its 90% band", colour: colourOf(0), glyph: LINE },
    ],
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.38),
      x: scale(time.name, time.type === "date" ? { type: "utc", tickFormat: undefined } : {}),
      y: scale(target, { grid: true, nice: true }),
      marks: [
        Plot.areaY(moments, {
          x: "x",
          y1: "lower",
          y2: "upper",
          fill: colourOf(0),
          fillOpacity: 0.18,
          className: "band",
        }),
        Plot.line(moments, { x: "x", y: "predicted", stroke: colourOf(0), strokeWidth: 1.5 }),
        Plot.dot(points, { x: "x", y: "y", r: 1.8, fill: "currentColor", className: "points" }),
        pointerAt(
          points,
          ({ row, actual, predicted }) =>
            `Row ${row + 1}\nActual ${amount(actual, spread)}\nPredicted ${amount(predicted, spread)}`,
        ),
      ],
    }),
  };
}

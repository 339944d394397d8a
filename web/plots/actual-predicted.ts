import * as Plot from "@observablehq/plot";
import type { HeldOut } from "granulearn";
import { amount, count } from "../format.js";
import { type Chart, colourOf, heightFor, MARGINS, MUTED, pointerAt, scale } from "./chart.js";

export function actualPredictedChart(
  rows: HeldOut<number>[],
  target: string,
  spread?: number,
): Chart<HeldOut<number>> {
  const points = rows.map((row) => ({ ...row, x: row.predicted, y: row.actual }));
  const values = points.flatMap(({ x, y }) => [x, y]);
  const domain = [Math.min(...values), Math.max(...values)];
  const shared = { domain, grid: true, inset: 6 };
  return {
    description: `Actual against predicted ${target} for ${count(rows.length, "unseen row")}.`,
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.85),
      x: scale(`Predicted ${target}`, shared),
      y: scale(`Actual ${target}`, shared),
      marks: [
        Plot.line(
          domain.map((end) => [end, end]),
          { stroke: MUTED, strokeDasharray: "4 4" },
        ),
        Plot.dot(points, {
          x: "x",
          y: "y",
          r: 2.6,
          fill: colourOf(0),
          fillOpacity: rows.length > 500 ? 0.35 : 0.6,
          className: "points",
        }),
        pointerAt(
          points,
          ({ row, x, y }) =>
            `Row ${row + 1}\nActual ${amount(y, spread)}\nPredicted ${amount(x, spread)}`,
        ),
      ],
    }),
  };
}

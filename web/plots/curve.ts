import * as Plot from "@observablehq/plot";
import type { Point } from "../axis.js";
import type { CurveFrame } from "../worker/playground.js";
import { type Chart, colourOf, DASHED, heightFor, LINE, MARGINS, MUTED, scale } from "./chart.js";

export function curveChart({ rows, line }: CurveFrame, added: Point[]): Chart {
  const curve = { x: "x", strokeWidth: 2.5, clip: true };
  return {
    description: "Points along a curve, with the global formula and the corrected prediction.",
    legend: [
      { text: "Global formula", colour: colourOf(1), glyph: DASHED },
      { text: "With the local rules", colour: colourOf(0), glyph: LINE },
    ],
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.38),
      x: scale("x", { domain: [0, 1] }),
      y: scale("y", { domain: [-0.1, 1.1], grid: true }),
      marks: [
        Plot.dot(rows, {
          x: "x",
          y: "y",
          r: 2.2,
          fill: MUTED,
          fillOpacity: 0.6,
          clip: true,
          className: "points",
        }),
        Plot.dot(added, { x: "x", y: "y", r: 6, stroke: "currentColor" }),
        Plot.line(line, { ...curve, y: "global", stroke: colourOf(1), strokeDasharray: "6 4" }),
        Plot.line(line, {
          ...curve,
          y: ({ global, local }) => global + local,
          stroke: colourOf(0),
        }),
      ],
    }),
  };
}

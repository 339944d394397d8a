import * as Plot from "@observablehq/plot";
import type { CurveFrame } from "../worker/playground.js";
import {
  type Chart,
  colourOf,
  heightFor,
  MARGINS,
  MUTED,
  scale,
  seriesLegend,
  symbolOf,
} from "./chart.js";

export function correctionsChart({ rows, line, centres, contexts }: CurveFrame): Chart {
  return {
    description:
      "The global formula's errors along x, the local correction, and the rules' centres.",
    legend: seriesLegend(contexts.map(({ name }) => name)),
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.35),
      x: scale("x", { domain: [0, 1] }),
      y: scale("Error of the global formula", { grid: true }),
      marks: [
        Plot.dot(rows, {
          x: "x",
          y: ({ y, global }) => y - global,
          r: 2,
          fill: MUTED,
          fillOpacity: 0.5,
        }),
        Plot.line(line, { x: "x", y: "local", strokeWidth: 1.5 }),
        Plot.dot(centres, {
          x: "x",
          y: "local",
          r: 6,
          fill: { value: ({ context }) => colourOf(context), scale: null },
          symbol: ({ context }: { context: number }) => symbolOf(context),
          stroke: "var(--surface)",
          className: "centres",
        }),
      ],
    }),
  };
}

import * as Plot from "@observablehq/plot";
import type { Context } from "granulearn";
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
import { bars, errorDomain } from "./histogram.js";

export function contextsChart(contexts: Context[], errors: number[]): Chart {
  const [low, high] =
    errors.length > 0
      ? errorDomain(errors)
      : [contexts[0]?.lower ?? 0, contexts.at(-1)?.upper ?? 1];
  const peaks = contexts.map(({ mode }) => mode);
  const domain: [number, number] = [Math.min(low, ...peaks), Math.max(high, ...peaks)];
  const bins = bars(errors, domain);
  const tallest = Math.max(1, ...bins.map(({ rows }) => rows));
  const triangles = contexts.map(({ lower, mode, upper }, i) => {
    // The outermost contexts hold every error beyond their peaks in full.
    const left = i === 0 ? [domain[0], 1] : [lower, 0];
    const right = i === contexts.length - 1 ? [domain[1], 1] : [upper, 0];
    return [
      Plot.line([left, [mode, 1], right], { stroke: colourOf(i), strokeWidth: 2 }),
      Plot.dot([[mode, 1]], { fill: colourOf(i), symbol: symbolOf(i), r: 5 }),
    ];
  });
  return {
    description: `${contexts.length} overlapping triangles over a histogram of the global formula's errors.`,
    legend: seriesLegend(contexts.map(({ name }) => name)),
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.35),
      x: scale("Error of the global formula", { domain }),
      y: scale("Membership", { domain: [0, 1], ticks: 2, insetTop: 6 }),
      marks: [
        Plot.rectY(bins, {
          x1: "from",
          x2: "to",
          y: ({ rows }) => (0.9 * rows) / tallest,
          fill: MUTED,
          fillOpacity: 0.25,
          inset: 0.5,
        }),
        triangles,
        Plot.ruleY([0]),
      ],
    }),
  };
}

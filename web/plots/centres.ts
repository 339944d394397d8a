import * as Plot from "@observablehq/plot";
import { signed } from "../format.js";
import type { centresOver } from "../worker/plane.js";
import {
  type Chart,
  colourOf,
  MUTED,
  planeLayout,
  pointerAt,
  seriesLegend,
  symbolOf,
} from "./chart.js";

type View = ReturnType<typeof centresOver>;
type Centre = View["centres"][number];
type Spot = Centre | View["points"][number];

export function centresChart({ x, y, points, centres, contexts }: View): Chart<Spot> {
  const title = (spot: Spot) =>
    "rule" in spot
      ? `Rule ${spot.index + 1} adds ${signed(spot.rule.correction)} here`
      : `Row ${spot.index + 1}: ${spot.target}`;
  const at = { x: "x", y: "y", clip: true };
  return {
    description: `The centres of ${centres.length} local rules over ${x.name} and ${y.name}.`,
    legend: seriesLegend(contexts.map(({ name }) => name)),
    plot: (width) => ({
      ...planeLayout(x, y, width),
      marks: [
        Plot.dot(points, { ...at, r: 2, fill: MUTED, fillOpacity: 0.35, className: "points" }),
        Plot.dot(centres, {
          ...at,
          r: 6.5,
          fill: { value: ({ rule }: Centre) => colourOf(rule.context), scale: null },
          symbol: ({ rule }: Centre) => symbolOf(rule.context),
          stroke: "var(--surface)",
          className: "centres",
        }),
        Plot.frame({ stroke: "var(--line)" }),
        pointerAt<Spot>([...centres, ...points], title),
      ],
    }),
  };
}

import * as Plot from "@observablehq/plot";
import { count } from "../format.js";
import { type Chart, colourOf, heightFor, MARGINS, scale } from "./chart.js";

export function growthChart(growth: { rows: number; nodes: number }[]): Chart {
  const at = { x: "rows", y: "nodes" };
  const last = growth.at(-1) ?? { rows: 0, nodes: 0 };
  return {
    description: `${count(last.nodes, "box", "boxes")} after ${count(last.rows, "row")}.`,
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.3),
      x: scale("Rows learned", { zero: true }),
      y: scale("Boxes", { zero: true, grid: true, nice: true }),
      marks: [
        Plot.areaY(growth, { ...at, fill: colourOf(0), fillOpacity: 0.12 }),
        Plot.line(growth, { ...at, stroke: colourOf(0), strokeWidth: 2, tip: true }),
      ],
    }),
  };
}

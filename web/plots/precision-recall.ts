import * as Plot from "@observablehq/plot";
import type { OperatingPoint } from "granulearn";
import { percent } from "../format.js";
import { type Chart, colourOf, heightFor, MARGINS, MUTED, scale } from "./chart.js";

type Scores = Pick<OperatingPoint, "precision" | "recall" | "flagged">;

/** `chance` is the class's share of all rows, which is the precision of flagging at random. */
export function precisionRecallChart(curve: Scores[], chosen: Scores, chance: number): Chart {
  const share = { domain: [0, 1], tickFormat: "%", grid: true };
  const at = { x: "recall", y: "precision" };
  // With nothing flagged there is no precision.
  const defined = (points: Scores[]) => points.filter(({ flagged }) => flagged > 0);
  return {
    description: `Precision against recall at every threshold. The chosen one has ${percent(chosen.precision)} and ${percent(chosen.recall)}.`,
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width),
      x: scale("Recall: found", share),
      y: scale("Precision: right when flagged", share),
      marks: [
        Plot.ruleY([chance], { stroke: MUTED, strokeDasharray: "4 4" }),
        Plot.line(defined(curve), { ...at, stroke: colourOf(0), strokeWidth: 2 }),
        Plot.dot(defined([chosen]), { ...at, r: 6, fill: colourOf(1), stroke: "currentColor" }),
      ],
    }),
  };
}

import * as Plot from "@observablehq/plot";
import { amount, percent } from "../format.js";
import type { DriftFrame } from "../worker/drift.js";
import { type Chart, colourOf, DASHED, heightFor, LINE, MARGINS, scale } from "./chart.js";

export function driftChart(history: DriftFrame["history"], allRows: number): Chart {
  const { rows = 0, steady = 0, adapting = 0 } = history.at(-1) ?? {};
  const line = { x: "rows", strokeWidth: 2 };
  return {
    description: `After ${amount(rows)} rows, the model that forgets is ${percent(adapting)} right, and the other ${percent(steady)}.`,
    legend: [
      { text: "Never forgets", colour: colourOf(3), glyph: DASHED },
      { text: "Forgets when it must", colour: colourOf(2), glyph: LINE },
    ],
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.2),
      x: scale("Rows so far", { domain: [0, allRows] }),
      y: scale("Right by the rule of the moment", { domain: [0, 1], grid: true, tickFormat: "%" }),
      marks: [
        Plot.line(history, { ...line, y: "steady", stroke: colourOf(3), strokeDasharray: "6 4" }),
        Plot.line(history, { ...line, y: "adapting", stroke: colourOf(2) }),
      ],
    }),
  };
}

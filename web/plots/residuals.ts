import * as Plot from "@observablehq/plot";
import { type Chart, colourOf, DASHED, heightFor, LINE, MARGINS, scale } from "./chart.js";
import { bars, errorDomain } from "./histogram.js";

export function residualsChart(residuals: { before: number; after: number }[]): Chart {
  const before = residuals.map((residual) => residual.before);
  const after = residuals.map((residual) => residual.after);
  const domain = errorDomain(before);
  const layer = (errors: number[], series: number, strokeDasharray?: string) => {
    const bins = bars(errors, domain);
    const outline = bins.flatMap(({ from, to, rows }) => [
      [from, rows],
      [to, rows],
    ]);
    return [
      Plot.rectY(bins, {
        x1: "from",
        x2: "to",
        y: "rows",
        fill: colourOf(series),
        fillOpacity: 0.18,
      }),
      Plot.line(outline, { stroke: colourOf(series), strokeWidth: 2, strokeDasharray }),
    ];
  };
  return {
    description: "Two histograms of the errors: before and after the local rules.",
    legend: [
      { text: "Global formula alone", colour: colourOf(1), glyph: DASHED },
      { text: "With the local rules", colour: colourOf(0), glyph: LINE },
    ],
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width, 0.8),
      x: scale("Error (actual − predicted)", { domain }),
      y: scale("Rows", { grid: true }),
      marks: [layer(before, 1, "4 3"), layer(after, 0), Plot.ruleY([0])],
    }),
  };
}

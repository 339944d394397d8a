import * as Plot from "@observablehq/plot";
import type { ClassScores } from "granulearn";
import { score } from "../format.js";
import { shortNames } from "../shorten.js";
import {
  type Chart,
  colourOf,
  glyphOf,
  heightFor,
  MARGINS,
  MUTED,
  scale,
  symbolOf,
} from "./chart.js";

export function rocChart(classes: (ClassScores & { series: number })[]): Chart {
  const share = { domain: [0, 1], tickFormat: "%", grid: true };
  const at = { x: "falsePositiveRate", y: "truePositiveRate" };
  const marks = classes.map(({ roc, series }) => {
    const knee = roc.toSorted(
      (a, b) => b.truePositiveRate - b.falsePositiveRate - a.truePositiveRate + a.falsePositiveRate,
    );
    return [
      Plot.line(roc, { ...at, stroke: colourOf(series), strokeWidth: 2 }),
      Plot.dot(knee.slice(0, 1), { ...at, fill: colourOf(series), symbol: symbolOf(series), r: 5 }),
    ];
  });
  const short = shortNames(
    classes.map(({ label }) => label),
    30,
  );
  return {
    description: "The share of each class that is found, against the share of false alarms.",
    legend: classes.map(({ label, auc, series }) => ({
      text: `${short(label)} (AUC ${score(auc ?? 0)})`,
      colour: colourOf(series),
      glyph: glyphOf(series),
    })),
    plot: (width) => ({
      ...MARGINS,
      height: heightFor(width),
      x: scale("False alarms", share),
      y: scale("Found", share),
      marks: [
        Plot.line(
          [
            [0, 0],
            [1, 1],
          ],
          { stroke: MUTED, strokeDasharray: "4 4" },
        ),
        marks,
      ],
    }),
  };
}

import * as Plot from "@observablehq/plot";
import type { Importance } from "granulearn";
import { shortNames } from "../shorten.js";
import { type Chart, colourOf, MARGINS, MUTED, scale } from "./chart.js";

const matters = ({ lower }: Importance) => lower > 0;

/**
 * One page of the ranking, on the scale of `all` of it. The scale reaches `least` at least, so that
 * columns which say nothing get no long bars.
 */
export function importanceChart(
  shown: Importance[],
  all: Importance[],
  loss: { name: string; least: number },
): Chart {
  const names = shown.map(({ column }) => column);
  const longest = Math.max(...all.map(({ column }) => column.length));
  const domain = [
    Math.min(0, ...all.map(({ lower }) => lower)),
    Math.max(loss.least, ...all.map(({ upper }) => upper)),
  ];
  return {
    description: `From most to least important: ${names.join(", ")}.`,
    legend: shown.every(matters)
      ? undefined
      : [{ text: "No evidence that it matters", colour: MUTED, glyph: "□" }],
    plot(width) {
      const letters = Math.min(longest, Math.floor(width / 17));
      return {
        ...MARGINS,
        marginTop: 4,
        marginLeft: 20 + 6.6 * letters,
        height: 48 + 26 * shown.length,
        x: scale(loss.name, { domain, grid: true }),
        y: {
          type: "band",
          label: null,
          tickSize: 0,
          padding: 0.3,
          domain: names,
          tickFormat: shortNames(names, letters),
        },
        marks: [
          Plot.barX(shown.filter(matters), {
            x: "importance",
            y: "column",
            fill: colourOf(0),
            title: "column",
            className: "bars",
          }),
          Plot.barX(
            shown.filter((column) => !matters(column)),
            { x: "importance", y: "column", stroke: MUTED, title: "column" },
          ),
          Plot.ruleY(shown, { x1: "lower", x2: "upper", y: "column" }),
          Plot.ruleX([0]),
        ],
      };
    },
  };
}

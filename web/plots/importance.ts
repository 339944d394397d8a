import * as Plot from "@observablehq/plot";
import type { Importance } from "granulearn";
import { shortNames } from "../shorten.js";
import { type Chart, colourOf, MARGINS, scale } from "./chart.js";

export function importanceChart(columns: Importance[], lost: "accuracy" | "rmse"): Chart {
  const unit = lost === "accuracy" ? 100 : 1;
  const rows = columns.map(({ column, importance, deviation }) => ({
    column,
    cost: unit * importance,
    low: unit * (importance - deviation),
    high: unit * (importance + deviation),
  }));
  const longest = Math.max(...columns.map(({ column }) => column.length));
  return {
    description: `From most to least important: ${columns.map(({ column }) => column).join(", ")}.`,
    plot(width) {
      const letters = Math.min(longest, Math.floor(width / 17));
      return {
        ...MARGINS,
        marginTop: 4,
        marginLeft: 20 + 6.6 * letters,
        height: 48 + 26 * rows.length,
        x: scale(lost === "accuracy" ? "Points of accuracy lost" : "RMSE gained", {
          grid: true,
        }),
        y: {
          type: "band",
          label: null,
          tickSize: 0,
          padding: 0.3,
          domain: rows.map(({ column }) => column),
          tickFormat: shortNames(
            rows.map(({ column }) => column),
            letters,
          ),
        },
        marks: [
          Plot.barX(rows, { x: "cost", y: "column", fill: colourOf(0), title: "column" }),
          Plot.ruleY(rows, { x1: "low", x2: "high", y: "column" }),
          Plot.ruleX([0]),
        ],
      };
    },
  };
}

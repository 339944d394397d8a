import * as Plot from "@observablehq/plot";
import type { ClassDependence, Label, RegressionDependence } from "granulearn";
import { type Axis, positionOf } from "../axis.js";
import {
  type Chart,
  colourOf,
  heightFor,
  planeLayout,
  scale,
  seriesLegend,
  symbolOf,
} from "./chart.js";

type Step = ClassDependence | RegressionDependence;

export function dependenceChart(
  steps: Step[],
  column: Pick<Axis, "name" | "type">,
  target: string,
  /** The classes to draw, and the index of the first; none for a number. */
  { shown: classes, start }: { shown: Label[]; start: number },
): Chart {
  const isCategory = column.type === "category";
  const line = { ...column, categories: isCategory ? steps.map(({ value }) => value) : [] };
  const positions = steps.map(({ value }) => positionOf(line, value));
  const margin = isCategory ? 0.5 : 0;
  const x: Axis = {
    ...line,
    domain: [Math.min(...positions) - margin, Math.max(...positions) + margin],
  };
  const heights = steps.map((step) =>
    "prediction" in step
      ? [step.prediction]
      : step.probabilities.slice(start, start + classes.length),
  );
  const marks = (heights[0] ?? []).map((_, series) => {
    const points = positions.map((position, i) => [position, heights[i]?.[series]]);
    const colour = colourOf(start + series);
    return [
      // Categories have no order, so nothing lies between two of them.
      isCategory ? null : Plot.line(points, { stroke: colour, strokeWidth: 2 }),
      Plot.dot(points, { fill: colour, symbol: symbolOf(start + series), r: isCategory ? 6 : 3 }),
    ];
  });
  return {
    description: `The average prediction of ${target} as ${column.name} changes.`,
    legend: classes.length > 0 ? seriesLegend(classes, start) : undefined,
    plot: (width) => ({
      ...planeLayout(x, { ...x, type: "number" }, width),
      height: heightFor(width),
      y:
        classes.length > 0
          ? scale("Average probability", { grid: true, zero: true, nice: true, tickFormat: "%" })
          : scale(`Average predicted ${target}`, { grid: true, nice: true }),
      marks,
    }),
  };
}

import * as Plot from "@observablehq/plot";
import type { Label } from "granulearn";
import type { Box, Plane, Rectangle } from "../worker/plane.js";
import { boxMarks, classDots, regionMarks } from "./boxes.js";
import { type Chart, planeLayout, pointerAt, seriesLegend } from "./chart.js";

export function decisionMapChart(
  map: Plane & { regions: Rectangle[]; boxes: Box[] },
  classes: Label[],
): Chart<Plane["points"][number]> {
  const points = map.points
    .map((point) => ({ ...point, label: classes.indexOf(point.target ?? "") }))
    .filter(({ label }) => label >= 0);
  return {
    description: `The predicted class over ${map.x.name} and ${map.y.name}, with rows and boxes.`,
    legend: seriesLegend(classes),
    plot: (width) => ({
      ...planeLayout(map.x, map.y, width),
      marks: [
        regionMarks(map.regions, 0.16),
        boxMarks(map.boxes),
        classDots(points, 3.2),
        Plot.frame({ stroke: "var(--line)" }),
        pointerAt(points, ({ index, target }) => `Row ${index + 1}: ${target}`),
      ],
    }),
  };
}

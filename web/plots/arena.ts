import * as Plot from "@observablehq/plot";
import { count, percent } from "../format.js";
import type { BoxesFrame, LabelledPoint } from "../worker/playground.js";
import { boxMarks, classDots, regionMarks } from "./boxes.js";
import type { Chart } from "./chart.js";

export interface Layers {
  boxes: boolean;
  points: boolean;
}

/** One of the playground's classifiers over the unit square. */
export function arenaChart(
  view: BoxesFrame["fam"],
  latest: LabelledPoint[],
  added: LabelledPoint[],
  layers: Layers,
): Chart {
  const side = { domain: [0, 1], axis: null };
  return {
    description: `${percent(view.accuracy)} right${view.boxes.length > 0 ? `, with ${count(view.boxes.length, "box", "boxes")}` : ""}.`,
    plot: (width) => ({
      height: width,
      margin: 1,
      x: side,
      y: side,
      marks: [
        regionMarks(view.regions, 0.38),
        layers.boxes ? boxMarks(view.boxes) : null,
        layers.points ? classDots(latest, Math.min(2.4, width / 120)) : null,
        classDots(added, 5),
        Plot.dot(added, { x: "x", y: "y", r: 9, stroke: "currentColor" }),
        Plot.frame({ stroke: "var(--line)" }),
      ],
    }),
  };
}

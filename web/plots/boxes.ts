// The layers that the decision map and the playground have in common.
import * as Plot from "@observablehq/plot";
import type { Box, Rectangle } from "../worker/plane.js";
import { colourOf, symbolOf } from "./chart.js";

const CORNERS = { x1: "x1", x2: "x2", y1: "y1", y2: "y2", clip: true };

const labelColour = { value: ({ label }: { label: number }) => colourOf(label), scale: null };

export function regionMarks(regions: Rectangle[], fillOpacity: number): Plot.Markish {
  return Plot.rect(regions, {
    ...CORNERS,
    fill: labelColour,
    fillOpacity,
    shapeRendering: "crispEdges",
    className: "regions",
  });
}

/** The higher a box's Q-value, the stronger its colour. */
export function boxMarks(boxes: Box[]): Plot.Markish {
  return Plot.rect(boxes, {
    ...CORNERS,
    fill: labelColour,
    stroke: labelColour,
    fillOpacity: { value: ({ q }: Box) => 0.16 * q, scale: null },
    strokeOpacity: { value: ({ q }: Box) => 0.1 + 0.9 * Math.sqrt(q), scale: null },
    // A box that has learned one row has no size.
    inset: -1,
    className: "boxes",
  });
}

export function classDots(points: { x: number; y: number; label: number }[], r: number) {
  return Plot.dot(points, {
    x: "x",
    y: "y",
    r,
    clip: true,
    fill: labelColour,
    symbol: ({ label }: { label: number }) => symbolOf(label),
    stroke: "var(--surface)",
    strokeWidth: 0.5,
    className: "points",
  });
}

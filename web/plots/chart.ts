// What the charts share. Each is a function from data to a description; components/figure.tsx draws it.
import * as Plot from "@observablehq/plot";
import type { Label } from "granulearn";
import type { Axis, Point } from "../axis.js";
import { amount, shorten } from "../format.js";

export interface LegendEntry {
  text: string;
  colour: string;
  glyph: string;
}

export interface Chart<Datum = never> {
  /** For those who cannot see it. */
  description: string;
  legend?: LegendEntry[];
  plot(width: number): Plot.PlotOptions;
  /** Never set: it names the type of the points that a click reports. */
  datum?: Datum;
}

/** Lines are drawn this many at a time, so that each has a colour of its own. */
export const COLOURS = 7;
const SHAPES = [
  ["circle", "●"],
  ["triangle", "▲"],
  ["square", "■"],
  ["diamond2", "◆"],
  ["cross", "✚"],
  ["star", "★"],
] as const;
const MOST_IN_LEGEND = COLOURS * SHAPES.length;

/** Colour never stands alone: each series has a shape or a dash pattern too. */
export const colourOf = (series: number) => `var(--series-${series % COLOURS})`;
export const symbolOf = (series: number) => SHAPES[series % SHAPES.length]?.[0] ?? "circle";
export const glyphOf = (series: number) => SHAPES[series % SHAPES.length]?.[1] ?? "●";

/** `first` is the series of the first label. */
export function seriesLegend(labels: readonly Label[], first = 0): LegendEntry[] {
  const entries = labels.slice(0, MOST_IN_LEGEND).map((label, i) => ({
    text: shorten(String(label), 30),
    colour: colourOf(first + i),
    glyph: glyphOf(first + i),
  }));
  const more = labels.length - entries.length;
  const rest = { text: `and ${more} more, which reuse these marks`, colour: MUTED, glyph: "…" };
  return more > 0 ? [...entries, rest] : entries;
}

export const LINE = "━";
export const DASHED = "╍";
export const MUTED = "var(--muted)";

export const MARGINS = { marginLeft: 52, marginRight: 18, marginTop: 26, marginBottom: 40 };

export const heightFor = (width: number, ratio = 0.7) =>
  Math.min(Math.max(width * ratio, 230), 480);

/** Ticks such as 1.2M, so that large numbers fit the margin. */
export function tick(value: number): string {
  const compact = { notation: "compact", maximumSignificantDigits: 6 } as const;
  return Math.abs(value) >= 1e4 && Math.abs(value) < 1e15
    ? value.toLocaleString("en", compact)
    : amount(value);
}

export function scale(label: string, more: Plot.ScaleOptions = {}): Plot.ScaleOptions {
  return {
    label: shorten(label, 44),
    labelArrow: "none",
    tickFormat: tick,
    tickSpacing: 60,
    ...more,
  };
}

export function axisScale({ name, type, domain, categories }: Axis): Plot.ScaleOptions {
  if (type === "number") return scale(name, { domain });
  if (type === "date") return scale(name, { domain, type: "utc", tickFormat: undefined });
  return scale(name, {
    domain,
    ticks: categories.map((_, i) => i),
    tickFormat: (i: number) => shorten(String(categories[i]), 12),
  });
}

/** The scales and margins for two columns of any type. */
export function planeLayout(x: Axis, y: Axis, width: number): Plot.PlotOptions {
  const crowded = x.type === "category" && width / x.categories.length < 90;
  return {
    ...MARGINS,
    ...(y.type === "category" && { marginLeft: 90 }),
    ...(crowded && { marginBottom: 80 }),
    height: heightFor(width, 0.9),
    x: { ...axisScale(x), ...(crowded && { tickRotate: -40 }) },
    y: axisScale(y),
  };
}

/** Rings the point nearest the pointer, with a tooltip, and makes it the one that a click reports. */
export function pointerAt<Datum extends Point>(
  points: Datum[],
  title: (point: Datum) => string,
): Plot.Markish {
  const at = { x: "x", y: "y", maxRadius: 12 };
  return [
    Plot.dot(points, Plot.pointer({ ...at, r: 7, stroke: "currentColor" })),
    Plot.tip(points, Plot.pointer({ ...at, title })),
  ];
}

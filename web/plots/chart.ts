// What the charts share. Each is a function from data to a description.
import * as Plot from "@observablehq/plot";
import type { Label } from "granulearn";
import type { Axis, Point } from "../axis.js";
import { significant } from "../format.js";
import { shorten, shortNames } from "../shorten.js";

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

export type Drawn = ReturnType<typeof Plot.plot>;

/** `document` is for drawing outside a browser. */
export function draw(chart: Chart<unknown>, width: number, document?: Document): Drawn {
  const svg = Plot.plot({ width, document, ...chart.plot(width) });
  // The policy forbids inline style sheets; styles/plots.css has the same rules.
  svg.querySelector("style")?.remove();
  svg.removeAttribute("font-size");
  svg.removeAttribute("font-family");
  svg.setAttribute("aria-hidden", "true");
  return svg;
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
  const short = shortNames(labels, 30);
  const entries = labels.slice(0, MOST_IN_LEGEND).map((label, i) => ({
    text: short(label),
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

export const MARGINS = { marginLeft: 60, marginRight: 18, marginTop: 26, marginBottom: 40 };

export const heightFor = (width: number, ratio = 0.7) =>
  Math.min(Math.max(width * ratio, 230), 480);

/** Ticks are round numbers, so all their digits count. Large ones read 1.2M, to fit the margin. */
export function tick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size < 1e-5 && size > 0))
    return Number(value.toPrecision(12)).toExponential();
  const plain = significant(value, 12);
  // Some are years.
  if (size < 1e4) return plain.replace(",", "");
  const compact = value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 12 });
  return compact.length < plain.length ? compact : plain;
}

const LABEL_LENGTH = 44;

export function scale(label: string, more: Plot.ScaleOptions = {}): Plot.ScaleOptions {
  return {
    label: shorten(label, LABEL_LENGTH),
    labelArrow: "none",
    tickFormat: tick,
    tickSpacing: 60,
    ...more,
  };
}

export function axisScale({ name, type, domain, categories }: Axis): Plot.ScaleOptions {
  if (type === "number") return scale(name, { domain });
  if (type === "date") return scale(name, { domain, type: "utc", tickFormat: undefined });
  const short = shortNames(categories, 12);
  return scale(name, {
    domain,
    ticks: categories.map((_, i) => i),
    tickFormat: (i: number) => short(categories[i]),
  });
}

/** The scales and margins for two columns of any type. */
export function planeLayout(x: Axis, y: Axis, width: number): Plot.PlotOptions {
  const crowded = x.type === "category" && width / x.categories.length < 90;
  const short = shortNames([x.name, y.name], LABEL_LENGTH);
  return {
    ...MARGINS,
    ...(y.type === "category" && { marginLeft: 90 }),
    ...(crowded && { marginBottom: 80 }),
    height: heightFor(width, 0.9),
    x: { ...axisScale(x), label: short(x.name), ...(crowded && { tickRotate: -40 }) },
    y: { ...axisScale(y), label: short(y.name) },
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

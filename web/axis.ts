// Lays any input column out along a line, so that one chart serves numbers, dates and categories.
import type { Cell, Label } from "granulearn";

export interface Point {
  x: number;
  y: number;
}

export interface Axis {
  name: string;
  type: "number" | "date" | "category" | "text";
  domain: [number, number];
  /** For a category column: the one at index `i` sits at position `i`. */
  categories: Label[];
}

/** A time of day without a zone is UTC to the package, and would be local time to `Date`. */
export function milliseconds(date: Label): number {
  if (typeof date !== "string") return Number(date);
  return Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date);
}

export function isoDate(time: number): string {
  return new Date(time).toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z)/, "");
}

/** NaN for a cell that has no place on the axis. */
export function positionOf(axis: Omit<Axis, "domain">, cell: Cell | undefined): number {
  if (cell === null || cell === undefined) return Number.NaN;
  if (axis.type === "date") return milliseconds(cell);
  if (axis.type === "number") return Number(cell);
  const index = axis.categories.indexOf(cell);
  return index < 0 ? Number.NaN : index;
}

export function cellAt(axis: Axis, position: number): Cell {
  if (axis.type === "date") return isoDate(position);
  if (axis.type === "category") return axis.categories[Math.round(position)] ?? null;
  // Digits finer than a thousandth of the axis say nothing.
  const decimals = 3 - Math.floor(Math.log10(axis.domain[1] - axis.domain[0]));
  return decimals > 100 ? position : Number(position.toFixed(Math.max(decimals, 0)));
}

/** The point that looks closest to a spot on a plot with these axes. */
export function nearest<Found extends Point>(
  { x, y, points }: { x: Axis; y: Axis; points: Found[] },
  spot: Point,
): Found | undefined {
  const [width, height] = [x.domain[1] - x.domain[0], y.domain[1] - y.domain[0]];
  let best: Found | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const point of points) {
    const distance = ((point.x - spot.x) / width) ** 2 + ((point.y - spot.y) / height) ** 2;
    if (distance < least) [best, least] = [point, distance];
  }
  return best;
}

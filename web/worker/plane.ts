// A model and its rows, seen over two columns.
import { randomLcg } from "d3-random";
import { type Cell, type Iim, type Label, Qfam, type QfamNode } from "granulearn";
import { type Axis, cellAt, nearest, type Point, positionOf } from "../axis.js";
import type { KnownRows } from "./known-rows.js";
import { type Cells, type RowPlace, range } from "./rows.js";

export interface Rectangle {
  x1: number;
  x2: number;
  y1: number;
  y2: number;
  /** An index into the model's classes. */
  label: number;
}

export interface Box extends Rectangle {
  q: number;
}

export interface Plane {
  x: Axis;
  y: Axis;
  points: (RowPlace & Point & { target: Cell })[];
  /** How many rows were drawn from how many. */
  shown: number;
  total: number;
}

const MOST_POINTS = 1000;
const MOST_BOXES = 300;
const MOST_CATEGORIES = 20;
const FEW_VALUES = 6;
const GRID_STEPS = 64;

/** Holds every value but the wild ones, which would squeeze the rest into a corner. */
function domainOf(positions: number[]): [number, number] {
  const sorted = Float64Array.from(positions).sort();
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  const reach = at(0.99) - at(0.01) || Number.POSITIVE_INFINITY;
  const low = Math.max(at(0), at(0.01) - reach);
  const high = Math.min(at(1), at(0.99) + reach);
  const margin = 0.04 * (high - low) || Math.max(1, Math.abs(low) / 10);
  return [low - margin, high + margin];
}

function categoryAxis(name: string, categories: Label[]): Axis {
  return { name, type: "category", categories, domain: [-0.5, categories.length - 0.5] };
}

function axisOf(model: Qfam | Iim, name: string, rows: { cells: Cells }[]): Axis {
  const { type = "number", categories = [] } =
    model.inputs.find((input) => input.name === name) ?? {};
  if (type === "category" || type === "text")
    return categoryAxis(name, categories.slice(0, MOST_CATEGORIES));
  const axis = { name, type, categories };
  const positions = rows.map(({ cells }) => positionOf(axis, cells[name])).filter(Number.isFinite);
  const values = [...new Set(positions)].sort((a, b) => a - b);
  // On a column such as 0 or 1, the rows would pile up and the boxes would have no inside.
  const stepped =
    model instanceof Qfam && type === "number" && values.length > 0 && values.length <= FEW_VALUES;
  return stepped ? categoryAxis(name, values) : { ...axis, domain: domainOf(positions) };
}

function planeOf(model: Qfam | Iim, known: KnownRows, xName: string, yName: string) {
  const rows = known.sampleRows(MOST_POINTS);
  const [x, y] = [axisOf(model, xName, rows), axisOf(model, yName, rows)];
  const random = randomLcg(0.5);
  // The rows of one category would otherwise hide each other.
  const place = (axis: Axis, cells: Cells) =>
    positionOf(axis, cells[axis.name]) + (axis.type === "category" ? 0.7 * (random() - 0.5) : 0);
  const placed = rows
    .map(({ index, file, cells }) => ({
      ...{ index, file, cells },
      x: place(x, cells),
      y: place(y, cells),
      target: cells[model.target] ?? null,
    }))
    .filter((point) => Number.isFinite(point.x + point.y) && point.target !== null);
  const points = placed.map(({ cells: _, ...point }) => point);
  const plane: Plane = { x, y, points, shown: rows.length, total: known.rowCount };
  return { plane, placed };
}

function stepsOf({ type, categories, domain: [low, high] }: Axis): [number, number][] {
  const steps = type === "category" ? categories.length : GRID_STEPS;
  const edge = (step: number) => low + (step * (high - low)) / steps;
  return range(0, steps).map((step) => [edge(step), edge(step + 1)]);
}

/** The model's answer all over the plane, in strips of one class. */
export function regionsOf(
  model: Qfam,
  x: Axis,
  y: Axis,
  othersAt?: (spot: Point) => Cells | undefined,
): Rectangle[] {
  const grid = stepsOf(y).flatMap(([y1, y2]) => stepsOf(x).map(([x1, x2]) => ({ x1, x2, y1, y2 })));
  const spots = grid.map(({ x1, x2, y1, y2 }) => ({ x: (x1 + x2) / 2, y: (y1 + y2) / 2 }));
  const answers = model.predict(
    spots.map((spot) => ({
      ...othersAt?.(spot),
      [x.name]: cellAt(x, spot.x),
      [y.name]: cellAt(y, spot.y),
    })),
  );
  const { classes } = model;
  const strips: Rectangle[] = [];
  for (const [i, cell] of grid.entries()) {
    const label = classes.indexOf(answers[i] ?? "");
    const last = strips.at(-1);
    if (last?.label === label && last.y1 === cell.y1) last.x2 = cell.x2;
    else strips.push({ ...cell, label });
  }
  return strips;
}

function spansOf(node: QfamNode, axis: Axis): [number, number][] {
  // A side is at infinity where the box does not limit the column.
  const [low, high] = node.bounds[axis.name] ?? axis.domain;
  if (axis.type !== "category")
    return [[Math.max(low, axis.domain[0]), Math.min(high, axis.domain[1])]];
  const holds = (value: Label) =>
    node.categories[axis.name]?.includes(value) ?? (low <= Number(value) && Number(value) <= high);
  return axis.categories.flatMap((value, i) => (holds(value) ? [[i - 0.42, i + 0.42]] : []));
}

export function boxesOf(model: Qfam, nodes: QfamNode[], x: Axis, y: Axis): Box[] {
  const { classes } = model;
  return nodes.flatMap((node) =>
    spansOf(node, x).flatMap(([x1, x2]) =>
      spansOf(node, y).map(([y1, y2]) => ({
        ...{ x1, x2, y1, y2 },
        label: classes.indexOf(node.label),
        q: node.q,
      })),
    ),
  );
}

/** From one network, which covers the rows by itself. The classes take turns, so rare ones show. */
function busiest(nodes: QfamNode[]): QfamNode[] {
  const taken = new Map<Label, number>();
  return nodes
    .filter(({ member }) => member === nodes[0]?.member)
    .sort((a, b) => b.rewards - a.rewards)
    .map((node) => {
      const turn = taken.get(node.label) ?? 0;
      taken.set(node.label, turn + 1);
      return { node, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_BOXES)
    .map(({ node }) => node);
}

export interface MapChoice {
  x: string;
  y: string;
  /** What the other columns hold. Typical values can make rows that could never occur. */
  others: "nearest" | "typical";
}

export function decisionMap(model: Qfam, nodes: QfamNode[], known: KnownRows, choice: MapChoice) {
  const { plane, placed } = planeOf(model, known, choice.x, choice.y);
  const typical = known.typical(model.features);
  const othersAt = (spot: Point) =>
    (choice.others === "nearest" && nearest({ ...plane, points: placed }, spot)?.cells) || typical;
  const drawn = busiest(nodes);
  return {
    ...plane,
    typical,
    regions: regionsOf(model, plane.x, plane.y, othersAt),
    /** A box that holds several categories is drawn in pieces. */
    pieces: drawn.map((node) => boxesOf(model, [node], plane.x, plane.y)),
  };
}

export function centresOver(model: Iim, known: KnownRows, x: string, y: string) {
  const { plane } = planeOf(model, known, x, y);
  const { rules, contexts } = model.rules();
  const centres = rules.map((rule, index) => ({
    index,
    x: positionOf(plane.x, rule.centre[x]),
    y: positionOf(plane.y, rule.centre[y]),
    rule,
  }));
  // A crisp box has no centre.
  return { ...plane, centres: centres.filter(({ rule }) => !rule.box), contexts };
}

// Where the package's two models differ in what the worker asks of both.
import { Iim, type Label, Qfam } from "granulearn";
import type { ModelKind } from "../kinds.js";
import type { Cells } from "./rows.js";

export type AnyModel = Qfam | Iim;
export type Explanation = ReturnType<typeof explain>;

export const LEARNERS = { qfam: Qfam, iim: Iim } satisfies Record<ModelKind, unknown>;

/** The share of true values that the page's prediction intervals are meant to hold. */
export const COVERAGE = 0.9;

export interface Traits {
  kind: ModelKind;
  /** None for a number. */
  classes: Label[];
  /** Boxes, or local rules. */
  size: number;
  networks: number;
  /** For a number: the width of a typical row's interval, which says how many digits matter. */
  spread?: number;
}

export function traitsOf(model: AnyModel, typical: Cells): Traits {
  if (model instanceof Qfam) {
    const { classes, nodeCount, options } = model;
    return { kind: "qfam", classes, size: nodeCount, networks: options.members ?? 1 };
  }
  const [{ lower = 0, upper = 0 } = {}] = model.intervals([typical], { coverage: COVERAGE });
  const size = model.rules().rules.length;
  return { kind: "iim", classes: [], size, networks: 1, spread: upper - lower };
}

export function explain(model: AnyModel, cells: Cells) {
  if (model instanceof Qfam) return { kind: "qfam" as const, ...model.explain(cells) };
  return {
    kind: "iim" as const,
    ...model.explain(cells),
    coverage: COVERAGE,
    interval: model.intervals([cells], { coverage: COVERAGE })[0],
  };
}

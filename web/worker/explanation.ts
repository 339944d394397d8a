import { type Iim, Qfam } from "granulearn";
import type { Cells } from "./rows.js";

export type Explanation = ReturnType<typeof explain>;

/** The share of true values that the page's prediction intervals are meant to hold. */
export const COVERAGE = 0.9;

export function explain(model: Qfam | Iim, cells: Cells) {
  if (model instanceof Qfam) return { kind: "qfam" as const, ...model.explain(cells) };
  return {
    kind: "iim" as const,
    ...model.explain(cells),
    coverage: COVERAGE,
    interval: model.intervals([cells], { coverage: COVERAGE })[0],
  };
}

import type { Label } from "./data.js";

/**
 * How far a term moves the prediction of an otherwise typical row: one number in the target's units,
 * or the change in probability of each of `classes`.
 */
export type Effects = number[];

/**
 * What a curve is over: the cell itself, or a date's hour of the day (0 to 24), day of the week
 * (0 to 7, from Monday) or day of the year (0 to 365), in UTC.
 */
export type Axis = "value" | "category" | "hour" | "weekday" | "season";

/** Some of a column's cells. `share` is theirs of the training rows. */
export type Cells = { share: number } & (
  | {
      kind: "range";
      /** A number or an ISO date; null where the range is open. */
      above: number | string | null;
      upTo: number | string | null;
    }
  | { kind: "category"; category: Label }
  /** `other` is for categories that are rare or new. */
  | { kind: "missing" | "other" }
);

export interface GlobalCurve {
  column: string;
  axis: Axis;
  /** The deviation of its score over the training rows, by which terms can be compared. */
  strength: number;
  /** Ranges are in order. Categories start with the commonest, and there are at most 200. */
  steps: (Cells & { effects: Effects })[];
}

export interface PairSide {
  column: string;
  axis: Axis;
  bands: Cells[];
}

/** What two columns do together, beyond their curves. */
export interface GlobalPair {
  first: PairSide;
  second: PairSide;
  strength: number;
  /** By band of `first`, and then of `second`. */
  effects: Effects[][];
}

export interface GlobalWords {
  column: string;
  /** The strongest first. The effects are those of a text of that word alone. */
  words: { word: string; rows: number; effects: Effects }[];
}

/** The stage that both models start from. Curves and pairs start with the strongest. */
export interface GlobalStage {
  curves: GlobalCurve[];
  pairs: GlobalPair[];
  words: GlobalWords[];
}

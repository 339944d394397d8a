import type { Label } from "./data.js";
import type { Explanation } from "./explain.js";
import type { ModelOptions } from "./model.js";

export interface QfamOptions extends ModelOptions {
  /** rho, 0 to 1. Higher values give more and smaller boxes. */
  vigilance?: number | null;
  /** alpha, above 0. Higher values favour small boxes over large ones that hold the row. */
  choice?: number;
  /** beta, above 0 and up to 1. Below 1, a box grows only part of the way to a row. */
  learningRate?: number;
  /** xi, 0 to 1. How far one outcome moves a box's Q-value. */
  qRate?: number;
  /** gamma, 0 to 1. How much a close match adds to a reward. */
  discount?: number;
  /** lambda, 0 to 1. At 1 the boxes' ratings are ignored: plain fuzzy ARTMAP, under `"paper"`. */
  choiceWeight?: number | null;
  /** How many networks vote. */
  members?: number | null;
  /** The most boxes kept, over all members. Those of least value make way. */
  maxNodes?: number | null;
  /** `"balanced"` makes rare classes count as much as common ones; or give weights by label. */
  classWeight?: "balanced" | Readonly<Record<string, number>> | null;
  /** Whether `fit` learns the rows in a random order. Files often come sorted by class. */
  shuffle?: boolean;
  /** `"none"` leaves out the global stage, so the boxes answer on their own. */
  global?: "additive" | "none" | null;
  /** In a stream, a row counts half after this many more. Without it the model works that out. */
  halfLife?: number | null;
  /** Stages of `"auto"` to switch off, to see what each is worth. */
  without?: readonly QfamStage[];
}

export type QfamStage =
  | "curves"
  | "pairs"
  | "words"
  | "calendar"
  | "relevance"
  | "sizing"
  | "merging"
  | "calibration"
  | "shortMemory";

/** What held-out rows said of the fit, or of a stream's latest renewal. */
export interface QfamReport {
  /** The rows that were fitted. */
  rows: number;
  /** Those that were predicted before they were learned; 0 under `"paper"`. */
  heldOut: number;
  /** On those rows, which also set the blend. Use `crossValidate` for a score to quote. */
  accuracy: number | null;
  logLoss: number | null;
  /** The same for the global stage without the boxes. */
  globalLogLoss: number | null;
  /** From 0, where more boxes would have added nothing, to 1 for a full committee. */
  size: number;
  /** What the log-odds of the boxes' vote, and of the global stage, are multiplied by. */
  boxWeight: number;
  globalWeight: number;
  /** The share of labels that seemed as good as random. */
  noise: number;
}

/** How a stream is doing. Each row is predicted before it is learned. */
export interface QfamRecent {
  /** The rows that were scored so. */
  rows: number;
  /** Over about the last 500 of them; null before the first. */
  accuracy: number | null;
  logLoss: number | null;
  /** For each change that it noticed, how many rows it had learned when that began. */
  changes: number[];
}

/** A box. */
export interface QfamNode {
  label: Label;
  /** Its Q-value, from 0 for its network's lowest to 1 for the highest. */
  q: number;
  /** What its vote is worth: it rises with its rows and with its record of being right. */
  value: number;
  /** How many rows it learned. */
  rewards: number;
  /** How many rows of other classes it tried to claim. */
  penalties: number;
  /** The network that it belongs to. */
  member: number;
  /**
   * `[low, high]` for each number column, and for each date column in milliseconds since 1970.
   * It is `[-Infinity, Infinity]` where the box's network ignores the column.
   */
  bounds: Record<string, [number, number]>;
  /** The categories inside the box, for each category column. */
  categories: Record<string, Label[]>;
}

export interface PruneOptions {
  /** Drops the boxes whose `q` is below this. */
  minQ?: number;
  /** Keeps this many boxes at most, also as it goes on learning. With neither option, a fifth of the boxes are kept. */
  maxNodes?: number;
}

export interface QfamVote extends QfamNode {
  /** Its index in `nodes()`. */
  node: number;
  /** Its part of its class's probability, scaled so that the parts of all boxes add up to 1. */
  share: number;
  /** The columns in which the row falls outside the box. */
  outside: string[];
}

export interface QfamExplanation extends Explanation {
  prediction: Label;
  /** The probability of the prediction. */
  confidence: number;
  /** In the order of `classes`. */
  probabilities: number[];
  /** Every box that voted, the largest share first. */
  votes: QfamVote[];
  /** The row is unlike anything that was learned, so the prediction is a guess. */
  unfamiliar: boolean;
  /** The row is like one that was given to `correct`, which overrules the boxes. */
  corrected: boolean;
}

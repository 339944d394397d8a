import type { Label } from "./data.js";
import type { CellFlag } from "./model.js";

export interface ContributionOptions {
  /** For `Qfam`: the class whose probability is explained. By default, each row's predicted class. */
  label?: Label | null;
}

/** A word of a text cell, which is `cell.slice(start, end)`. */
export interface WordContribution {
  word: string;
  start: number;
  end: number;
  /** Its share of how far the text moves the answer from that of the same row with no text. */
  amount: number;
}

/** `base` and all of `columns` add up to the prediction, or to the probability of a class. */
export interface Contributions {
  /** The answer for a typical row: the mean over rows like the training rows. */
  base: number;
  /** For each of the model's `features`, how far its cell moved the answer from `base`. */
  columns: Record<string, number>;
  /** For each text column, the words that counted most, the strongest first. */
  words?: Record<string, WordContribution[]>;
}

/** Why an answer is a guess, however sure it looks. */
export interface Doubt {
  /**
   * `empty`: most cells are missing, or are new categories. `out_of_range`: a cell is so far from
   * those learned that its unit may be wrong. `unfamiliar`: no training rows had such cells together.
   */
  reason: "empty" | "out_of_range" | "unfamiliar";
  /** The column that is out of range. */
  column?: string;
  message: string;
}

export interface Reason {
  column: string;
  /** As in `contributions.columns`. */
  amount: number;
  /** What the row has there, such as `tenure is 1`. */
  text: string;
}

/** What `explain` gives for both models. */
export interface Explanation {
  /** The answer and its main reasons, then any doubt, in a few sentences. */
  text: string;
  contributions: Contributions;
  /** One for each column, the largest first. */
  reasons: Reason[];
  doubt: Doubt | null;
  flags: CellFlag[];
  /** What the boxes or the rules did, in a few sentences. */
  detail: string;
}

import type { Data, Label, Note } from "./data.js";
import type { Importance, RunOptions } from "./model.js";

/** Which rows to flag as `label`: those whose probability of it is at least the threshold. */
export type DecisionRule = { label: Label } & (
  | { threshold: number; costs?: never }
  | {
      /**
       * What one error of each kind costs, in any unit. The least expected cost comes from the
       * threshold `falsePositive / (falsePositive + falseNegative)`.
       */
      costs: { falsePositive: number; falseNegative: number };
      threshold?: never;
    }
);

/** What comes of flagging the rows whose probability of one class is at least `threshold`. */
export interface OperatingPoint {
  threshold: number;
  /** How many rows are flagged. */
  flagged: number;
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
  /** The share of flagged rows that are of the class; 0 when none is flagged. */
  precision: number;
  /** The share of the class that is flagged. */
  recall: number;
  /** How many times commoner the class is among the flagged rows than among all. */
  lift: number;
}

export interface DecisionScores extends OperatingPoint {
  /** Of all the errors together; `null` unless the rule gives `costs`. */
  cost: number | null;
  /** The cost without a model: of flagging every row, or none, whichever is less. */
  baselineCost: number | null;
}

export interface ClassScores {
  label: Label;
  /** How many rows have this label. */
  support: number;
  precision: number;
  recall: number;
  f1: number;
  /** The area under `roc`; `null` when no row, or every row, has this label. */
  auc: number | null;
  /** The area under the precision-recall curve; `null` when no row has this label. */
  averagePrecision: number | null;
  /** The precision-recall and lift curves: no more than about 200 falling thresholds. */
  thresholds: OperatingPoint[];
  /** This class against the rest, at no more than about 200 points. */
  roc: { falsePositiveRate: number; truePositiveRate: number }[];
}

/** A classifier's headline figures. Shares run from 0 to 1. */
export interface ClassificationScores<T = number> {
  accuracy: T;
  /** The mean recall of the classes that have rows. */
  balancedAccuracy: T;
  /** Macro F1: the mean over the classes that have rows. One class's own is in `perClass`. */
  f1: T;
  logLoss: T;
  /** The mean AUC of the classes that have one; 0.5 when none has. */
  auc: T;
  /** With two classes, that of the `rarest`; with more, their mean. */
  averagePrecision: T;
  /** The expected gap between confidence and accuracy, over ten bins. */
  calibrationError: T;
}

export interface ClassificationDetails {
  /** The score to lead with: accuracy, unless one class has over 80% of the rows. */
  headline: "accuracy" | "averagePrecision" | "balancedAccuracy";
  /** The class with the fewest rows. */
  rarest: Label;
  /** The model's classes, then any that only the evaluated rows have. */
  classes: Label[];
  /** `confusion[actual][predicted]`, in the order of `classes`. */
  confusion: number[][];
  perClass: ClassScores[];
}

export interface RowCounts {
  /** The rows that were scored, counted once for each repeat that tested them. */
  rows: number;
  /** The rows left out for having no target. */
  skipped: number;
}

export type ClassificationMetrics = ClassificationScores & ClassificationDetails & RowCounts;

export interface RegressionScores<T = number> {
  rmse: T;
  mae: T;
  r2: T;
  /** The share of rows that lie inside their 90% interval. */
  coverage: T;
}

export type RegressionMetrics = RegressionScores & RowCounts & { headline: "rmse" };

/** A figure with its bootstrap 95% interval. */
export interface Estimate {
  mean: number;
  lower: number;
  upper: number;
}

/** How rows are split. The default is k-fold, stratified for classes. */
export interface SplitOptions {
  /** Fewer are used when there are fewer rows or groups. */
  folds?: number;
  /** How many times to split, each time differently. */
  repeats?: number;
  /** In place of folds, holds out this share of the rows in each repeat. */
  holdout?: number | null;
  /** Rows with the same value in this column stay on one side of every split. It is not an input. */
  groupBy?: string | null;
  /** Each fold is tested on rows that come after all its training rows in this column's order. */
  orderBy?: string | null;
}

export interface ValidationOptions extends SplitOptions, RunOptions {
  /** The share of training labels that is changed to another class. Test rows stay as they are. */
  labelNoise?: number;
  /** Also measures each column's importance on the held-out rows. */
  importance?: boolean;
}

export interface TestOptions {
  /** The rows that the model learned. Test rows that are copies of them are not scored. */
  training?: Data;
}

/** What in a table would flatter a score. */
export interface DataCheck {
  /** If the rows are a time series, the column that holds the time. */
  orderBy: string | null;
  /** If rows come several to a person or thing, and are then alike, the column that names it. */
  groupBy: string | null;
  /** How many rows are copies of earlier ones. */
  copies: number;
  /** Columns that give the target away, alone or as a pair. */
  leaks: string[];
  /** The same findings in words. */
  notes: Note[];
}

/** One row's prediction by a model that did not train on it. */
export interface HeldOut<T> {
  /** Its index in the data. */
  row: number;
  /** The repeat that tested it, from 0. */
  repeat: number;
  actual: T;
  predicted: T;
}

interface Validation<Estimates, Scores> extends RowCounts {
  /** Over all the held-out predictions, of every repeat. */
  metrics: Estimates;
  /** The same for always answering the training rows' most common class, or their mean. */
  baseline: Estimates;
  /** Each split by itself; empty from `validate`. */
  folds: (Scores & { repeat: number; fold: number; trainRows: number; testRows: number })[];
  /** How the rows were split, with the number of folds that was used; `null` from `validate`. */
  split: Required<SplitOptions> | null;
  /** With the option `importance`: the mean over the folds of the first repeat. */
  importance?: Importance[];
  notes: Note[];
}

export interface ClassificationValidation
  extends Validation<ClassificationScores<Estimate>, ClassificationScores>,
    ClassificationDetails {
  /** Repeat after repeat, each in row order. All the other figures count these. */
  predictions: (HeldOut<Label> & { probabilities: number[] })[];
}

export interface RegressionValidation
  extends Validation<RegressionScores<Estimate>, RegressionScores> {
  headline: "rmse";
  /** Repeat after repeat, each in row order, with their 90% intervals. */
  predictions: (HeldOut<number> & { lower: number; upper: number })[];
}

export interface TuneOptions extends Pick<SplitOptions, "groupBy" | "orderBy">, RunOptions {
  /** How many settings to try. The first is the default one. */
  trials?: number;
  /** The folds on which each setting is scored. */
  folds?: number;
  /** The share of rows set aside before the search, on which the winner is scored. */
  holdout?: number;
  /** The score that picks the winner: `"accuracy"` or `"rmse"` by default. */
  metric?: keyof ClassificationScores | Exclude<keyof RegressionScores, "coverage">;
}

export interface Tuning<Model, Options, Report> {
  /** The winner, refitted on all the rows. */
  model: Model;
  /** The winner's options: the ones you gave and the ones that were searched. */
  options: Options;
  /** Each setting with its `metric` in the search. The winner's is optimistic. */
  trials: { options: Options; score: number }[];
  /** The winner's `metric` on rows that took no part in the search. */
  score: Estimate;
  /** The full report on those rows. */
  validation: Report;
}

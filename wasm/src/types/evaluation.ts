import type { Label, Note } from "./data.js";
import type { RunOptions } from "./model.js";

export interface ClassScores {
  label: Label;
  /** How many rows have this label. */
  support: number;
  precision: number;
  recall: number;
  f1: number;
  /** The area under `roc`; `null` when no row, or every row, has this label. */
  auc: number | null;
  /** This class against the rest, at no more than about 200 points. */
  roc: { falsePositiveRate: number; truePositiveRate: number }[];
}

/** A classifier's headline figures. Shares run from 0 to 1. */
export interface ClassificationScores<T = number> {
  accuracy: T;
  /** The mean recall of the classes that have rows. */
  balancedAccuracy: T;
  /** The mean F1 of the classes that have rows. */
  f1: T;
  logLoss: T;
  /** The mean AUC of the classes that have one; 0.5 when none has. */
  auc: T;
  /** The expected gap between confidence and accuracy, over ten bins. */
  calibrationError: T;
}

export interface ClassificationDetails {
  /** The model's classes, then any that only the evaluated rows have. */
  classes: Label[];
  /** `confusion[actual][predicted]`, in the order of `classes`. */
  confusion: number[][];
  perClass: ClassScores[];
}

export interface RowCounts {
  /** The rows that were scored. */
  rows: number;
  /** The rows left out for having no target. */
  skipped: number;
}

export type ClassificationMetrics = ClassificationScores & ClassificationDetails & RowCounts;

export interface RegressionScores<T = number> {
  rmse: T;
  mae: T;
  r2: T;
}

export type RegressionMetrics = RegressionScores & RowCounts;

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
}

/** One row's prediction by a model that did not train on it. */
export interface HeldOut<T> {
  /** Its index in the data. */
  row: number;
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
  notes: Note[];
}

export interface ClassificationValidation
  extends Validation<ClassificationScores<Estimate>, ClassificationScores>,
    ClassificationDetails {
  /** Those of the first repeat, in row order. `confusion` and `perClass` count these. */
  predictions: (HeldOut<Label> & { probabilities: number[] })[];
}

export interface RegressionValidation
  extends Validation<RegressionScores<Estimate>, RegressionScores> {
  /** Those of the first repeat, in row order. */
  predictions: HeldOut<number>[];
}

export interface TuneOptions extends Pick<SplitOptions, "groupBy" | "orderBy">, RunOptions {
  /** How many settings to try. The first is the default one. */
  trials?: number;
  /** The folds on which each setting is scored. */
  folds?: number;
  /** The share of rows set aside before the search, on which the winner is scored. */
  holdout?: number;
  /** The score that picks the winner: `"accuracy"` or `"rmse"` by default. */
  metric?: keyof ClassificationScores | keyof RegressionScores;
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

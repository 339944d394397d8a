// The words for a report's figures.
import type { DecisionRule, Estimate, Label } from "granulearn";
import { amount, count, percent, score } from "./format.js";
import { KINDS } from "./kinds.js";
import type { ModelInfo } from "./worker/session.js";

interface Words {
  name: string;
  meaning: string;
  format(value: number): string;
  lowerIsBetter?: true;
  /** What the baseline amounts to, where that is not always giving one answer. */
  against?: string;
  /** For a figure that can be the headline: the words that lead up to it. */
  claim?(target: string, rarest: Label): string;
}

export interface Figure extends Words {
  key: string;
  model: Estimate;
  baseline: Estimate;
}

/** By the package's name for each figure. */
const WORDS: Record<string, Words> = {
  accuracy: {
    name: "Accuracy",
    meaning: "The share of rows that it got right",
    format: percent,
    claim: (target) => `predicts ${target} with an accuracy of`,
  },
  balancedAccuracy: {
    name: "Balanced accuracy",
    meaning: "The share that it got right, with every class counting equally",
    format: percent,
    claim: (target) => `predicts ${target} with a balanced accuracy of`,
  },
  averagePrecision: {
    name: "Average precision",
    against: "flagging at random",
    meaning: "How often a flagged row is right, over all thresholds; of two classes, for the rarer",
    format: percent,
    claim: (target, rarest) =>
      `finds the rare rows whose ${target} is ${rarest} with an average precision of`,
  },
  f1: {
    name: "F1",
    meaning: "Precision and recall in one figure, averaged over the classes",
    format: score,
  },
  auc: {
    name: "AUC",
    meaning: "How well it ranks rows: 0.5 is chance and 1 is perfect",
    format: score,
  },
  logLoss: {
    name: "Log loss",
    meaning: "Punishes confident mistakes; lower is better",
    format: score,
    lowerIsBetter: true,
  },
  calibrationError: {
    name: "Calibration error",
    meaning: "The gap between its confidence and its accuracy",
    format: percent,
    lowerIsBetter: true,
  },
  rmse: {
    name: "RMSE",
    meaning: "The typical error, with large ones counting more",
    format: amount,
    lowerIsBetter: true,
    claim: (target) => `typically misses ${target} by an RMSE of`,
  },
  mae: {
    name: "Mean error",
    meaning: "The average size of an error (MAE)",
    format: amount,
    lowerIsBetter: true,
  },
  coverage: {
    name: "Inside the bounds",
    meaning: "The share of rows within their 90% interval",
    format: percent,
  },
  r2: { name: "R²", meaning: "The share of the variation that it explains", format: score },
};

/** The headline figure comes first. */
export function figuresOf(report: ModelInfo["report"]): Figure[] {
  const metrics = new Map(Object.entries(report?.metrics ?? {}));
  const baselines = new Map(Object.entries(report?.baseline ?? {}));
  const leads = ([key]: [string, Words]) => Number(key === report?.headline);
  return Object.entries(WORDS)
    .sort((a, b) => leads(b) - leads(a))
    .flatMap(([key, words]) =>
      metrics.has(key)
        ? { ...words, key, model: metrics.get(key), baseline: baselines.get(key) }
        : [],
    );
}

export function sizeText({ kind, size }: ModelInfo): string {
  const [one, many] = KINDS[kind].part;
  return count(size, one, many);
}

export function predictionText(prediction: Label, { spread }: ModelInfo): string {
  return spread === undefined ? String(prediction) : amount(Number(prediction), spread);
}

export function decisionText({ label, threshold, costs }: DecisionRule): string {
  return costs
    ? `It answers ${label} where that is cheaper, when a false alarm costs ${amount(costs.falsePositive)} and a miss ${amount(costs.falseNegative)}.`
    : `It answers ${label} from a chance of ${percent(threshold)}.`;
}

// The words for a report's figures.
import type { Estimate, Label } from "granulearn";
import { amount, count, percent, score } from "./format.js";
import type { ModelInfo } from "./worker/session.js";

export interface Figure {
  name: string;
  meaning: string;
  format(value: number): string;
  model: Estimate;
  baseline: Estimate;
}

const CLASS_WORDS = {
  accuracy: ["Accuracy", "The share of rows that it got right", percent],
  balancedAccuracy: ["Balanced accuracy", "The same, with every class counting equally", percent],
  f1: ["F1", "Precision and recall in one figure, averaged over the classes", score],
  auc: ["AUC", "How well it ranks rows: 0.5 is chance and 1 is perfect", score],
  logLoss: ["Log loss", "Punishes confident mistakes; lower is better", score],
  calibrationError: [
    "Calibration error",
    "The gap between its confidence and its accuracy",
    percent,
  ],
} as const;

const NUMBER_WORDS = {
  rmse: ["RMSE", "The typical error, with large ones counting more", amount],
  mae: ["Mean error", "The average size of an error (MAE)", amount],
  r2: ["R²", "The share of the variation that it explains", score],
} as const;

function figures<Key extends string>(
  words: Record<Key, readonly [string, string, Figure["format"]]>,
  report: Record<"metrics" | "baseline", Record<NoInfer<Key>, Estimate>>,
): Figure[] {
  return (Object.keys(words) as Key[]).map((key) => {
    const [name, meaning, format] = words[key];
    return { name, meaning, format, model: report.metrics[key], baseline: report.baseline[key] };
  });
}

/** The headline figure comes first. */
export function figuresOf(report: ModelInfo["report"]): Figure[] {
  if (!report) return [];
  return "confusion" in report ? figures(CLASS_WORDS, report) : figures(NUMBER_WORDS, report);
}

export function figureNames({ kind }: ModelInfo): string[] {
  return Object.values(kind === "qfam" ? CLASS_WORDS : NUMBER_WORDS).map(([name]) => name);
}

export function baselineName({ kind }: ModelInfo): string {
  return kind === "qfam" ? "the most common class" : "the average";
}

export function sizeText({ kind, size }: ModelInfo): string {
  return kind === "qfam" ? count(size, "box", "boxes") : count(size, "local rule");
}

export function predictionText(prediction: Label, { kind }: ModelInfo): string {
  return kind === "qfam" ? String(prediction) : amount(Number(prediction));
}

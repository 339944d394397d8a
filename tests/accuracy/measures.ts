import { figure } from "../bench/timing.js";
import type { Measure } from "./sets.js";

interface Style {
  title: string;
  show(value: number): string;
  /** How it is summed up over sets. An error in the target's units has meaning only as a ratio. */
  summary: "mean" | "median" | "ratio";
}

const points = (title: string): Style => ({ title, show: (v) => v.toFixed(1), summary: "mean" });
const error = (title: string): Style => ({ title, show: (v) => figure(v, 4), summary: "ratio" });

/** In the order of a table's columns. */
export const MEASURES: Record<Measure, Style> = {
  accuracy: points("Accuracy"),
  logLoss: { title: "Log loss", show: (v) => v.toFixed(3), summary: "mean" },
  noisyAccuracy: points("Accuracy after wrong labels"),
  rmse: error("RMSE"),
  mae: error("MAE"),
  coverage: points("Inside 90% intervals"),
  outerCoverage: points("Inside, top fifth"),
  intervalScore: error("Interval score"),
  kB: { title: "File, kB", show: (v) => figure(v, 2), summary: "median" },
};

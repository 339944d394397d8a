import { describeOptions, fitModel, Model } from "./model.js";
import type { Data } from "./types/data.js";
import type { RegressionMetrics } from "./types/evaluation.js";
import type { IimExplanation, IimOptions } from "./types/iim.js";
import type { OptionDescription, RegressionDependence, RunOptions } from "./types/model.js";

/** A regression: a polynomial whose errors are corrected by local fuzzy rules. */
export class Iim extends Model<{
  prediction: number;
  options: IimOptions;
  metrics: RegressionMetrics;
  explanation: IimExplanation;
  dependence: RegressionDependence;
}> {
  static readonly kind = "iim";

  /** Learns to predict the `target` column, a number, from the others. */
  static fit(data: Data, options?: IimOptions & RunOptions): Promise<Iim> {
    return fitModel(Iim, data, options);
  }

  /** Each option with its range and default. */
  static describeOptions(): Promise<OptionDescription[]> {
    return describeOptions(Iim);
  }
}

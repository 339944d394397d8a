import { intervals } from "./answers.js";
import { Model } from "./model.js";
import { describeOptions, fitModel } from "./model-class.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import { splitRecords } from "./split-rows.js";
import type { Data } from "./types/data.js";
import type { RegressionMetrics } from "./types/evaluation.js";
import type {
  Components,
  FuzzyBounds,
  IimExplanation,
  IimOptions,
  IimRules,
  Interval,
  IntervalOptions,
} from "./types/iim.js";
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

  /**
   * For each row, bounds that hold the true value in the share `coverage` of new rows. They are
   * infinite if the model was fitted on too few rows to vouch for that share.
   */
  intervals(data: Data, options?: IntervalOptions): Interval[] {
    return intervals(this, data, options);
  }

  /** With `local: "linguistic"`, the triangular fuzzy number that the rules give each row. */
  fuzzyBounds(data: Data, options?: NoOptions): FuzzyBounds[] {
    refuseOptions(options);
    const cells = this.call("fuzzyBounds", { data: this.inputRows(data) });
    return splitRecords(cells, ["lower", "mode", "upper"]);
  }

  /** For each row, the polynomial's part and the rules' part, which add up to the prediction. */
  components(data: Data, options?: NoOptions): Components[] {
    refuseOptions(options);
    const cells = this.call("components", { data: this.inputRows(data) });
    return splitRecords(cells, ["global", "local"]);
  }

  /** The polynomial and every rule, in your names and units. */
  rules(options?: NoOptions): IimRules {
    refuseOptions(options);
    const { text, ...rules } = this.call("iimRules");
    return Object.defineProperty(rules, "toString", { value: () => text });
  }
}

import { intervals } from "./answers.js";
import { Model } from "./model.js";
import { createModel, describeOptions, fitModel } from "./model-class.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import { asData } from "./row.js";
import { splitRecords } from "./split-rows.js";
import type { Data, Row } from "./types/data.js";
import type { RegressionMetrics } from "./types/evaluation.js";
import type {
  Components,
  FuzzyBounds,
  IimExplanation,
  IimOptions,
  IimRecent,
  IimReport,
  IimRules,
  Interval,
  IntervalOptions,
} from "./types/iim.js";
import type { OptionDescription, RegressionDependence, RunOptions } from "./types/model.js";

/** A regression: a global model whose errors are corrected by local rules. It can go on learning. */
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

  /** An empty model, for learning from a stream. It takes its columns from the first rows. */
  static create(options?: IimOptions): Promise<Iim> {
    return createModel(Iim, options);
  }

  /** Each option with its range and default. */
  static describeOptions(): Promise<OptionDescription[]> {
    return describeOptions(Iim);
  }

  /** How the latest fit went. */
  get report(): IimReport {
    return this.call("iimReport");
  }

  /** How well it predicted the latest rows before it learned them, and the changes it noticed. */
  get recent(): IimRecent {
    return this.call("iimRecent");
  }

  /**
   * For each row, bounds that hold the true value in the share `coverage` of new rows. They are
   * infinite if the model was fitted on too few rows to vouch for that share.
   */
  intervals(data: Data, options?: IntervalOptions): Interval[] {
    return intervals(this, data, options);
  }

  /** The interval for one row. */
  intervalOne(row: Row, options?: IntervalOptions): Interval {
    return intervals(this, asData(row), options)[0] as Interval;
  }

  /** With `local: "linguistic"`, the triangular fuzzy number that the rules give each row. */
  fuzzyBounds(data: Data, options?: NoOptions): FuzzyBounds[] {
    refuseOptions(options);
    const cells = this.call("fuzzyBounds", { data: this.inputRows(data) });
    return splitRecords(cells, ["lower", "mode", "upper"]);
  }

  /** For each row, the global model's part and the rules' part, which add up to the prediction. */
  components(data: Data, options?: NoOptions): Components[] {
    refuseOptions(options);
    const cells = this.call("components", { data: this.inputRows(data) });
    return splitRecords(cells, ["global", "local"]);
  }

  /** The global model and every rule, in your names and units. */
  rules(options?: NoOptions): IimRules {
    refuseOptions(options);
    const { text, ...rules } = this.call("iimRules");
    Object.assign(rules.global, this.globalStage());
    return Object.defineProperty(rules, "toString", { value: () => text });
  }
}

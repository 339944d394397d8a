import { describeOptions, fitModel, Model } from "./model.js";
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
    return this.#records("intervals", ["lower", "upper"], data, options);
  }

  /** With `local: "linguistic"`, the triangular fuzzy number that the rules give each row. */
  fuzzyBounds(data: Data): FuzzyBounds[] {
    return this.#records("fuzzyBounds", ["lower", "mode", "upper"], data);
  }

  /** For each row, the polynomial's part and the rules' part, which add up to the prediction. */
  components(data: Data): Components[] {
    return this.#records("components", ["global", "local"], data);
  }

  /** The polynomial and every rule, in your names and units. */
  rules(): IimRules {
    const { text, ...rules } = this.call<IimRules & { text: string }>("iimRules");
    return Object.defineProperty(rules, "toString", { value: () => text });
  }

  /** The core answers with one number for each key, row after row. */
  #records<K extends string>(
    name: string,
    keys: K[],
    data: Data,
    options?: object,
  ): Record<K, number>[] {
    const cells = this.callOn<Float64Array>(name, data, { withTarget: false, options });
    const records: Record<K, number>[] = [];
    for (let at = 0; at < cells.length; ) {
      const record = {} as Record<K, number>;
      for (const key of keys) record[key] = cells[at++] as number;
      records.push(record);
    }
    return records;
  }
}

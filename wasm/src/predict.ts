// The entry "granulearn/predict": loads a model and predicts, without the code that trains.
import { decide, intervals, probabilities, probabilitiesOne } from "./answers.js";
import type { ModelTypes } from "./calls/call.js";
import type { NoOptions } from "./no-options.js";
import { type ModelSource, openModel } from "./open-model.js";
import { Predictor } from "./predictor.js";
import { asData } from "./row.js";
import type { Data, Label, Row } from "./types/data.js";
import type { DecisionRule } from "./types/evaluation.js";
import type { Interval, IntervalOptions } from "./types/iim.js";

export { type ErrorCode, GranulearnError, type Subject } from "./errors.js";
export type { Cell, Data, Label, Matrix, Row } from "./types/data.js";
export type { Interval, IntervalOptions } from "./types/iim.js";
export type { Input } from "./types/model.js";

/** A classifier that only predicts. */
export class Qfam extends Predictor {
  static readonly kind = "qfam";

  /** The labels that it has learned. */
  get classes(): Label[] {
    return [...this.layout.classes];
  }

  /** For each row, the probability of each class, in the order of `classes`. */
  probabilities(data: Data, options?: NoOptions): number[][] {
    return probabilities(this, data, options);
  }

  /** The same for one row. */
  probabilitiesOne(row: Row, options?: NoOptions): number[] {
    return probabilitiesOne(this, row, options);
  }

  /** Predicts by a threshold, or by the costs of the two errors. */
  decide(data: Data, rule: DecisionRule): Label[] {
    return decide(this, data, rule);
  }
}

/** A regression that only predicts. */
export class Iim extends Predictor<ModelTypes & { prediction: number }> {
  static readonly kind = "iim";

  /** For each row, bounds that hold the true value in the share `coverage` of new rows. */
  intervals(data: Data, options?: IntervalOptions): Interval[] {
    return intervals(this, data, options);
  }

  /** The interval for one row. */
  intervalOne(row: Row, options?: IntervalOptions): Interval {
    return intervals(this, asData(row), options)[0] as Interval;
  }
}

/** Opens what `model.save()` gave. Tell the two kinds apart with `instanceof`. */
export function loadModel(source: ModelSource, options?: NoOptions): Promise<Qfam | Iim> {
  return openModel(source, options, [Qfam, Iim]);
}

import type { ModelTypes } from "./calls/call.js";
import { splitContributions } from "./contributions.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import { Predictor } from "./predictor.js";
import { asData } from "./row.js";
import type { Data, Note, Row } from "./types/data.js";
import type { ContributionOptions, Contributions, Doubt } from "./types/explain.js";
import type { GlobalStage } from "./types/global.js";
import type {
  DependenceOptions,
  Importance,
  ImportanceOptions,
  SaveOptions,
} from "./types/model.js";

/** What `Qfam` and `Iim` have in common. */
export abstract class Model<T extends ModelTypes = ModelTypes> extends Predictor<T> {
  /** Every option, as resolved. */
  get options(): Required<T["options"]> {
    return this.call("options");
  }

  /** What fitting decided on your behalf, such as the columns that it left out. */
  get notes(): Note[] {
    return this.call("notes");
  }

  /** Learns these rows in the order given, new classes and categories included. */
  learn(data: Data, options?: NoOptions): void {
    refuseOptions(options);
    if (this.call("learn", { data: this.taughtRows(data) }).reshaped) this.forgetLayout();
  }

  /** Learns one row, which holds its answer under the target's name. */
  learnOne(row: Row, options?: NoOptions): void {
    refuseOptions(options);
    const learned = this.layout.rows.write(row, true) && this.engine.learnOne(this.handle);
    if (!learned) this.learn(asData(row));
  }

  /** How well it predicts these rows. Use rows that it has not learned, or `crossValidate`. */
  evaluate(data: Data, options?: NoOptions): T["metrics"] {
    refuseOptions(options);
    return this.call("evaluate", { data: this.labelledRows(data) });
  }

  /** Why it gives this row its prediction. */
  explain(row: Row, options?: NoOptions): T["explanation"] {
    refuseOptions(options);
    return this.call("explain", { data: this.inputRows(asData(row)) });
  }

  /** For each row, how far each column moved its answer from that of a typical row. */
  contributions(data: Data, options?: ContributionOptions): Contributions[] {
    const flat = this.call("contributions", { data: this.inputRows(data), options });
    return splitContributions(flat, this.features);
  }

  /** For each row, why its answer is only a guess, or `null`. */
  doubts(data: Data, options?: NoOptions): (Doubt | null)[] {
    refuseOptions(options);
    const { rows, found } = this.call("doubts", { data: this.inputRows(data) });
    const doubts = new Array<Doubt | null>(rows).fill(null);
    for (const [row, doubt] of found) doubts[row] = doubt;
    return doubts;
  }

  /** How much worse it does on these rows with each column shuffled, the largest loss first. */
  importance(data: Data, options?: ImportanceOptions): Importance[] {
    return this.call("importance", { data: this.labelledRows(data), options });
  }

  /** How its mean prediction over these rows changes along one column. */
  partialDependence(data: Data, column: string, options?: DependenceOptions): T["dependence"][] {
    return this.call("partialDependence", { data: this.inputRows(data), column, options });
  }

  /** The curves, pairs and words that it starts from. They are also in `rules().global`. */
  globalStage(options?: NoOptions): GlobalStage {
    refuseOptions(options);
    return this.call("globalStage");
  }

  /** The model as a file, for `loadModel`. */
  save(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return this.call("save", { options });
  }
}

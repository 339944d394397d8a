import { decide, probabilities, probabilitiesOne } from "./answers.js";
import { Model } from "./model.js";
import { createModel, describeOptions, fitModel } from "./model-class.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import { asData } from "./row.js";
import { makeRuleList } from "./rule-list.js";
import type { Data, Label, Row } from "./types/data.js";
import type { ClassificationMetrics, DecisionRule } from "./types/evaluation.js";
import type { ClassDependence, OptionDescription, RunOptions } from "./types/model.js";
import type {
  PruneOptions,
  QfamExplanation,
  QfamNode,
  QfamOptions,
  QfamRecent,
  QfamReport,
} from "./types/qfam.js";
import type { RuleList, RuleOptions } from "./types/rules.js";

const NODES_PER_CALL = 256;

/** A classifier: fuzzy ARTMAP boxes rated by Q-learning. It can go on learning at any time. */
export class Qfam extends Model<{
  prediction: Label;
  options: QfamOptions;
  metrics: ClassificationMetrics;
  explanation: QfamExplanation;
  dependence: ClassDependence;
}> {
  static readonly kind = "qfam";

  /** Learns to predict the `target` column from the others. */
  static fit(data: Data, options?: QfamOptions & RunOptions): Promise<Qfam> {
    return fitModel(Qfam, data, options);
  }

  /** An empty model, for learning from a stream. It takes its columns from the first rows. */
  static create(options?: QfamOptions): Promise<Qfam> {
    return createModel(Qfam, options);
  }

  /** Each option with its range and default. */
  static describeOptions(): Promise<OptionDescription[]> {
    return describeOptions(Qfam);
  }

  /** The labels that it has learned. */
  get classes(): Label[] {
    return [...this.layout.classes];
  }

  /** How many boxes it has, over all its networks. */
  get nodeCount(): number {
    return this.call("nodeCount");
  }

  /** What held-out rows said of the fit. */
  get report(): QfamReport {
    return this.call("fitReport");
  }

  /** Its score on the latest rows that it was taught, and the changes that it noticed. */
  get recent(): QfamRecent {
    return this.call("recentClasses");
  }

  /** For each row, the probability of each class, in the order of `classes`. */
  probabilities(data: Data, options?: NoOptions): number[][] {
    return probabilities(this, data, options);
  }

  /**
   * Predicts by a threshold, or by the costs of the two errors. A row gets the rule's `label` if
   * its probability reaches the threshold, and otherwise the likeliest of the other classes.
   */
  decide(data: Data, rule: DecisionRule): Label[] {
    return decide(this, data, rule);
  }

  /** The probability of each class for one row. */
  probabilitiesOne(row: Row, options?: NoOptions): number[] {
    return probabilitiesOne(this, row, options);
  }

  /** Says that this row's label is right. From now on it holds for the row and for rows like it. */
  correct(row: Row, options?: NoOptions): void {
    refuseOptions(options);
    try {
      this.call("correct", { data: this.taughtRows(asData(row)) });
    } finally {
      this.forgetLayout();
    }
  }

  /** The boxes in your units: network by network, in order of creation. */
  nodes(options?: NoOptions): QfamNode[] {
    refuseOptions(options);
    const nodes: QfamNode[] = [];
    for (let from = 0; from < this.nodeCount; from += NODES_PER_CALL) {
      nodes.push(...this.call("nodes", { from, to: from + NODES_PER_CALL }));
    }
    return nodes;
  }

  /** How the number of boxes grew as rows were learned. */
  growth(options?: NoOptions): { rows: number; nodes: number }[] {
    refuseOptions(options);
    return this.call("growth");
  }

  /** The model boiled down to a short list that a person can read, and that predicts by itself. */
  rules(options?: RuleOptions): RuleList {
    return makeRuleList(this, options);
  }

  /** A new, smaller model without the boxes of low value. No class is lost. */
  prune(options?: PruneOptions): Qfam {
    return new Qfam(this.engine, this.call("prune", { options }));
  }
}

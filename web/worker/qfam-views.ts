import type { Qfam, QfamNode } from "granulearn";
import type { KnownRows } from "./known-rows.js";
import { decisionMap, type MapChoice } from "./plane.js";

const RULE_ROWS = 10_000;

/** What the page shows of a classifier alone. */
export class QfamViews {
  #nodes: QfamNode[] | undefined;

  constructor(
    private readonly model: Qfam,
    private readonly known: KnownRows,
  ) {}

  growth() {
    return this.model.growth();
  }

  decisionMap(choice: MapChoice) {
    this.#nodes ??= this.model.nodes();
    return decisionMap(this.model, this.#nodes, this.known, choice);
  }

  rules(maxRules: number | undefined) {
    const { data, shown, total } = this.known.sample(RULE_ROWS);
    const list = this.model.rules({ maxRules, data: total > 0 ? data : undefined });
    const { rules, agreement } = list;
    return { rules, agreement, text: String(list), counted: shown, total };
  }
}

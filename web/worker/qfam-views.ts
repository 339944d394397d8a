import type { Qfam, QfamNode, RuleOptions } from "granulearn";
import { count } from "../format.js";
import { titleOf } from "../source.js";
import type { KnownRows, ReadPart } from "./known-rows.js";
import { decisionMap, type MapChoice } from "./plane.js";
import { sampleIndices } from "./rows.js";

const RULE_ROWS = 10_000;

/** What the page shows of a classifier alone. */
export class QfamViews {
  #nodes: QfamNode[] | undefined;

  constructor(
    private readonly model: Qfam,
    private readonly known: KnownRows,
    private readonly learned: KnownRows,
    private readonly tested: ReadPart | undefined,
  ) {}

  growth() {
    return this.model.growth();
  }

  decisionMap(choice: MapChoice) {
    this.#nodes ??= this.model.nodes();
    return decisionMap(this.model, this.#nodes, this.known, choice);
  }

  /** The list's figures are counted on rows that took no part in sharpening it. */
  rules(maxRules: number | undefined) {
    const { rows, ...split } = this.#split();
    const list = this.model.rules({ maxRules, ...split });
    const { rules, agreement, rare } = list;
    return { rules, agreement, rare, rows, text: String(list), sql: list.toSql() };
  }

  #split(): Pick<RuleOptions, "data" | "test"> & { rows?: string } {
    const { learned, tested } = this;
    const all = learned.sampleRows(RULE_ROWS).map(({ cells }) => cells);
    if (tested?.role === "tested") {
      const { table, source } = tested;
      const rows = `the ${count(table.rowCount, "row")} of ${titleOf(source)}`;
      return { data: all.length > 0 ? all : undefined, test: table, rows };
    }
    const apart = new Set(sampleIndices(all.length, Math.floor(all.length / 4)));
    if (apart.size === 0) return {};
    return {
      data: all.filter((_, i) => !apart.has(i)),
      test: all.filter((_, i) => apart.has(i)),
      rows: `${count(apart.size, "row")} that were held out when the list was drawn up, though the model has learned them`,
    };
  }
}

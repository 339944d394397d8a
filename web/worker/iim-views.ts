import type { Iim } from "granulearn";
import type { KnownRows } from "./known-rows.js";
import { centresOver } from "./plane.js";

const RESIDUAL_ROWS = 5000;

/** What the page shows of a regressor alone. */
export class IimViews {
  constructor(
    private readonly model: Iim,
    private readonly known: KnownRows,
  ) {}

  rules() {
    const all = this.model.rules();
    const { global, contexts, rules, link } = all;
    const curved = global.curves.length + global.words.length > 0;
    return { global: { text: global.text, curved }, contexts, rules, link, text: String(all) };
  }

  centres(x: string, y: string) {
    return centresOver(this.model, this.known, x, y);
  }

  /** Each row's error with the global model alone, and with the local rules added. */
  residuals() {
    const { model, known } = this;
    const records = known.sampleRows(RESIDUAL_ROWS).map(({ cells }) => cells);
    const residuals = model.components(records).flatMap(({ global, local }, i) => {
      const actual = records[i]?.[model.target];
      if (typeof actual !== "number") return [];
      return { before: actual - global, after: actual - global - local };
    });
    return { residuals, shown: records.length, total: known.rowCount };
  }
}

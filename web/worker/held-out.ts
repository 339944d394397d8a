import {
  type ClassificationValidation,
  type HeldOut,
  type Iim,
  type Label,
  type Qfam,
  type RegressionValidation,
  type Table,
  validate,
} from "granulearn";
import { numberedRows, type RowPage, rowPage, sampleIndices } from "./rows.js";
import { read, type Source } from "./source.js";

export type ClassReport = Omit<ClassificationValidation, "predictions">;
export type NumberReport = Omit<RegressionValidation, "predictions">;

/** A cell of the confusion matrix, or the numbers that were missed by most. */
export type Selection = { actual: Label; predicted: Label } | "worst";

const MOST_POINTS = 2000;

const miss = ({ actual, predicted }: HeldOut<Label>) =>
  Math.abs(Number(actual) - Number(predicted));

/** The answers that were given for rows which the model had not learned from. */
export class HeldOutRows {
  /** Without the predictions, which are too many to send to the page. */
  readonly report: ClassReport | NumberReport;
  readonly #predictions: HeldOut<Label>[];
  #worstFirst: HeldOut<Label>[] | undefined;

  constructor(
    readonly table: Table,
    { predictions, ...report }: ClassificationValidation | RegressionValidation,
  ) {
    this.report = report;
    this.#predictions = predictions;
  }

  page(selection: Selection, start: number, count: number): RowPage {
    const all = this.#select(selection);
    return rowPage(this.table, this.#rows(all.slice(start, start + count)), all.length);
  }

  row(index: number) {
    return this.#rows(this.#predictions.filter(({ row }) => row === index))[0];
  }

  points() {
    const total = this.#predictions.length;
    const chosen = sampleIndices(total, MOST_POINTS).map((i) => this.#predictions[i]);
    return { points: chosen as HeldOut<number>[], total };
  }

  #select(selection: Selection): HeldOut<Label>[] {
    if (selection === "worst") {
      this.#worstFirst ??= this.#predictions.toSorted((a, b) => miss(b) - miss(a));
      return this.#worstFirst;
    }
    return this.#predictions.filter(
      ({ actual, predicted }) => actual === selection.actual && predicted === selection.predicted,
    );
  }

  #rows(predictions: HeldOut<Label>[]) {
    const indices = predictions.map(({ row }) => row);
    return numberedRows(this.table, indices).map((row, i) => ({
      ...row,
      heldOut: predictions[i]?.predicted,
    }));
  }
}

export async function testOn(model: Qfam | Iim, source: Source): Promise<HeldOutRows> {
  try {
    const table = await read(source, model);
    return new HeldOutRows(table, await validate(model, table));
  } catch (error) {
    // Two files are in play, and the package's message cannot say which is at fault.
    if (error instanceof Error) error.message = `${source.name}: ${error.message}`;
    throw error;
  }
}

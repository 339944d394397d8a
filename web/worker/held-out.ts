import {
  type ClassificationValidation,
  type HeldOut,
  type Label,
  type RegressionValidation,
  validate,
} from "granulearn";
import { type Content, idOf, titleOf } from "../source.js";
import { fingerprintOf } from "./fingerprint.js";
import { type KnownRows, type Part, type ReadPart, readPart } from "./known-rows.js";
import type { AnyModel } from "./learners.js";
import { numberedRows, type RowPage, rowPage, sampleIndices } from "./rows.js";
import { contentOf } from "./source.js";

type Validation = ClassificationValidation | RegressionValidation;

export type ClassReport = Omit<ClassificationValidation, "predictions">;
export type NumberReport = Omit<RegressionValidation, "predictions">;

/** A cell of the confusion matrix, or the numbers that were missed by most. */
export type Selection = { actual: Label; predicted: Label } | "worst";

export interface KeptTest {
  part: Part;
  validation: Content;
}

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
    readonly part: ReadPart,
    { predictions, ...report }: Validation,
  ) {
    this.report = report;
    this.#predictions = predictions;
  }

  static async restore({ part, validation }: KeptTest, model: AnyModel): Promise<HeldOutRows> {
    const parsed = JSON.parse(await validation.blob.text(), (_, value) =>
      value?.notFinite ? Number(value.notFinite) : value,
    );
    return new HeldOutRows(await readPart(part, model), parsed);
  }

  keep(): KeptTest {
    const { source, role } = this.part;
    // JSON would write NaN and the infinities as null.
    const json = JSON.stringify({ ...this.report, predictions: this.#predictions }, (_, value) =>
      typeof value === "number" && !Number.isFinite(value) ? { notFinite: String(value) } : value,
    );
    return { part: { source, role }, validation: contentOf(new TextEncoder().encode(json)) };
  }

  /** The same for the same rows of the same file. */
  identity(): string {
    const rows = Int32Array.from(this.#predictions, ({ row }) => row);
    const { source, table } = this.part;
    return [idOf(source), table.rowCount, fingerprintOf(new Uint8Array(rows.buffer))].join(" ");
  }

  page(selection: Selection, start: number, count: number): RowPage {
    const all = this.#select(selection);
    return rowPage(this.part.table, this.#rows(all.slice(start, start + count)), all.length);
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
    return numberedRows(this.part.table, indices).map((row, i) => ({
      ...row,
      heldOut: predictions[i]?.predicted,
    }));
  }
}

export async function testOn(model: AnyModel, part: ReadPart, learned: KnownRows) {
  const { source, table } = part;
  if (learned.parts.some((other) => idOf(other.source) === idOf(source))) {
    throw new Error(`The model has learned ${titleOf(source)}, so it cannot be tested on it.`);
  }
  return new HeldOutRows(part, await validate(model, table));
}

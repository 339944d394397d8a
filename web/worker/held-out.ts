import {
  type ClassificationValidation,
  type DecisionRule,
  type HeldOut,
  type Label,
  type RegressionValidation,
  scoreDecision,
  validate,
} from "granulearn";
import { positionOf } from "../axis.js";
import type { Moment } from "../plots/over-time.js";
import type { Content } from "../source.js";
import { idOf } from "../source.js";
import { fingerprintOf } from "./fingerprint.js";
import { type KnownRows, type Part, type ReadPart, readPart } from "./known-rows.js";
import type { AnyModel } from "./learners.js";
import { numberedRows, type RowPage, rowPage, sampleIndices } from "./rows.js";
import { contentOf } from "./source.js";

type Validation = ClassificationValidation | RegressionValidation;

export type ClassReport = Omit<ClassificationValidation, "predictions">;
export type NumberReport = Omit<RegressionValidation, "predictions">;

export type Selection =
  /** A cell of the confusion matrix. */
  | { actual: Label; predicted: Label }
  /** This many rows that are likeliest to be of one class, from the least likely of them. */
  | { likeliest: number; label: Label }
  /** The numbers that were missed by most. */
  | "worst";

type Prediction = HeldOut<Label> & { probabilities?: number[] };

export interface KeptTest {
  part: Part;
  validation: Content;
}

/** Twice as many take the page over 50 ms to draw. */
const MOST_POINTS = 1000;

const miss = ({ actual, predicted }: HeldOut<Label>) =>
  Math.abs(Number(actual) - Number(predicted));

/** The answers that were given for rows which the model had not learned from. */
export class HeldOutRows {
  /** Without the predictions, which are too many to send to the page. */
  readonly report: ClassReport | NumberReport;
  readonly #predictions: Prediction[];
  #worstFirst: Prediction[] | undefined;
  #likeliestFirst: { label: Label; rows: Prediction[] } | undefined;
  #inTime: Moment[] | undefined;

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
    const chosen = all.slice(start, start + count);
    const chance =
      typeof selection === "object" && "label" in selection && this.#chanceOf(selection.label);
    const rows = this.#rows(chosen).map((row, i) =>
      chance ? { ...row, chance: chance(chosen[i]) } : row,
    );
    return rowPage(this.part.table, rows, all.length);
  }

  decision(rule: DecisionRule) {
    const validation = { ...this.report, predictions: this.#predictions };
    return scoreDecision(validation as ClassificationValidation, rule);
  }

  /** A stretch of the rows in the order of a column of dates or numbers. */
  overTime(name: string, start: number, count: number) {
    const { table } = this.part;
    const dated = table.columns.some((column) => column.name === name && column.type === "date");
    const type = dated ? ("date" as const) : ("number" as const);
    if (!this.#inTime) {
      const predictions = this.#predictions as RegressionValidation["predictions"];
      const rows = this.#rows(predictions);
      this.#inTime = predictions
        .map((held, i) => ({
          ...held,
          x: positionOf({ name, type, categories: [] }, rows[i]?.cells[name]),
        }))
        .filter(({ x }) => Number.isFinite(x))
        .sort((a, b) => a.x - b.x);
    }
    return { moments: this.#inTime.slice(start, start + count), type, total: this.#inTime.length };
  }

  row(index: number) {
    return this.#rows(this.#predictions.filter(({ row }) => row === index))[0];
  }

  points() {
    const total = this.#predictions.length;
    const chosen = sampleIndices(total, MOST_POINTS).map((i) => this.#predictions[i]);
    return { points: chosen as HeldOut<number>[], total };
  }

  #chanceOf(label: Label) {
    const index = (this.report as ClassReport).classes.indexOf(label);
    return (prediction: Prediction | undefined) => prediction?.probabilities?.[index] ?? 0;
  }

  #select(selection: Selection): Prediction[] {
    if (selection === "worst") {
      this.#worstFirst ??= this.#predictions.toSorted((a, b) => miss(b) - miss(a));
      return this.#worstFirst;
    }
    if ("label" in selection) {
      const { label, likeliest } = selection;
      if (this.#likeliestFirst?.label !== label) {
        const chance = this.#chanceOf(label);
        this.#likeliestFirst = {
          label,
          rows: this.#predictions.toSorted((a, b) => chance(b) - chance(a)),
        };
      }
      return this.#likeliestFirst.rows.slice(0, likeliest).reverse();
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

/** Rows that the model has learned are not scored, and a file of little else is refused. */
export async function testOn(model: AnyModel, part: ReadPart, learned: KnownRows) {
  const training =
    learned.rowCount > 0 ? learned.sample(learned.rowCount * learned.parts.length).data : undefined;
  return new HeldOutRows(part, await validate(model, part.table, { training }));
}

import type { Report } from "./calls/eval.js";
import { GranulearnError } from "./errors.js";
import type { Iim } from "./iim.js";
import { loadEngine } from "./load.js";
import { Model } from "./model.js";
import { type ModelClass, train } from "./model-class.js";
import type { Qfam } from "./qfam.js";
import { runTask } from "./run.js";
import { splitRows } from "./split-rows.js";
import type { Data } from "./types/data.js";
import type {
  ClassificationValidation,
  DataCheck,
  DecisionRule,
  DecisionScores,
  RegressionValidation,
  TestOptions,
  TuneOptions,
  Tuning,
  ValidationOptions,
} from "./types/evaluation.js";
import type { IimOptions } from "./types/iim.js";
import type { RunOptions } from "./types/model.js";
import type { QfamOptions } from "./types/qfam.js";

type Validation = ClassificationValidation | RegressionValidation;

function unpack(report: Report): Validation {
  const { classes } = report;
  const { row, repeat, actual, predicted, uncertainty } = report.predictions;
  const predictions = splitRows(uncertainty, classes?.length ?? 2).map((numbers, i) =>
    classes
      ? {
          row: row[i],
          repeat: repeat[i],
          actual: classes[actual[i] as number],
          predicted: classes[predicted[i] as number],
          probabilities: numbers,
        }
      : {
          row: row[i],
          repeat: repeat[i],
          actual: actual[i],
          predicted: predicted[i],
          lower: numbers[0],
          upper: numbers[1],
        },
  );
  return { ...report, predictions } as Validation;
}

/**
 * How well a model does on rows that it has not seen. Everything is fitted afresh in each fold.
 * @param options The model's options, and how to split the rows.
 */
export function crossValidate(
  type: typeof Qfam,
  data: Data,
  options?: QfamOptions & ValidationOptions,
): Promise<ClassificationValidation>;
export function crossValidate(
  type: typeof Iim,
  data: Data,
  options?: IimOptions & ValidationOptions,
): Promise<RegressionValidation>;
export function crossValidate(
  type: typeof Qfam | typeof Iim,
  data: Data,
  options?: QfamOptions & IimOptions & ValidationOptions,
): Promise<Validation>;
export async function crossValidate(
  type: ModelClass<Model>,
  data: Data,
  options?: ValidationOptions,
): Promise<Validation> {
  return unpack(await train("crossValidate", type, data, options));
}

/**
 * The report of `crossValidate`, for a fitted model on separate test rows. The baseline answers
 * these rows' own most common class, or their mean.
 */
export function validate(
  model: Qfam,
  data: Data,
  options?: TestOptions,
): Promise<ClassificationValidation>;
export function validate(
  model: Iim,
  data: Data,
  options?: TestOptions,
): Promise<RegressionValidation>;
export function validate(model: Qfam | Iim, data: Data, options?: TestOptions): Promise<Validation>;
export async function validate(
  model: Model,
  data: Data,
  options?: TestOptions,
): Promise<Validation> {
  if (!(model instanceof Model)) {
    throw new GranulearnError("invalid_option", "The first argument must be a fitted model.");
  }
  const { training, ...unknown } = options ?? {};
  const report = await runTask("validate", {
    model: model.handle,
    data: model.labelledRows(data),
    training: training ? model.labelledRows(training) : null,
    options: unknown,
  });
  void model.handle; // Keeps the model from being collected while the core reads it.
  return unpack(report);
}

/**
 * How a threshold, or the one that two costs imply, would have done on a report's held-out rows.
 * `decide` applies the same rule to new rows.
 */
export async function scoreDecision(
  report: Pick<ClassificationValidation, "classes" | "predictions">,
  rule: DecisionRule,
): Promise<DecisionScores> {
  if (!Array.isArray(report?.classes) || !Array.isArray(report.predictions)) {
    const message = "The first argument must be a report on Qfam from crossValidate or validate.";
    throw new GranulearnError("invalid_option", message);
  }
  const { classes, predictions } = report;
  const actual = Float64Array.from(predictions, (row) => classes.indexOf(row.actual));
  const probabilities = Float64Array.from(predictions.flatMap((row) => row.probabilities));
  const engine = await loadEngine();
  return engine.call("scoreDecision", { classes, actual, probabilities, options: rule });
}

/**
 * Looks, without training, for what would flatter a score: copies of rows, columns that give the
 * target away, and rows that come in groups or are a time series.
 * @param options The model's options, of which those that choose its columns matter.
 */
export function checkData(
  type: typeof Qfam | typeof Iim,
  data: Data,
  options?: (QfamOptions | IimOptions) & RunOptions,
): Promise<DataCheck>;
export function checkData(
  type: ModelClass<Model>,
  data: Data,
  options?: RunOptions,
): Promise<DataCheck> {
  return train("checkData", type, data, options);
}

/**
 * Searches for better options, and refits the winner on all the rows.
 * @param options The search's options, and any of the model's that are to stay fixed.
 */
export function tune(
  type: typeof Qfam,
  data: Data,
  options?: QfamOptions & TuneOptions,
): Promise<Tuning<Qfam, QfamOptions, ClassificationValidation>>;
export function tune(
  type: typeof Iim,
  data: Data,
  options?: IimOptions & TuneOptions,
): Promise<Tuning<Iim, IimOptions, RegressionValidation>>;
export function tune(
  type: typeof Qfam | typeof Iim,
  data: Data,
  options?: QfamOptions & IimOptions & TuneOptions,
): Promise<Tuning<Qfam | Iim, QfamOptions & IimOptions, Validation>>;
export async function tune(
  type: ModelClass<Model>,
  data: Data,
  options?: TuneOptions,
): Promise<Tuning<Model, object, Validation>> {
  const found = await train("tune", type, data, options);
  const model = new type(await loadEngine(), found.model);
  return { ...found, model, validation: unpack(found.validation) };
}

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
  RegressionValidation,
  TuneOptions,
  Tuning,
  ValidationOptions,
} from "./types/evaluation.js";
import type { IimOptions } from "./types/iim.js";
import type { QfamOptions } from "./types/qfam.js";

type Validation = ClassificationValidation | RegressionValidation;

function unpack(report: Report): Validation {
  const { classes } = report;
  const { row, actual, predicted, probabilities } = report.predictions;
  const shares = splitRows(probabilities, classes?.length ?? 1);
  const predictions = Array.from(row, (index, i) =>
    classes
      ? {
          row: index,
          actual: classes[actual[i] as number],
          predicted: classes[predicted[i] as number],
          probabilities: shares[i],
        }
      : { row: index, actual: actual[i], predicted: predicted[i] },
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
export function validate(model: Qfam, data: Data): Promise<ClassificationValidation>;
export function validate(model: Iim, data: Data): Promise<RegressionValidation>;
export function validate(model: Qfam | Iim, data: Data): Promise<Validation>;
export async function validate(model: Model, data: Data): Promise<Validation> {
  if (!(model instanceof Model)) {
    throw new GranulearnError("invalid_option", "The first argument must be a fitted model.");
  }
  const args = { model: model.handle, data: model.labelledRows(data) };
  const report = await runTask("validate", args);
  void model.handle; // Keeps the model from being collected while the core reads it.
  return unpack(report);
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

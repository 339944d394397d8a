// The functions of core/api/predict_calls.cpp.
import type { Label } from "../types/data.js";
import type { Input } from "../types/model.js";
import type { Call, OfKind, OnModel, OnRows, WithOptions } from "./call.js";

export interface Layout {
  /** What the learner is given, in its order. Null for one that a stream has stopped using. */
  features: (Input | null)[];
  /** For each column that the model uses, the index of its first feature. */
  columns: number[];
  /** The columns that it has met and has no use for among its inputs. */
  others: string[];
  /** Those that a stream leaves out for now, but still looks at when it learns. */
  dormant: string[];
  /** Whether keys that it has not met will become columns. */
  isOpen: boolean;
  target: string;
  /** Empty when the target is a number. */
  classes: Label[];
}

export interface PredictCalls {
  load: Call<{ bytes: Uint8Array }, OfKind & OnModel>;
  dispose: Call<OnModel, null>;
  layout: Call<OnModel, Layout>;
  categories: Call<OnModel & { input: number }, Label[]>;
  /** The number that stands for this cell in the row buffer. */
  readCell: Call<OnModel & { input: number; cell: unknown }, number>;
  /** For each row, the number or the index of the class. */
  predict: Call<OnRows, Float64Array>;
  /** One number for each class, row after row. */
  probabilities: Call<OnRows, Float64Array>;
  /** For each row, the index of the class. */
  decide: Call<OnRows & WithOptions, Float64Array>;
  /** The lower and the upper bound, row after row. */
  intervals: Call<OnRows & WithOptions, Float64Array>;
}

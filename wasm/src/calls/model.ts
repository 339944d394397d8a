// The functions of core/api/model_calls.cpp.
import type { EncodedData } from "../data.js";
import type { Note } from "../types/data.js";
import type { GlobalStage } from "../types/global.js";
import type { ColumnUse, OptionDescription } from "../types/model.js";
import type {
  Call,
  Job,
  ModelTypes,
  OfKind,
  OnModel,
  OnRows,
  Training,
  WithOptions,
} from "./call.js";

export interface ModelCalls<T extends ModelTypes> {
  describeOptions: Call<OfKind, OptionDescription[]>;
  fit: Job<Training, OnModel>;
  inputsFor: Call<{ data: EncodedData } & WithOptions, ColumnUse[]>;
  create: Call<OfKind & WithOptions, OnModel>;
  /** `reshaped` if the columns, the categories or the classes have changed. */
  learn: Call<OnRows, { reshaped: boolean }>;
  save: Call<OnModel & WithOptions, Uint8Array<ArrayBuffer>>;
  options: Call<OnModel, Required<T["options"]>>;
  globalStage: Call<OnModel, GlobalStage>;
  notes: Call<OnModel, Note[]>;
}

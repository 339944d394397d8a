// The functions of core/api/iim_calls.cpp.
import type { IimRecent, IimReport, IimRules } from "../types/iim.js";
import type { Call, OnModel, OnRows } from "./call.js";

export interface IimCalls {
  /** The lower bound, the mode and the upper bound, row after row. */
  fuzzyBounds: Call<OnRows, Float64Array>;
  /** The global and the local part, row after row. */
  components: Call<OnRows, Float64Array>;
  iimRules: Call<OnModel, Omit<IimRules, "toString"> & { text: string }>;
  iimReport: Call<OnModel, IimReport>;
  iimRecent: Call<OnModel, IimRecent>;
}

// The functions of core/api/qfam_calls.cpp.
import type { QfamNode, QfamRecent, QfamReport } from "../types/qfam.js";
import type { Call, OnModel, OnRows, WithOptions } from "./call.js";

export interface QfamCalls {
  nodeCount: Call<OnModel, number>;
  nodes: Call<OnModel & { from: number; to: number }, QfamNode[]>;
  growth: Call<OnModel, { rows: number; nodes: number }[]>;
  fitReport: Call<OnModel, QfamReport>;
  recentClasses: Call<OnModel, QfamRecent>;
  correct: Call<OnRows, null>;
  /** Answers with the handle of a new model. */
  prune: Call<OnModel & WithOptions, number>;
}

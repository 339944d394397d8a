// The functions of core/api/explain_calls.cpp.
import type { Call, ModelTypes, OnRows } from "./call.js";

export interface ExplainCalls<T extends ModelTypes> {
  explain: Call<OnRows, T["explanation"]>;
}

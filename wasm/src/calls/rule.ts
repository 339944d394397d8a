// The functions of core/api/rule_calls.cpp.
import type { EncodedData } from "../data.js";
import type { RuleList } from "../types/rules.js";
import type { Call, OnModel, WithOptions } from "./call.js";

export interface MadeRules extends Pick<RuleList, "rules" | "rare" | "agreement" | "estimated"> {
  text: string;
  /** All that the core needs to predict by the list. */
  bytes: Uint8Array;
}

export interface RuleCalls {
  rules: Call<OnModel & WithOptions & Record<"data" | "test", EncodedData | null>, MadeRules>;
  /** For each row, the index of its class. */
  predictByRules: Call<{ bytes: Uint8Array; data: EncodedData }, Float64Array>;
}

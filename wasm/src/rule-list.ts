import { encodeData } from "./data.js";
import type { Engine } from "./engine.js";
import type { Qfam } from "./qfam.js";
import type { Data, Label } from "./types/data.js";
import type { RuleList, RuleOptions } from "./types/qfam.js";

interface Made extends Pick<RuleList, "rules" | "agreement" | "estimated"> {
  text: string;
  /** All that the core needs to predict by the list. */
  bytes: Uint8Array;
}

/** It holds nothing of its model, which may learn on or be disposed of. */
class QfamRules implements RuleList {
  readonly rules;
  readonly agreement;
  readonly estimated;
  readonly #made: Made;
  readonly #engine: Engine;
  readonly #features: string[];
  readonly #classes: Label[];

  constructor(model: Qfam, made: Made) {
    this.rules = made.rules;
    this.agreement = made.agreement;
    this.estimated = made.estimated;
    this.#made = made;
    this.#engine = model.engine;
    this.#features = model.features;
    this.#classes = model.classes;
  }

  predict(data: Data): Label[] {
    const labels = this.#engine.call<Float64Array>("predictByRules", {
      bytes: this.#made.bytes,
      data: encodeData(data, this.#features),
    });
    return Array.from(labels, (label) => this.#classes[label] as Label);
  }

  toString(): string {
    return this.#made.text;
  }
}

/** @internal */
export function makeRuleList(model: Qfam, given: RuleOptions | undefined): RuleList {
  const { data, ...options } = given ?? {};
  const made = model.call<Made>("rules", {
    // The core refuses what is not an object of options, by name.
    options: typeof given === "object" && !Array.isArray(given) ? options : given,
    data: data == null ? null : model.encode(data, true),
  });
  return new QfamRules(model, made);
}

import type { MadeRules } from "./calls/rule.js";
import { encodeData } from "./data.js";
import type { Engine } from "./engine.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import type { Qfam } from "./qfam.js";
import { rulesAsJavaScript, rulesAsSql } from "./rule-code.js";
import type { Data, Label } from "./types/data.js";
import type { RuleList, RuleOptions } from "./types/rules.js";

/** It holds nothing of its model, which may learn on or be disposed of. */
class QfamRules implements RuleList {
  readonly rules;
  readonly rare;
  readonly global;
  readonly agreement;
  readonly estimated;
  readonly #made: MadeRules;
  readonly #engine: Engine;
  readonly #features: string[];
  readonly #dates: Set<string>;
  readonly #classes: Label[];

  constructor(model: Qfam, made: MadeRules) {
    this.rules = made.rules;
    this.rare = made.rare;
    this.global = model.globalStage();
    this.agreement = made.agreement;
    this.estimated = made.estimated;
    this.#made = made;
    this.#engine = model.engine;
    this.#features = model.features;
    this.#dates = new Set(
      model.layout.inputs.filter(({ type }) => type === "date").map(({ name }) => name),
    );
    this.#classes = model.classes;
  }

  predict(data: Data, options?: NoOptions): Label[] {
    refuseOptions(options);
    const labels = this.#engine.call("predictByRules", {
      bytes: this.#made.bytes,
      data: encodeData(data, this.#features),
    });
    return Array.from(labels, (label) => this.#classes[label] as Label);
  }

  toSql(): string {
    return rulesAsSql(this.rules, this.#dates);
  }

  toJavaScript(): string {
    return rulesAsJavaScript(this.rules, this.#dates);
  }

  toString(): string {
    return this.#made.text;
  }
}

/** @internal */
export function makeRuleList(model: Qfam, given: RuleOptions | undefined): RuleList {
  const { data, test, ...options } = given ?? {};
  const made = model.call("rules", {
    // The core refuses what is not an object of options, by name.
    options: typeof given === "object" && !Array.isArray(given) ? options : given,
    data: data == null ? null : model.labelledRows(data),
    test: test == null ? null : model.labelledRows(test),
  });
  return new QfamRules(model, made);
}

import { Iim } from "./iim.js";
import type { NoOptions } from "./no-options.js";
import { type ModelSource, openModel } from "./open-model.js";
import { Qfam } from "./qfam.js";

/** Opens what `model.save()` gave. Tell the two kinds apart with `instanceof`. */
export function loadModel(source: ModelSource, options?: NoOptions): Promise<Qfam | Iim> {
  return openModel(source, options, [Qfam, Iim]);
}

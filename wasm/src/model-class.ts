// What the static methods of `Qfam` and `Iim` share.
import type { Training } from "./calls/call.js";
import type { NameOf, Result } from "./calls/index.js";
import { encodeData } from "./data.js";
import type { Engine } from "./engine.js";
import { loadEngine } from "./load.js";
import type { Model } from "./model.js";
import { runTask, splitOptions } from "./run.js";
import type { Data } from "./types/data.js";
import type { OptionDescription, RunOptions } from "./types/model.js";

/** A class of models. `kind` is its name in the core. */
export interface ModelClass<M extends Model> {
  readonly kind: string;
  new (engine: Engine, handle: number): M;
}

type TrainingName = NameOf<{ inSteps: true; args: Training }>;

/** Runs a call that trains models of this class. */
export async function train<N extends TrainingName>(
  name: N,
  type: ModelClass<Model>,
  data: Data,
  given: RunOptions | undefined,
): Promise<Result<N>> {
  const [options, run] = splitOptions(given);
  const args: Training = { kind: String(type?.kind), data: encodeData(data), options };
  return runTask(name, args, run);
}

export async function fitModel<M extends Model>(
  type: ModelClass<M>,
  data: Data,
  options: RunOptions | undefined,
): Promise<M> {
  const { model } = await train("fit", type, data, options);
  return new type(await loadEngine(), model);
}

export async function createModel<M extends Model>(
  type: ModelClass<M>,
  options: object | undefined,
): Promise<M> {
  const engine = await loadEngine();
  return new type(engine, engine.call("create", { kind: type.kind, options }).model);
}

export async function describeOptions({ kind }: ModelClass<Model>): Promise<OptionDescription[]> {
  return (await loadEngine()).call("describeOptions", { kind });
}

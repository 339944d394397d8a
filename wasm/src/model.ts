/// <reference lib="esnext.disposable" preserve="true" />
import { encodeData } from "./data.js";
import type { Engine } from "./engine.js";
import { Handle } from "./handle.js";
import { loadEngine } from "./load.js";
import { asData, RowWriter } from "./row.js";
import { runTask, splitOptions } from "./run.js";
import type { Data, Label, Note, Row } from "./types/data.js";
import type {
  DependenceOptions,
  Importance,
  ImportanceOptions,
  Input,
  OptionDescription,
  RunOptions,
} from "./types/model.js";

/** The types in which one kind of model differs from another. */
export interface ModelTypes {
  prediction: Label;
  options: object;
  metrics: object;
  explanation: object;
  dependence: object;
}

interface Layout {
  inputs: Input[];
  target: string;
  classes: Label[];
  /** The features and the target; unknown until a stream has had its first row. */
  wanted: string[] | undefined;
  rows: RowWriter;
}

/** What `Qfam` and `Iim` have in common. */
export abstract class Model<T extends ModelTypes = ModelTypes> {
  readonly #live: Handle;
  #layout: Layout | undefined;

  /** @internal */
  constructor(engine: Engine, handle: number) {
    this.#live = new Handle(engine, handle);
  }

  /** The names of the columns that it uses. */
  get features(): string[] {
    return this.layout.inputs.map((input) => input.name);
  }

  /** Those columns with their types and categories. */
  get inputs(): Input[] {
    return this.layout.inputs.map(({ name, type }, input) =>
      type === "category"
        ? { name, type, categories: this.call<Label[]>("categories", { input }) }
        : { name, type },
    );
  }

  /** The name of the column that it predicts. */
  get target(): string {
    return this.layout.target;
  }

  /** Every option, as resolved. */
  get options(): Required<T["options"]> {
    return this.call("options");
  }

  /** What fitting decided on your behalf, such as the columns that it left out. */
  get notes(): Note[] {
    return this.call("notes");
  }

  /** A prediction for each row. Columns are matched by name, and others are ignored. */
  predict(data: Data): T["prediction"][] {
    const values = this.callOn<Float64Array>("predict", data, { withTarget: false });
    const { classes } = this.layout;
    const predictions = new Array<T["prediction"]>(values.length);
    for (let i = 0; i < values.length; i++) predictions[i] = decode(values[i] as number, classes);
    return predictions;
  }

  /** The prediction for one row, at about the cost of a row in a batch. */
  predictOne(row: Row): T["prediction"] {
    const { rows, classes } = this.layout;
    if (rows.write(row, false)) {
      const value = this.engine.bindings.predictOne(this.handle);
      if (!Number.isNaN(value)) return decode(value, classes);
    }
    const prediction = this.predict(asData(row))[0] as T["prediction"];
    rows.accept(row);
    return prediction;
  }

  /** How well it predicts these rows. Use rows that it has not learned, or `crossValidate`. */
  evaluate(data: Data): T["metrics"] {
    return this.callOn("evaluate", data, { withTarget: true });
  }

  /** Why it gives this row its prediction. */
  explain(row: Row): T["explanation"] {
    return this.callOn("explain", asData(row), { withTarget: false });
  }

  /** How much worse it does on these rows with each column shuffled, the largest loss first. */
  importance(data: Data, options?: ImportanceOptions): Importance[] {
    return this.callOn("importance", data, { withTarget: true, options });
  }

  /** How its mean prediction over these rows changes along one column. */
  partialDependence(data: Data, column: string, options?: DependenceOptions): T["dependence"][] {
    return this.callOn("partialDependence", data, { withTarget: false, column, options });
  }

  /** The whole model, for `loadModel`. A `Qfam` file can reveal training rows. */
  save(): Uint8Array<ArrayBuffer> {
    return this.call("save");
  }

  /** Frees its memory now. A model that is merely dropped is freed too, later. */
  dispose(): void {
    this.#live.dispose();
    this.forgetLayout();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get engine(): Engine {
    return this.#live.engine;
  }

  /** @internal */
  get handle(): number {
    return this.#live.model;
  }

  /** @internal */
  get layout(): Layout {
    if (!this.#layout) {
      const { inputs, target, classes } = this.call<Layout>("layout");
      const wanted = inputs.length > 0 ? [...inputs.map((input) => input.name), target] : undefined;
      const rows = new RowWriter(this.engine, this.handle, inputs, target);
      this.#layout = { inputs, target, classes, wanted, rows };
    }
    return this.#layout;
  }

  /** @internal To be called when the model's columns or classes may have changed. */
  forgetLayout(): void {
    this.#layout = undefined;
  }

  /** @internal */
  call<R>(name: string, args?: object): R {
    return this.#live.call(name, args);
  }

  /** @internal The `data` argument, with only the columns that the model needs. */
  encode(data: Data, withTarget: boolean): object {
    const { wanted } = this.layout;
    return encodeData(data, withTarget ? wanted : wanted?.slice(0, -1));
  }

  /** @internal */
  callOn<R>(name: string, data: Data, { withTarget, ...args }: CallArguments): R {
    return this.call(name, { data: this.encode(data, withTarget), ...args });
  }
}

type CallArguments = { withTarget: boolean } & Record<string, unknown>;

function decode(value: number, classes: readonly Label[]): Label {
  return classes.length > 0 ? (classes[value] as Label) : value;
}

/** @internal A class of models. `kind` is its name in the core. */
export interface ModelClass<M extends Model> {
  readonly kind: string;
  new (engine: Engine, handle: number): M;
}

/** @internal Runs a call that trains models of this class. */
export async function train<R>(
  name: string,
  type: ModelClass<Model>,
  data: Data,
  given: RunOptions | undefined,
): Promise<R> {
  const [options, run] = splitOptions(given);
  return runTask(name, { kind: String(type?.kind), data: encodeData(data), options }, run);
}

/** @internal */
export async function fitModel<M extends Model>(
  type: ModelClass<M>,
  data: Data,
  options: RunOptions | undefined,
): Promise<M> {
  const { model } = await train<{ model: number }>("fit", type, data, options);
  return new type(await loadEngine(), model);
}

/** @internal */
export async function describeOptions({ kind }: ModelClass<Model>): Promise<OptionDescription[]> {
  return (await loadEngine()).call("describeOptions", { kind });
}

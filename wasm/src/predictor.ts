/// <reference lib="esnext.disposable" preserve="true" />
import type { ModelTypes } from "./calls/call.js";
import type { ModelCallName, OtherArgs, Result } from "./calls/index.js";
import type { Layout } from "./calls/predict.js";
import { type EncodedData, encodeData } from "./data.js";
import type { Engine } from "./engine.js";
import { Keys } from "./keys.js";
import { type NoOptions, refuseOptions } from "./no-options.js";
import { asData, RowWriter } from "./row.js";
import type { Data, Label, Row } from "./types/data.js";
import type { Input } from "./types/model.js";

interface KnownLayout extends Layout {
  inputs: Input[];
  /** The columns to read, without and with the target; unknown until a stream's first row. */
  inputKeys: Keys | undefined;
  labelledKeys: Keys | undefined;
  rows: RowWriter;
}

// workerd has no registry under its older compatibility dates. There, only `dispose` frees a model.
const dropped =
  globalThis.FinalizationRegistry &&
  new FinalizationRegistry<{ engine: Engine; model: number }>(({ engine, model }) =>
    engine.call("dispose", { model }),
  );

/** The part of a model that predicts. It is freed by `dispose`, or once it is collected. */
export abstract class Predictor<T extends ModelTypes = ModelTypes> {
  readonly #engine: Engine;
  readonly #handle: number;
  #layout: KnownLayout | undefined;

  /** @internal */
  constructor(engine: Engine, handle: number) {
    this.#engine = engine;
    this.#handle = handle;
    dropped?.register(this, { engine, model: handle }, this);
  }

  /** The names of the columns that it uses. */
  get features(): string[] {
    return this.layout.inputs.map((input) => input.name);
  }

  /** Those columns with their types and categories. */
  get inputs(): Input[] {
    const { inputs, columns } = this.layout;
    return inputs.map(({ name, type }, j) =>
      type === "category"
        ? { name, type, categories: this.call("categories", { input: columns[j] as number }) }
        : { name, type },
    );
  }

  /** The name of the column that it predicts. */
  get target(): string {
    return this.layout.target;
  }

  /** A prediction for each row. Columns are matched by name, and others are ignored. */
  predict(data: Data, options?: NoOptions): T["prediction"][] {
    refuseOptions(options);
    const values = this.call("predict", { data: this.inputRows(data) });
    const { classes } = this.layout;
    const predictions = new Array<T["prediction"]>(values.length);
    for (let i = 0; i < values.length; i++) predictions[i] = decode(values[i] as number, classes);
    return predictions;
  }

  /** The prediction for one row, at about the cost of a row in a batch. */
  predictOne(row: Row, options?: NoOptions): T["prediction"] {
    refuseOptions(options);
    const { rows, classes } = this.layout;
    if (rows.write(row, false)) {
      const value = this.#engine.predictOne(this.#handle);
      if (!Number.isNaN(value)) return decode(value, classes);
    }
    const prediction = this.predict(asData(row))[0] as T["prediction"];
    rows.accept(row);
    return prediction;
  }

  /** Frees its memory now. A model that is merely dropped is freed too, later. */
  dispose(): void {
    dropped?.unregister(this);
    this.call("dispose");
    this.forgetLayout();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get engine(): Engine {
    return this.#engine;
  }

  /** @internal */
  get handle(): number {
    return this.#handle;
  }

  /** @internal */
  get layout(): KnownLayout {
    if (!this.#layout) {
      const layout = this.call("layout");
      const { features, columns, others, isOpen, target } = layout;
      const inputs = columns.map((j) => features[j] as Input);
      const names = inputs.map((input) => input.name);
      const keys = (wanted: string[]) =>
        features.length > 0 ? new Keys(wanted, others, isOpen) : undefined;
      const labelledKeys = keys([...names, target]);
      const rows = new RowWriter(this.#engine, this.#handle, layout, labelledKeys);
      this.#layout = { ...layout, inputs, inputKeys: keys(names), labelledKeys, rows };
    }
    return this.#layout;
  }

  /** @internal To be called when the model's columns or classes may have changed. */
  forgetLayout(): void {
    this.#layout = undefined;
  }

  /** @internal Calls the core on this model. */
  call<N extends ModelCallName>(name: N, ...[args]: OtherArgs<N>): Result<N, T> {
    return this.#engine.call<ModelCallName>(name, { model: this.#handle, ...args }) as Result<N, T>;
  }

  /** @internal The `data` argument of a call that reads the model's inputs. */
  inputRows(data: Data): EncodedData {
    return encodeData(data, this.layout.inputKeys);
  }

  /** @internal The `data` argument of a call that reads the target too. */
  labelledRows(data: Data): EncodedData {
    return encodeData(data, this.layout.labelledKeys);
  }

  /** @internal The `data` argument of a call that learns: a stream takes new keys too. */
  taughtRows(data: Data): EncodedData {
    const { labelledKeys, isOpen } = this.layout;
    return encodeData(data, labelledKeys, isOpen);
  }
}

function decode(value: number, classes: readonly Label[]): Label {
  return classes.length > 0 ? (classes[value] as Label) : value;
}

// One instance of the wasm module, and the calls of wasm/bindings.cpp.
import createModule from "built:glue";
import { type ErrorCode, GranulearnError } from "./errors.js";

export interface Failure {
  code: ErrorCode;
  message: string;
}

type Reply = { value: unknown; error?: undefined } | { error: Failure };

interface Bindings {
  call(name: string, args: object): Reply;
  rowBuffer(): Float64Array;
  /** These two read the row buffer, and return NaN on any failure. */
  predictOne(model: number): number;
  learnOne(model: number): number;
}

export class Engine {
  private row: Float64Array = new Float64Array(0);

  private constructor(readonly bindings: Bindings) {}

  /** Where a single row is written. The heap's growth empties the view, so do not keep it. */
  get rowBuffer(): Float64Array {
    if (this.row.length === 0) this.row = this.bindings.rowBuffer();
    return this.row;
  }

  static async create(module: WebAssembly.Module): Promise<Engine> {
    const bindings = await new Promise((resolve, reject) => {
      createModule({
        instantiateWasm(imports, ready) {
          WebAssembly.instantiate(module, imports).then(ready, reject);
        },
      }).then(resolve, reject);
    });
    return new Engine(bindings as Bindings);
  }

  /** Calls a function that core/api lists. */
  call<T>(name: string, args: object = {}): T {
    const reply = this.bindings.call(name, args);
    if (reply.error) throw new GranulearnError(reply.error.code, reply.error.message);
    return reply.value as T;
  }
}

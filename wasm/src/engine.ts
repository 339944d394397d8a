// One instance of the wasm module, and the calls of wasm/bindings.cpp.
import createModule from "built:glue";
import type { Args, CallName, Result } from "./calls/index.js";
import { errorOf, type Failure } from "./errors.js";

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

  private constructor(private readonly bindings: Bindings) {}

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

  call<N extends CallName>(name: N, args: Args<N>): Result<N> {
    const reply = this.bindings.call(name, args);
    if (reply.error) throw errorOf(reply.error);
    return reply.value as Result<N>;
  }

  /** The prediction for the row in the buffer, or NaN if the row has to go through `call`. */
  predictOne(model: number): number {
    return this.bindings.predictOne(model);
  }

  /** Learns the row in the buffer. False means that nothing changed, and it has to go through `call`. */
  learnOne(model: number): boolean {
    return !Number.isNaN(this.bindings.learnOne(model));
  }
}

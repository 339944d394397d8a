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
  /** The address of room for `count` doubles, in which single rows are passed; 0 if there is none. */
  rowBuffer(count: number): number;
  /** These two return NaN when they fail, and `call("lastError")` then says why. */
  predictOne(model: number): number;
  learnOne(model: number): number;
  HEAPF64: Float64Array;
}

export class Engine {
  private constructor(readonly bindings: Bindings) {}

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

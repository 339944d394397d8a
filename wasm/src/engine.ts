// One instance of the wasm module, and the calls of core/api.
import createCore, { type Core } from "built:glue";
import type { Args, CallName, Result } from "./calls/index.js";
import { errorOf, type Failure } from "./errors.js";
import { outOfMemory, read, write } from "./heap.js";
import { SERVICES } from "./host.js";

type Reply = { value: unknown; error?: undefined } | { error: Failure };

function serve(core: Core, service: number, value: number, digits: number): boolean {
  try {
    write(core, value, SERVICES[service]?.(read(core, value) as never, digits));
    return true;
  } catch {
    return false; // The core throws, so that its stack unwinds.
  }
}

export class Engine {
  private row: Float64Array = new Float64Array(0);

  private constructor(private readonly core: Core) {}

  /** Where a single row is written. The heap's growth empties the view, so do not keep it. */
  get rowBuffer(): Float64Array {
    if (this.row.length === 0) {
      const { core } = this;
      this.row = new Float64Array(core.HEAPU8.buffer, core._row_data(), core._row_size());
    }
    return this.row;
  }

  static async create(module: WebAssembly.Module): Promise<Engine> {
    const core: Core = await new Promise((resolve, reject) => {
      createCore({
        instantiateWasm(imports, ready) {
          WebAssembly.instantiate(module, imports).then(ready, reject);
        },
        serve: (service, value, digits) => serve(core, service, value, digits),
      }).then(resolve, reject);
    });
    return new Engine(core);
  }

  call<N extends CallName>(name: N, args: Args<N>): Result<N> {
    const { core } = this;
    const message = core._value_new() || outOfMemory();
    try {
      write(core, message, [name, args]);
      if (!core._answer(message)) outOfMemory();
      const reply = read(core, message) as Reply;
      if (reply.error) throw errorOf(reply.error);
      return reply.value as Result<N>;
    } finally {
      core._value_delete(message);
    }
  }

  /** The prediction for the row in the buffer, or NaN if the row has to go through `call`. */
  predictOne(model: number): number {
    return this.core._predict_one(model);
  }

  /** Learns the row in the buffer. False means that nothing changed, and it has to go through `call`. */
  learnOne(model: number): boolean {
    return !Number.isNaN(this.core._learn_one(model));
  }
}

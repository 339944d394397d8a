import type { Engine } from "./engine.js";

const dropped = new FinalizationRegistry<{ engine: Engine; model: number }>(({ engine, model }) =>
  engine.call("dispose", { model }),
);

/** A live model in the core, which is freed by `dispose` or once this object is collected. */
export class Handle {
  constructor(
    readonly engine: Engine,
    readonly model: number,
  ) {
    dropped.register(this, { engine, model }, this);
  }

  call<T>(name: string, args: object = {}): T {
    return this.engine.call<T>(name, { model: this.model, ...args });
  }

  dispose(): void {
    dropped.unregister(this);
    this.call("dispose");
  }
}

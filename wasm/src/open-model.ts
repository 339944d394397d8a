import type { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";
import { loadEngine } from "./load.js";
import { refuseOptions } from "./no-options.js";

/** What `model.save()` gave, as it was kept or fetched. */
export type ModelSource = Uint8Array | ArrayBuffer | Blob;

interface Opener<M> {
  readonly kind: string;
  new (engine: Engine, handle: number): M;
}

/** @internal A model file, as an instance of whichever of `classes` has its kind. */
export async function openModel<A, B>(
  source: ModelSource,
  options: unknown,
  [first, second]: [Opener<A>, Opener<B>],
): Promise<A | B> {
  refuseOptions(options);
  const bytes = await copyOf(source);
  const engine = await loadEngine();
  const { kind, model } = engine.call("load", { bytes });
  return new (kind === first.kind ? first : second)(engine, model);
}

/** A copy, because the caller may reuse its buffer while the engine starts. */
async function copyOf(source: unknown): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source).slice();
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  throw new GranulearnError("invalid_model", "Pass loadModel the bytes from save().");
}

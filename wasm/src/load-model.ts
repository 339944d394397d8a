import { GranulearnError } from "./errors.js";
import { Iim } from "./iim.js";
import { loadEngine } from "./load.js";
import { Qfam } from "./qfam.js";

/** Opens what `model.save()` gave. Tell the two kinds apart with `instanceof`. */
export async function loadModel(source: Uint8Array | ArrayBuffer | Blob): Promise<Qfam | Iim> {
  const bytes = await bytesOf(source);
  if (!bytes) throw new GranulearnError("invalid_model", "Pass loadModel the bytes from save().");
  const engine = await loadEngine();
  const { kind, model } = engine.call("load", { bytes });
  return kind === Qfam.kind ? new Qfam(engine, model) : new Iim(engine, model);
}

async function bytesOf(source: unknown): Promise<Uint8Array | undefined> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  return source instanceof ArrayBuffer ? new Uint8Array(source) : undefined;
}

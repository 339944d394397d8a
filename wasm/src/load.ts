// Compiles the embedded wasm once, on first use. Nothing is fetched.
import embedded from "built:wasm";
import { Engine } from "./engine.js";
import { GranulearnError } from "./errors.js";

let compiling: Promise<WebAssembly.Module> | undefined;
let starting: Promise<Engine> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(embedded);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  try {
    return await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  } catch (cause) {
    throw new GranulearnError(
      "unsupported",
      "granulearn needs WebAssembly with SIMD and exceptions. Under a Content-Security-Policy, " +
        "add 'wasm-unsafe-eval' to script-src.",
      { cause },
    );
  }
}

export function loadModule(): Promise<WebAssembly.Module> {
  compiling ??= compile();
  return compiling;
}

/** This thread's engine. */
export function loadEngine(): Promise<Engine> {
  starting ??= loadModule().then(Engine.create);
  return starting;
}

// Compiles and starts the wasm once, on first use.
import { compile } from "./compile.js";
import { Engine } from "./engine.js";

let compiling: Promise<WebAssembly.Module> | undefined;
let starting: Promise<Engine> | undefined;

export function loadModule(): Promise<WebAssembly.Module> {
  compiling ??= compile();
  return compiling;
}

/** This thread's engine. */
export function loadEngine(): Promise<Engine> {
  starting ??= loadModule().then(Engine.create);
  return starting;
}

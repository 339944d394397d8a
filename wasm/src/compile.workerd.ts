// Stands in for compile.ts under workerd, which refuses to compile wasm from bytes.
import module from "built:module";

export async function compile(): Promise<WebAssembly.Module> {
  return module;
}

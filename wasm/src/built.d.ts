// Modules that scripts/build-package.ts supplies.

declare module "built:glue" {
  export default function createModule(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      ready: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<unknown>;
}

declare module "built:wasm" {
  /** The wasm file, gzipped, in base64. */
  const text: string;
  export default text;
}

declare module "built:worker" {
  /** The source of dist/worker.js. */
  const text: string;
  export default text;
}

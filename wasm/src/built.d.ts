// Modules that scripts/build-package.ts supplies.

declare module "built:glue" {
  /** The functions of wasm/*.cpp. A `value` is an address, and one past 2 GB comes back negative. */
  export interface Core {
    /** Replaced whenever the heap grows. */
    HEAPU8: Uint8Array<ArrayBuffer>;
    _answer(value: number): number;
    _row_data(): number;
    _row_size(): number;
    _predict_one(model: number): number;
    _learn_one(model: number): number;
    _value_new(): number;
    _value_delete(value: number): void;
    _value_kind(value: number): number;
    _value_size(value: number): number;
    _value_data(value: number): number;
    _value_number(value: number): number;
    _value_item(value: number, index: number): number;
    _key_size(value: number, index: number): number;
    _key_data(value: number, index: number): number;
    _set_bool(value: number, flag: boolean): void;
    _set_number(value: number, number: number): void;
    _set_blank(value: number, kind: number, size: number): number;
    _make_key(value: number, index: number): void;
  }

  export default function createCore(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      ready: (instance: WebAssembly.Instance) => void,
    ): void;
    serve(service: number, value: number, digits: number): boolean;
  }): Promise<Core>;
}

declare module "built:wasm" {
  /** The wasm file as an LZMA stream, in base64. */
  export const packed: string;
  /** Its bytes once unpacked. */
  export const size: number;
}

declare module "built:module" {
  /** The wasm file, imported: workerd compiles it when the script is uploaded. */
  const module: WebAssembly.Module;
  export default module;
}

declare module "built:worker" {
  /** The source of dist/worker.js. */
  const text: string;
  export default text;
}

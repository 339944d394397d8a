// JavaScript values into the wasm heap as the core's `Value`, and back: see wasm/boundary.cpp.
import type { Core } from "built:glue";
import { GranulearnError } from "./errors.js";

/** The kinds of `Value`. Those of the typed arrays follow, in the order of `ARRAYS`. */
const [NULL, BOOL, NUMBER, TEXT, LIST, OBJECT, FIRST_ARRAY] = [0, 1, 2, 3, 4, 5, 6];
const ARRAYS = [Float64Array, Int32Array, Uint8Array] as const;

const DEEPEST = 16;
/** Up to this length, a loop copies ASCII faster than a call to an encoder or a decoder does. */
const SHORT_TEXT = 24;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function outOfMemory(): never {
  throw new GranulearnError(
    "out_of_memory",
    "There is not enough memory for this. Use fewer rows or columns, or dispose of models that " +
      "you no longer need.",
  );
}

/** Makes room for `size` items, and gives their address. */
function allocate(core: Core, value: number, kind: number, size: number): number {
  if (size >= 2 ** 32 || !core._set_blank(value, kind, size)) outOfMemory();
  return core._value_data(value) >>> 0;
}

/** Half of a surrogate pair becomes U+FFFD. */
function writeText(core: Core, value: number, text: string): void {
  if (text.length <= SHORT_TEXT && /^[\0-\x7f]*$/.test(text)) {
    const at = allocate(core, value, TEXT, text.length);
    for (let i = 0; i < text.length; i++) core.HEAPU8[at + i] = text.charCodeAt(i);
  } else {
    const bytes = encoder.encode(text);
    const at = allocate(core, value, TEXT, bytes.length);
    core.HEAPU8.set(bytes, at);
  }
}

function readText({ HEAPU8 }: Core, address: number, size: number): string {
  const at = address >>> 0;
  let text = "";
  for (let i = at; size <= SHORT_TEXT && i < at + size && (HEAPU8[i] as number) < 0x80; i++) {
    text += String.fromCharCode(HEAPU8[i] as number);
  }
  return text.length === size ? text : decoder.decode(HEAPU8.subarray(at, at + size));
}

function writeArray(core: Core, value: number, array: ArrayLike<number>, name: string): void {
  const index = ARRAYS.findIndex((type) => type.name === name);
  const type = ARRAYS[index];
  if (!type) {
    const message = `A ${name} cannot be used here. Use plain objects and arrays.`;
    throw new GranulearnError("invalid_option", message);
  }
  const { length } = array;
  const at = allocate(core, value, FIRST_ARRAY + index, length);
  new type(core.HEAPU8.buffer, at, length).set(array);
}

/** Sets the `Value` at the address `value`. */
export function write(core: Core, value: number, given: unknown, depth = 0): void {
  if (given === null || given === undefined) return;
  if (depth > DEEPEST) throw new GranulearnError("invalid_option", "An option refers to itself.");
  if (typeof given === "number") core._set_number(value, given);
  else if (typeof given === "boolean") core._set_bool(value, given);
  else if (typeof given === "string") writeText(core, value, given);
  else if (Array.isArray(given)) {
    const { length } = given;
    allocate(core, value, LIST, length);
    for (let i = 0; i < length; i++) write(core, core._value_item(value, i), given[i], depth + 1);
  } else {
    // By tag, not by instanceof: arrays may come from another frame or a test runner's sandbox.
    const tag = (given as Record<symbol, unknown>)[Symbol.toStringTag];
    if (typeof tag === "string") writeArray(core, value, given as ArrayLike<number>, tag);
    else writeObject(core, value, given as Record<string, unknown>, depth);
  }
}

function writeObject(core: Core, value: number, given: Record<string, unknown>, depth: number) {
  const keys = Object.keys(given);
  allocate(core, value, OBJECT, keys.length);
  keys.forEach((key, i) => {
    const item = core._value_item(value, i);
    writeText(core, item, key);
    core._make_key(value, i);
    write(core, item, given[key], depth + 1);
  });
}

/** A copy of the `Value` at the address `value`. */
export function read(core: Core, value: number): unknown {
  const kind = core._value_kind(value);
  if (kind === NULL) return null;
  if (kind === NUMBER) return core._value_number(value);
  if (kind === BOOL) return core._value_number(value) !== 0;
  const size = core._value_size(value) >>> 0;
  if (kind === TEXT) return readText(core, core._value_data(value), size);
  const type = ARRAYS[kind - FIRST_ARRAY];
  if (type) return new type(core.HEAPU8.buffer, core._value_data(value) >>> 0, size).slice();
  const items: unknown[] = [];
  for (let i = 0; i < size; i++) {
    const item = read(core, core._value_item(value, i));
    if (kind === LIST) items.push(item);
    else items.push([readText(core, core._key_data(value, i), core._key_size(value, i)), item]);
  }
  // Unlike an assignment, this makes even `__proto__` an ordinary key.
  return kind === LIST ? items : Object.fromEntries(items as [string, unknown][]);
}

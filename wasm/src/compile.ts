// Unpacks and compiles the embedded wasm. Nothing is fetched.
import { packed, size } from "built:wasm";
import { GranulearnError } from "./errors.js";
import { nextTurn } from "./job.js";
import { unpack } from "./lzma.js";

/** About 10 ms of unpacking. */
const BYTES_PER_TURN = 100_000;

export async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const stream = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) stream[i] = text.charCodeAt(i);
  const bytes = new Uint8Array(size);
  for (const _ of unpack(stream, bytes, BYTES_PER_TURN)) await nextTurn();
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new GranulearnError(
      "unsupported",
      "granulearn needs to compile WebAssembly, with SIMD and exceptions. Under a " +
        "Content-Security-Policy, add 'wasm-unsafe-eval' to script-src. For Cloudflare Workers, " +
        'bundle with the "workerd" condition.',
      { cause },
    );
  }
}

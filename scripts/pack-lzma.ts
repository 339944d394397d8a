import { execFileSync } from "node:child_process";
import { toolchain } from "./toolchain.js";

// Node has no LZMA, but the Python that Emscripten runs on has liblzma.
const PROGRAM = `
import lzma, sys
settings = {"id": lzma.FILTER_LZMA1, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 1 << 22, "lc": 3, "lp": 0, "pb": 0}
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), lzma.FORMAT_RAW, filters=[settings]))
`;

/** `bytes` as the stream that wasm/src/lzma.ts unpacks. */
export function packLzma(bytes: Uint8Array): Buffer {
  const options = { input: bytes, env: toolchain().env, maxBuffer: 2 ** 28 };
  return execFileSync("python3", ["-c", PROGRAM], options);
}

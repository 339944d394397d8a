// Compiles the embedded wasm. Nothing is fetched.
import embedded from "built:wasm";
import { GranulearnError } from "./errors.js";

/** By hand, because Node loads its whole HTTP client at the first mention of `Response`. */
async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(embedded);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  // A gzip file ends with the size of its contents (RFC 1952, section 2.3.1).
  const bytes = new Uint8Array(new DataView(packed.buffer).getUint32(packed.length - 4, true));
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  void writer.write(packed);
  void writer.close();
  for (let filled = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return bytes;
    bytes.set(value, filled);
    filled += value.length;
  }
}

async function needing<T>(what: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (cause) {
    throw new GranulearnError("unsupported", `granulearn needs ${what}`, { cause });
  }
}

export async function compile(): Promise<WebAssembly.Module> {
  const bytes = await needing("DecompressionStream, which this host lacks.", unpack);
  return needing(
    "to compile WebAssembly, with SIMD and exceptions. Under a Content-Security-Policy, add " +
      `'wasm-unsafe-eval' to script-src. For Cloudflare Workers, bundle with the "workerd" condition.`,
    () => WebAssembly.compile(bytes),
  );
}

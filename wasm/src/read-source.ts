// From what `readTable` is given to UTF-8.
import { GranulearnError } from "./errors.js";

/** CSV text, or a file's bytes. */
export type Source = string | Uint8Array | ArrayBuffer | Blob;

interface OpenFile {
  size: number;
  head: Uint8Array;
  /** The whole file; a string needs no decoding. */
  contents(): Promise<Uint8Array | string>;
}

const HEAD = 1024;

export async function openSource(source: Source): Promise<OpenFile> {
  if (typeof source === "string") {
    const head = new TextEncoder().encode(source.slice(0, HEAD));
    return { size: source.length, head, contents: async () => source };
  }
  const tag = Object.prototype.toString.call(source);
  if (tag === "[object Blob]" || tag === "[object File]") {
    const blob = source as Blob;
    const read = async (part: Blob) => new Uint8Array(await part.arrayBuffer());
    return { size: blob.size, head: await read(blob.slice(0, HEAD)), contents: () => read(blob) };
  }
  if (!ArrayBuffer.isView(source) && !tag.endsWith("ArrayBuffer]")) {
    throw new GranulearnError(
      "invalid_file",
      "readTable takes CSV text, a Uint8Array, an ArrayBuffer or a Blob.",
    );
  }
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source as ArrayBuffer);
  return { size: bytes.length, head: bytes.subarray(0, HEAD), contents: async () => bytes };
}

export async function toUtf8(file: OpenFile, encoding: string | undefined): Promise<Uint8Array> {
  const contents = await file.contents();
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  const decoder = new TextDecoder(encoding ?? "utf-8", { fatal: true });
  const text = decoder.decode(contents, { stream: true }) + decoder.decode();
  return new TextEncoder().encode(text);
}

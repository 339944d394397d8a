// From what `readTable` is given to UTF-8, piece by piece, so that no large string is made.
import { GranulearnError } from "./errors.js";
import { nextTurn } from "./job.js";

/** CSV text, or a file's bytes. */
export type Source = string | Uint8Array | ArrayBuffer | Blob;

export interface OpenFile {
  size: number;
  /** The first bytes, which show what kind of file it is. */
  head: Uint8Array;
  /** Hands over the text as UTF-8. A piece is valid only during the call. */
  pour(take: (piece: Uint8Array) => void, encoding: string | undefined): Promise<void>;
}

const HEAD = 1024;
const MOST_COPIED = 1e9;
/** Decoding is several times faster in pieces whose strings die young. */
const PIECE = 1 << 16;
/** What is read between two turns of the event loop. */
const BLOCK = 1 << 22;

function openText(text: string): OpenFile {
  const encoder = new TextEncoder();
  return {
    size: text.length,
    head: encoder.encode(text.slice(0, HEAD)),
    async pour(take) {
      const piece = new Uint8Array(Math.min(PIECE, 3 * text.length));
      for (let at = 0, pause = BLOCK; at < text.length; ) {
        // The piece is full before the slice ends, so no surrogate pair is cut.
        const { read, written } = encoder.encodeInto(text.slice(at, at + PIECE + 1), piece);
        take(piece.subarray(0, written));
        at += read;
        if (at < pause) continue;
        pause += BLOCK;
        await nextTurn();
      }
    },
  };
}

/** Turns each piece into UTF-8; called without one, it gives what is left. */
function transcoder(encoding = "utf-8"): (piece?: Uint8Array) => Uint8Array {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new GranulearnError(
      "invalid_option",
      `Option "encoding" must be a TextDecoder label such as "windows-1252", not "${encoding}".`,
      { option: "encoding" },
    );
  }
  const isUtf8 = decoder.encoding === "utf-8";
  const encoder = new TextEncoder();
  return (piece) => {
    try {
      // Unless it streams, Node 20 decodes windows-1252 as Latin-1 and loses the euro sign.
      const text = decoder.decode(piece, { stream: !isUtf8 && piece !== undefined });
      return isUtf8 && piece ? piece : encoder.encode(text);
    } catch (cause) {
      const problem = `The file is not ${decoder.encoding.toUpperCase()} text.`;
      throw new GranulearnError(
        "invalid_encoding",
        `${problem} Set the option "encoding": Excel saves CSV as "windows-1252" in Western ` +
          'languages, and Unicode text as "utf-16le".',
        { cause, problem, option: "encoding" },
      );
    }
  };
}

type Reader = (start: number, end: number) => Uint8Array | Promise<Uint8Array>;

async function openBytes(size: number, read: Reader): Promise<OpenFile> {
  return {
    size,
    head: await read(0, HEAD),
    async pour(take, encoding) {
      const toUtf8 = transcoder(encoding);
      for (let start = 0; start < size; ) {
        if (start > 0) await nextTurn();
        const block = await read(start, start + BLOCK + 3);
        if (block.length === 0) throw unreadable();
        const stop = Math.min(block.length, BLOCK);
        let at = 0;
        while (at < stop) {
          // A piece ends where a UTF-8 character does.
          let end = Math.min(at + PIECE, stop);
          for (let more = 3; more > 0 && (block[end] ?? 0) >> 6 === 2; more--) end++;
          take(toUtf8(block.subarray(at, end)));
          at = end;
        }
        start += at;
      }
      take(toUtf8());
    },
  };
}

function unreadable(cause?: unknown): GranulearnError {
  const message = "The file could not be read. It may have changed; choose it again.";
  return new GranulearnError("invalid_file", message, { cause });
}

export async function openSource(source: Source): Promise<OpenFile> {
  if (typeof source === "string") return openText(source);
  // By tag, not by instanceof: a source may come from another frame.
  const tag = Object.prototype.toString.call(source);
  if (tag === "[object Blob]" || tag === "[object File]") {
    const blob = source as Blob;
    return openBytes(blob.size, async (start, end) => {
      try {
        return new Uint8Array(await blob.slice(start, end).arrayBuffer());
      } catch (cause) {
        throw unreadable(cause);
      }
    });
  }
  if (!ArrayBuffer.isView(source) && tag !== "[object ArrayBuffer]") {
    throw new GranulearnError(
      "invalid_file",
      "readTable takes CSV text, a Uint8Array, an ArrayBuffer, a Blob or a sheet.",
    );
  }
  const given = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source as ArrayBuffer);
  // The caller may go on to change the buffer. A file past the limit is refused before it is read.
  const bytes = given.length <= MOST_COPIED ? given.slice() : given;
  return openBytes(bytes.length, (start, end) => bytes.subarray(start, end));
}

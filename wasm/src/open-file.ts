// Puts a file or a sheet into the core for the length of one call.
import type { Engine } from "./engine.js";
import { throwIfAborted } from "./job.js";
import { loadEngine } from "./load.js";
import { openSource, type Source } from "./read-source.js";
import type { ReadOptions, Sheet } from "./types/data.js";

export interface FileInCore {
  engine: Engine;
  /** Its handle. */
  file: number;
  /** As it was given: in bytes, characters or cells. */
  size: number;
}

function isSheet(source: Source | Sheet): source is Sheet {
  return ArrayBuffer.isView((source as Sheet | undefined)?.cells?.kinds);
}

/** `options` go to the core, which checks them. */
export async function withFile<T>(
  source: Source | Sheet,
  options: ReadOptions,
  signal: AbortSignal | undefined,
  work: (opened: FileInCore) => Promise<T>,
): Promise<T> {
  // Before anything is awaited, so that a buffer is read as it was passed.
  const [text, engine] = await Promise.all([
    isSheet(source) ? undefined : openSource(source),
    loadEngine(),
  ]);
  const { cells, columnCount: width } = source as Sheet;
  const file = text
    ? engine.call("openFile", { size: text.size, head: text.head, options })
    : engine.call("openSheet", { ...cells, width, options });
  try {
    await text?.pour((bytes) => {
      throwIfAborted(signal);
      engine.call("addToFile", { file, bytes });
    }, options.encoding ?? undefined);
    return await work({ engine, file, size: text?.size ?? cells.kinds.length });
  } finally {
    engine.call("closeFile", { file });
  }
}

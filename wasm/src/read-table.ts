import { GranulearnError } from "./errors.js";
import { loadEngine } from "./load.js";
import { Model } from "./model.js";
import { openSource, type Source, toUtf8 } from "./read-source.js";
import { runTask, splitOptions } from "./run.js";
import { type StoredTable, Table } from "./table.js";
import type { Note, ReadOptions } from "./types/data.js";

/**
 * Reads CSV text or bytes. The separator, the header, the decimal mark, missing cells and column
 * types are worked out, and reported in the table's `notes`.
 */
export async function readTable(source: Source, options?: ReadOptions): Promise<Table> {
  const [given, { onProgress, signal }] = splitOptions(options);
  const { like, ...rest } = given as ReadOptions;
  if (like && !(like instanceof Model)) {
    throw new GranulearnError("invalid_option", 'Option "like" must be a model.');
  }
  const engine = await loadEngine();
  const file = await openSource(source);
  engine.call("checkFile", { size: file.size, head: file.head, options: rest });
  const bytes = await toUtf8(file, rest.encoding);
  const { notes, ...stored } = await runTask<StoredTable & { notes: Note[] }>(
    "readTable",
    { bytes, options: rest, model: like?.handle },
    { onProgress, signal },
  );
  return new Table(engine, stored, notes);
}

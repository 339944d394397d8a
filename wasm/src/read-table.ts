import { GranulearnError } from "./errors.js";
import { nextTurn, throwIfAborted } from "./job.js";
import { loadEngine } from "./load.js";
import { Model } from "./model.js";
import { openSource, type Source } from "./read-source.js";
import { runTask, splitOptions } from "./run.js";
import { type StoredColumn, Table } from "./table.js";
import type { ReadOptions } from "./types/data.js";

/** How many cells are copied out of the core between two turns of the event loop. */
const CELLS_PER_TURN = 1_000_000;

/**
 * Reads CSV text or bytes. The separator, the header, the decimal mark, missing cells and column
 * types are worked out, and reported in the table's `notes`.
 */
export async function readTable(source: Source, given?: ReadOptions): Promise<Table> {
  const [own, { onProgress, signal }] = splitOptions(given);
  const { like, ...options } = own as ReadOptions;
  if (like && !(like instanceof Model)) {
    throw new GranulearnError("invalid_option", 'Option "like" must be a model.');
  }
  const engine = await loadEngine();
  const { size, head, pour } = await openSource(source);
  const file = engine.call("openFile", { size, head, options });
  try {
    await pour((bytes) => {
      throwIfAborted(signal);
      engine.call("addToFile", { file, bytes });
    }, options.encoding ?? undefined);
    const { rows, width, origin, notes } = await runTask(
      "readFile",
      { file, model: like?.handle },
      { onProgress, signal },
    );
    const columns: StoredColumn[] = [];
    const perTurn = Math.ceil(CELLS_PER_TURN / (rows + 100));
    for (let column = 0; column < width; column++) {
      columns.push(engine.call("takeColumn", { file, column }));
      if (columns.length % perTurn === 0) await nextTurn();
    }
    return new Table(engine, { rows, columns, origin }, notes);
  } finally {
    engine.call("closeFile", { file });
  }
}

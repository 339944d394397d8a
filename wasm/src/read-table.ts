import { GranulearnError } from "./errors.js";
import { nextTurn } from "./job.js";
import { Model } from "./model.js";
import { withFile } from "./open-file.js";
import type { Source } from "./read-source.js";
import { runTask, splitOptions } from "./run.js";
import { type StoredColumn, Table } from "./table.js";
import type { ReadOptions, Sheet } from "./types/data.js";

/** How many cells are copied out of the core between two turns of the event loop. */
const CELLS_PER_TURN = 1_000_000;

/**
 * Reads CSV text or bytes, or a workbook's sheet. Where the table is, how it is written and the
 * types of its columns are worked out, and reported in its `notes`.
 */
export async function readTable(source: Source | Sheet, given?: ReadOptions): Promise<Table> {
  const [own, { onProgress, signal }] = splitOptions(given);
  const { like, ...options } = own as ReadOptions;
  if (like && !(like instanceof Model)) {
    throw new GranulearnError("invalid_option", 'Option "like" must be a model.', {
      option: "like",
    });
  }
  return withFile(source, options, signal, async ({ engine, file, size }) => {
    const { rows, width, origin, notes, lines, layout, placing } = await runTask(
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
    return new Table(engine, { rows, columns, origin }, notes, { layout, lines, placing, size });
  });
}

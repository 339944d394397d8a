import { proxy } from "comlink";
import type { Table } from "granulearn";
import { follow } from "./job.js";
import type { ModelKind, Recipe } from "./recipe.js";
import { numberedRows, range, rowPage } from "./rows.js";
import { sharedPool, train } from "./training.js";

export type DatasetInfo = ReturnType<Dataset["describe"]>;

/** A file that has been read. */
export class Dataset {
  readonly #table: Table;

  constructor(table: Table) {
    this.#table = table;
    // The workers start while the user looks at the columns. Training reports it if they fail.
    sharedPool().catch(() => {});
  }

  describe() {
    const { rowCount, notes, columns } = this.#table;
    const suits = (name: string): ModelKind =>
      this.#table.targetKind(name) === "class" ? "qfam" : "iim";
    return {
      rowCount,
      notes,
      columns: columns.map((column) => ({ ...column, suits: suits(column.name) })),
    };
  }

  summary(name: string) {
    return this.#table.summary(name);
  }

  rows(start: number, count: number) {
    const table = this.#table;
    const indices = range(start, Math.min(start + count, table.rowCount));
    return rowPage(table, numberedRows(table, indices), table.rowCount);
  }

  async train(recipe: Recipe, port: MessagePort) {
    return proxy(await train(this.#table, recipe, follow(port)));
  }
}

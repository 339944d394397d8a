import {
  type Cell,
  type ColumnSummary,
  type Data,
  GranulearnError,
  type Model,
  type Table,
} from "granulearn";
import { isoDate } from "../axis.js";
import { type Source, titleOf } from "../source.js";
import {
  type Cells,
  type NumberedRow,
  numberedRows,
  type RowPlace,
  sampleIndices,
} from "./rows.js";
import { read, readLike } from "./source.js";

/** A file, and what the model had to do with it. */
export interface Part {
  source: Source;
  role: "trained" | "taught" | "tested";
}

export type ReadPart = Part & { table: Table };

/** A file that is not UTF-8 is most likely written as the `first` one was. */
export async function readPart(part: Part, model: Model, first?: Part): Promise<ReadPart> {
  const { source, role } = part;
  try {
    return { ...part, table: await (role === "trained" ? read(source) : readLike(source, model)) };
  } catch (error) {
    const encoding = !source.options.encoding && first?.source.options.encoding;
    if (!encoding || !(error instanceof GranulearnError) || error.code !== "invalid_encoding")
      throw error;
    return readPart(
      { role, source: { ...source, options: { ...source.options, encoding } } },
      model,
    );
  }
}

/** The rows that a model is shown on: those it was trained on, then each file it was taught. */
export class KnownRows {
  readonly rowCount: number;

  constructor(readonly parts: readonly ReadPart[]) {
    this.rowCount = parts.reduce((rows, { table }) => rows + table.rowCount, 0);
  }

  /** Every file has an equal claim, so a short lesson is not lost beside a long table. */
  sampleRows(limit: number): NumberedRow[] {
    const most = Math.ceil(limit / this.parts.length);
    return this.parts.flatMap(({ source, table }, part) =>
      numberedRows(table, sampleIndices(table.rowCount, most)).map((row) =>
        part === 0 ? row : { ...row, file: titleOf(source) },
      ),
    );
  }

  sample(limit: number): { data: Data; shown: number; total: number } {
    const total = this.rowCount;
    const only = this.parts.length === 1 && this.parts[0]?.table;
    if (only) {
      const data = total > limit ? only.take(sampleIndices(total, limit)) : only;
      return { data, shown: data.rowCount, total };
    }
    const data = this.sampleRows(limit).map(({ cells }) => cells);
    return { data, shown: data.length, total };
  }

  row({ index, file }: RowPlace): NumberedRow | undefined {
    const part = file
      ? this.parts.findLast(({ source }) => titleOf(source) === file)
      : this.parts[0];
    const row = part && numberedRows(part.table, [index])[0];
    return row && { ...row, file };
  }

  /** The least and the greatest value of a column of numbers or dates, and the middle of the first file. */
  extent(column: string) {
    const all = this.#summaries(column).flatMap((summary) =>
      "top" in summary || summary.min === null || summary.max === null
        ? []
        : { min: summary.min, median: summary.median ?? summary.min, max: summary.max },
    );
    if (!all[0]) return undefined;
    return {
      min: Math.min(...all.map(({ min }) => min)),
      median: all[0].median,
      max: Math.max(...all.map(({ max }) => max)),
    };
  }

  /** Each column's median, or its most common value; or a gap, if most rows have one. */
  typical(columns: readonly string[]): Cells {
    const typical = (name: string): Cell => {
      const [summary] = this.#summaries(name);
      const table = this.parts[0]?.table;
      const missing = table?.columns.find((column) => column.name === name)?.missing ?? 0;
      if (!summary || 2 * missing > (table?.rowCount ?? 0)) return null;
      if ("top" in summary) return summary.top[0]?.value ?? null;
      if (summary.median === null) return null;
      if (summary.type === "date") return isoDate(summary.median);
      // Halfway between two cells often has a tail of rounding error.
      return Number(summary.median.toPrecision(15));
    };
    return Object.fromEntries(columns.map((name) => [name, typical(name)]));
  }

  #summaries(column: string): ColumnSummary[] {
    return this.parts.map(({ table }) => table.summary(column));
  }
}

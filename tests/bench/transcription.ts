// The `paper` preset in wasm, beside the paper's equations written plainly and built natively at -O3.
import { join } from "node:path";
import { Qfam, readTable, type Table } from "granulearn";
import { build } from "../../scripts/toolchain.js";
import { readSet } from "../support/data-sets.js";
import { circle, range, shuffled, toCsv } from "../support/generate.js";
import { markdownTable } from "../support/markdown.js";
import { output } from "../support/node.js";
import { writeDense } from "./peer-input.js";
import { figure, geometricMean, seconds, times } from "./timing.js";

const SETS = ["magic", "letter", "semeion", "nursery"];

export async function transcription(folder: string | undefined, scratch: string): Promise<string> {
  const program = join(build("native", ["time_plain_qfam"]), "tests", "core", "time_plain_qfam");
  const tables = new Map<string, Table>();
  if (folder)
    for (const name of SETS) tables.set(name, await readSet(folder, "classification", name));
  tables.set("circle, 100,000 rows, 10% noise", await readTable(toCsv(circle(100_000, 1, 0.1))));

  const rows: string[][] = [];
  const ratios: number[] = [];
  for (const [name, table] of tables) {
    const train = table.take(shuffled(range(table.rowCount), 1));
    const dense = writeDense(
      { name, classify: true, train, test: table.take([]) },
      join(scratch, "dense"),
    );
    const printed = await output(program, [dense.path, `${dense.trainRows}`, `${dense.columns}`]);
    const [plain = 0, plainNodes = 0] = printed.split(" ").map(Number);
    const learn = () => Qfam.fit(train, { preset: "paper", shuffle: false });
    const own = await seconds(learn);
    const cell = (time: number, nodes: number) => `${figure(time, 2)} (${figure(nodes, 6)})`;
    ratios.push(plain / own);
    rows.push([
      name,
      cell(own, (await learn()).nodeCount),
      cell(plain, plainNodes),
      times(plain / own),
    ]);
  }
  rows.push(["**Geometric mean**", "", "", `**${times(geometricMean(ratios))}**`]);
  return markdownTable(
    ["Seconds to fit (nodes)", "`paper`, wasm", "Plain, native", "Faster by"],
    rows,
  );
}

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel, Qfam, readTable } from "granulearn";
import { afterAll, expect, test } from "vitest";
import { build } from "../../scripts/toolchain.js";
import { circle, flats, toCsv } from "../support/generate.js";
import { output } from "../support/node.js";

const program = join(build("native", ["fit_csv"]), "tests", "core", "fit_csv");
const scratch = mkdtempSync(join(tmpdir(), "granulearn-native-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(["paper", "auto"] as const)(
  "native and wasm learn the same QFAM nodes: %s",
  async (preset) => {
    for (const rows of [flats(600, 1), circle(6000, 2, 0.1)]) {
      const [csv, saved] = [join(scratch, "rows.csv"), join(scratch, "model")];
      writeFileSync(csv, toCsv(rows));
      await output(program, ["qfam", preset, csv, saved]);
      const native = (await loadModel(readFileSync(saved))) as Qfam;
      const wasm = await Qfam.fit(await readTable(readFileSync(csv)), { preset });
      expect(native.nodeCount).toBe(wasm.nodeCount);
      expect(JSON.stringify(native.nodes()) === JSON.stringify(wasm.nodes())).toBe(true);
    }
  },
);

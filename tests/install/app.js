// What each kind of consumer runs. It resolves to a line that the test compares.
import { createPool, crossValidate, Iim, loadModel, Qfam, readTable } from "granulearn";
import * as small from "granulearn/predict";

/** @returns {Promise<string>} */
export async function check({ threads = true } = {}) {
  const lines = Array.from({ length: 60 }, (_, i) => {
    const size = ((i * 37) % 60) + 0.5;
    return `${size},${2 * size},${size < 30 ? "small" : "large"}`;
  });
  const table = await readTable(`size,twice,kind\n${lines.join("\n")}`);
  const pool = threads ? await createPool(2) : undefined;
  const classifier = await loadModel((await Qfam.fit(table, { pool })).save());
  const regression = await Iim.fit(table, { target: "twice", ignore: ["kind"] });
  const { rows } = await crossValidate(Qfam, table, { pool });
  await pool?.close();
  const label = classifier.predictOne({ size: 50, twice: 100 });
  const shipped = await small.loadModel(regression.save());
  return `${label} ${Math.round(Number(shipped.predictOne({ size: 20 })))} ${rows}`;
}

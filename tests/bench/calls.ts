// Every public call, with each form of data. This file runs in Node and, bundled, in Chromium.
import { createPool, crossValidate, type Data, Iim, loadModel, Qfam, readTable } from "granulearn";
import { friedman, friedmanClasses, recordsOf, toCsv } from "../support/generate.js";
import { seconds } from "./timing.js";

/** Microseconds by call: for each row of the table, or for the whole call where the name says so. */
export async function timeCalls(rows: number): Promise<Record<string, number>> {
  const found: Record<string, number> = {};
  const time = async (name: string, count: number, action: () => unknown) => {
    found[name] = (1e6 * (await seconds(action, 0.3))) / count;
  };
  const pool = await createPool(2);
  for (const type of [Qfam, Iim]) {
    const name = type === Qfam ? "Qfam" : "Iim";
    const matrix = type === Qfam ? friedmanClasses(rows, 10, 3, 0.05) : friedman(rows, 10, 3);
    const records = recordsOf(matrix);
    const csv = new TextEncoder().encode(toCsv(records));
    const table = await readTable(csv);
    const model = await type.fit(table);
    const saved = model.save();
    if (type === Qfam) await time("readTable", rows, () => readTable(csv));

    const forms: Record<string, Data> = { table, objects: records, "{ x, y }": matrix };
    for (const [form, data] of Object.entries(forms)) {
      await time(`${name}.fit, ${form}`, rows, () => type.fit(data));
    }
    for (const [form, data] of Object.entries(forms)) {
      await time(`${name} predict, ${form}`, rows, () => model.predict(data));
    }
    await time(`${name} predictOne`, rows, () => records.map((row) => model.predictOne(row)));
    if (model instanceof Qfam)
      await time("Qfam probabilities", rows, () => model.probabilities(table));
    else await time("Iim intervals", rows, () => model.intervals(table));
    const few = records.slice(0, 200);
    await time(`${name} contributions`, few.length, () => model.contributions(few));
    await time(`${name} learn, objects`, rows, async () => {
      const stream = await type.create();
      stream.learn(records);
      return stream;
    });
    await time(`${name} crossValidate, 10 folds`, rows, () =>
      crossValidate(type, table, { folds: 10 }),
    );
    await time(`${name} crossValidate, pool of 2`, rows, () =>
      crossValidate(type, table, { folds: 10, pool }),
    );
    await time(`${name} explain, whole call`, 1, () => model.explain(records[0] as object));
    await time(`${name} rules, whole call`, 1, () => model.rules());
    await time(`${name} importance, whole call`, 1, () => model.importance(table));
    await time(`${name} save, whole call`, 1, () => model.save());
    await time(`${name} loadModel, whole call`, 1, () => loadModel(saved));
    model.dispose();
  }
  await pool.close();
  return found;
}

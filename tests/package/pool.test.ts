import { createPool, crossValidate, Iim, type Pool, Qfam, type RunOptions, tune } from "granulearn";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { FLAT_BAND, FLAT_PRICE, flats } from "../support/generate.js";
import { inFreshNode } from "../support/node.js";

const small = flats(400, 1);
const large = flats(30_000, 1);
const pools = new Map<number, Pool>();

beforeAll(async () => {
  for (const size of [1, 3]) pools.set(size, await createPool(size));
});
afterAll(() => Promise.all([...pools.values()].map((pool) => pool.close())));

const calls: Record<string, (rows: object[], run: RunOptions) => Promise<unknown>> = {
  "Qfam.fit": async (rows, run) => (await Qfam.fit(rows, { ...FLAT_BAND, ...run })).save(),
  "Iim.fit": async (rows, run) => (await Iim.fit(rows, { ...FLAT_PRICE, ...run })).save(),
  crossValidate: (rows, run) =>
    crossValidate(Qfam, rows, { ...FLAT_BAND, labelNoise: 0.1, ...run }),
  tune: async (rows, run) => {
    const { model, ...report } = await tune(Iim, rows, { ...FLAT_PRICE, trials: 3, ...run });
    return [model.save(), report];
  },
};

describe.each(Object.entries(calls))("%s", (_name, call) => {
  test("gives the same result with any pool, or none", async () => {
    const expected = await call(small, {});
    for (const pool of pools.values()) expect(await call(small, { pool })).toEqual(expected);
  });

  test.each([0, 3])("reports rising progress that ends at 1, with %i workers", async (size) => {
    const shares: number[] = [];
    await call(small, { pool: pools.get(size), onProgress: (share) => shares.push(share) });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  });

  test.each([0, 3])(
    "is cancelled from a timer, and the next call works, with %i workers",
    async (size) => {
      const pool = pools.get(size);
      const controller = new AbortController();
      let reached = 0;
      const onProgress = (share: number) => {
        reached = share;
        setTimeout(() => controller.abort());
      };
      const { signal } = controller;
      expect(await failure(() => call(large, { pool, signal, onProgress }))).toMatch(/^aborted/);
      expect(reached).toBeLessThan(0.9);
      expect(await failure(() => call(small, { pool, signal }))).toMatch(/^aborted/);
      expect(await call(small, { pool })).toEqual(await call(small, {}));
    },
  );
});

test("an error in a worker keeps its code, and one thrown by onProgress ends the call", async () => {
  const pool = pools.get(3);
  expect(await failure(() => Qfam.fit(small, { pool, vigilance: 2 }))).toMatch(/^invalid_option/);
  const onProgress = (share: number) => {
    if (share > 0) throw new RangeError("mine");
  };
  await expect(crossValidate(Qfam, small, { pool, onProgress })).rejects.toThrow("mine");
});

test("calls that share a pool do not disturb each other", async () => {
  const all = (run: RunOptions) =>
    Promise.all(Object.values(calls).map((call) => call(small, run)));
  expect(await all({ pool: pools.get(3) })).toEqual(await all({}));
});

test("closing a pool rejects its running calls and later ones", async () => {
  const pool = await createPool(2);
  const onProgress = (share: number) => share > 0 && pool.close();
  expect(await failure(() => crossValidate(Qfam, large, { pool, onProgress }))).toMatch(
    /^disposed/,
  );
  expect(await failure(() => Qfam.fit(small, { pool }))).toMatch(/^disposed/);
  expect(await failure(() => createPool(0))).toMatch(/^invalid_option/);
});

test("a worker that dies fails the call in hand, and is replaced", async () => {
  const printed = await inFreshNode(
    `import { createPool, crossValidate, Qfam } from "granulearn";
    import { circle } from "./tests/support/generate.ts";
    const workers = [];
    process.on("worker", (worker) => workers.push(worker));
    const pool = await createPool(2);
    const validate = (rows, run) => crossValidate(Qfam, circle(rows, 1), run).then(JSON.stringify);
    const expected = await validate(100);

    await workers[0].terminate();
    const afterIdle = await validate(100, { pool });
    const onProgress = (share) => share > 0 && workers.forEach((worker) => worker.terminate());
    const code = await validate(20000, { pool, onProgress }).catch((error) => error.code);
    await Promise.all(workers.map((worker) => worker.terminate()));
    const afterBusy = await validate(100, { pool });
    console.log(afterIdle === expected, code, afterBusy === expected, pool.size);`,
    ["--import", "tsx"],
  );
  expect(printed).toBe("true internal true 2");
});

test("Node waits for a busy pool, and exits despite an idle one", async () => {
  const printed = await inFreshNode(`
    import { createPool, Qfam } from "granulearn";
    const model = await Qfam.fit({ x: [[0.5], [9.5]], y: ["a", "b"] }, { pool: await createPool(2) });
    console.log(model.predictOne([9]));`);
  expect(printed).toBe("b");
});

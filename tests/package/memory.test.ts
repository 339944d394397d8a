// Each test runs in its own process, and watches the size of the wasm heap.
import { expect, test } from "vitest";
import { inFreshNode } from "../support/node.js";

const PRELUDE = `
  import { Iim, loadModel, Qfam } from "granulearn";
  let memory;
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
    return instance;
  };
  const heap = () => memory.buffer.byteLength;
  const rows = (count) =>
    Array.from({ length: count }, (_, i) => ({ a: Math.sin(i), b: "uvw"[i % 3], y: i % 2 }));
  const report = (value) => console.log(JSON.stringify(value));
`;

const run = async (code: string) => JSON.parse(await inFreshNode(PRELUDE + code, ["--expose-gc"]));

test("10,000 cycles of fit and dispose leave the heap as it was", async () => {
  const [before, after] = await run(`
    const data = rows(12);
    const cycle = async (i) =>
      (await (i % 2 ? Qfam : Iim).fit(data, { preset: i % 50 < 2 ? "auto" : "paper" })).dispose();
    for (let i = 0; i < 100; i++) await cycle(i);
    const before = heap();
    for (let i = 0; i < 10000; i++) await cycle(i);
    report([before, heap()]);`);
  expect(after).toBe(before);
});

test("100,000 failing calls leave the heap as it was, and the model working", async () => {
  const [before, after, failures, same] = await run(`
    const model = await Qfam.fit(rows(50));
    const expected = String(model.predict(rows(9)));
    const calls = [
      () => model.predict([{ c: 1 }, { c: 2 }]),
      () => model.prune({ minQ: 2 }),
      () => Iim.fit(rows(5), { target: "b" }),
      () => loadModel(new Uint8Array(40)),
    ];
    const before = heap();
    let failures = 0;
    for (let i = 0; i < 100000; i++) {
      try { await calls[i % 4](); } catch (error) { failures += error.name === "GranulearnError"; }
    }
    report([before, heap(), failures, String(model.predict(rows(9))) === expected]);`);
  expect([after, failures, same]).toEqual([before, 100_000, true]);
});

test("dropped models are freed after a collection and a turn of the event loop", async () => {
  const [first, last, leakable] = await run(`
    const bytes = (await Qfam.fit(rows(3000), { preset: "paper", vigilance: 1 })).save();
    const sizes = [];
    for (let round = 0; round < 12; round++) {
      for (let i = 0; i < 50; i++) await loadModel(bytes);
      gc();
      await new Promise((resolve) => setTimeout(resolve, 10));
      sizes.push(heap());
    }
    report([sizes[1], sizes.at(-1), 10 * 50 * bytes.length]);`);
  expect(leakable).toBeGreaterThan(first);
  expect(last).toBeLessThan(first * 1.3);
});

test("running out of memory is an error, after which everything still works", async () => {
  const [codes, same] = await run(`
    const model = await Qfam.fit(rows(50));
    const before = String(model.save());
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = () => { throw new RangeError("no more memory"); };
    const codes = new Set();
    for (let count = 20000; count < 400000; count *= 1.5) {
      const data = rows(Math.floor(count));
      for (const type of [Qfam, Iim]) {
        await type.fit(data).then((fitted) => fitted.dispose(), (error) => codes.add(error.code));
      }
    }
    try { model.learn(rows(1000000)); } catch (error) { codes.add(error.code); }
    WebAssembly.Memory.prototype.grow = grow;
    await Iim.fit(rows(20000));
    report([[...codes], String(model.save()) === before]);`);
  expect([codes, same]).toEqual([["out_of_memory"], true]);
});

test("a cell that the heap has no room for is an error, and leaves every model whole", async () => {
  const [codes, same] = await run(`
    const model = await Qfam.fit(rows(50));
    const before = String(model.probabilities(rows(9)));
    WebAssembly.Memory.prototype.grow = () => { throw new RangeError("no more memory"); };
    const codes = new Set();
    for (const letter of ["x", "é"]) {
      const row = { a: 1, b: letter.repeat(5e7), y: 0 };
      for (const call of ["predictOne", "learnOne", "explain"]) {
        try { model[call](row); codes.add("none"); } catch (error) { codes.add(error.code); }
      }
    }
    const same = String(model.probabilities(rows(9))) === before;
    model.dispose();
    report([[...codes], same]);`);
  expect([codes, same]).toEqual([["out_of_memory"], true]);
});

test("a heap that is full of models can still dispose of them", async () => {
  const [code, loaded, loadedAgain] = await run(`
    const bytes = (await Qfam.fit(rows(50), { preset: "paper" })).save();
    WebAssembly.Memory.prototype.grow = () => { throw new RangeError("no more memory"); };
    let code;
    const fill = async () => {
      const models = [];
      try { for (;;) models.push(await loadModel(bytes)); } catch (error) { code = error.code; }
      for (const model of models) model.dispose();
      return models.length;
    };
    const counts = [await fill(), await fill()];
    report([code, ...counts]);`);
  expect(code).toBe("out_of_memory");
  expect(loadedAgain).toBeGreaterThan(0.95 * loaded);
});

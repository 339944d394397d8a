// Laws that hold for every model and preset.
import { readFile } from "node:fs/promises";
import fc from "fast-check";
import { Iim, loadModel, type Model, Qfam, readTable } from "granulearn";
import { describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { FLAT_BAND, FLAT_PRICE, flats, friedman, shuffled, toCsv } from "../support/generate.js";

const training = flats(400, 1);
const fresh = flats(60, 2);
const cases = (["auto", "paper"] as const).flatMap((preset) => [
  { name: `Qfam ${preset}`, type: Qfam, base: { ...FLAT_BAND, preset } },
  { name: `Iim ${preset}`, type: Iim, base: { ...FLAT_PRICE, preset } },
]);

describe.each(cases)("$name", ({ type, base }) => {
  const trained = (data: Parameters<typeof Qfam.fit>[0] = training, more = {}): Promise<Model> =>
    type.fit(data, { ...base, ...more });

  test("the same seed gives the same model, and the rows are left as they were", async () => {
    const before = structuredClone(training);
    expect((await trained()).save()).toEqual((await trained()).save());
    expect(training).toEqual(before);
  });

  test("a table and plain objects give the same predictions", async () => {
    const expected = (await trained()).predict(fresh);
    const model = await trained(await readTable(toCsv(training)));
    expect(model.predict(fresh)).toEqual(expected);
    expect(model.predict(await readTable(toCsv(fresh), { like: model }))).toEqual(expected);
  });

  test("predictOne gives what predict gives, odd cells included", async () => {
    const model = await trained();
    const odd = [{ district: "moon" }, { area: 1e9 }, { area: null }, { area: "55.5" }];
    const rows = [...fresh, ...odd.map((cells) => ({ ...fresh[0], ...cells }))];
    const expected = model.predict(rows);
    for (const _pass of [1, 2]) expect(rows.map((row) => model.predictOne(row))).toEqual(expected);
    expect(expected.some((value) => Number.isNaN(value))).toBe(false);
  });

  test("a number that was declared missing is missing in a single row too", async () => {
    const model = await trained(await readTable(toCsv(training), { missing: [-200] }));
    for (const row of fresh) {
      expect(model.predictOne({ ...row, area: -200 })).toBe(
        model.predictOne({ ...row, area: null }),
      );
    }
  });

  test("columns are matched by name, whatever their order and case", async () => {
    const model = await trained();
    fc.assert(
      fc.property(fc.integer(), fc.boolean(), (seed, upper) => {
        const moved = fresh.map((row) =>
          Object.fromEntries(
            shuffled(Object.entries({ ...row, extra: "x" }), seed)
              .filter(([name]) => name !== base.target)
              .map(([name, cell]) => [upper ? name.toUpperCase() : name, cell]),
          ),
        );
        expect(model.predict(moved)).toEqual(model.predict(fresh));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test("a saved model comes back whole", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 12, max: 150 }), async (seed, rows) => {
        const model = await trained(flats(rows, seed), { seed });
        const again = await loadModel(model.save());
        expect(again).toBeInstanceOf(type);
        expect(again.predict(fresh)).toEqual(model.predict(fresh));
        expect([again.options, again.notes, again.inputs]).toEqual([
          model.options,
          model.notes,
          model.inputs,
        ]);
        expect(again.save()).toEqual(model.save());
      }),
      { seed: 2, numRuns: 10 },
    );
  });

  test("after a fit it learns the same, however the rows are cut, saved and loaded", async () => {
    const more = flats(300, 3);
    const [single, first] = [await trained(flats(80, 4)), await trained(flats(80, 4))];
    for (const row of more) single.learnOne(row);
    let model = first;
    for (const [from, to] of [
      [0, 1],
      [1, 170],
      [170, 171],
      [171, 300],
    ]) {
      model.learn(more.slice(from, to));
      model = await loadModel(model.save({ resume: true }));
    }
    expect(model.predict(fresh)).toEqual(single.predict(fresh));
    expect(single.predict(fresh)).not.toEqual((await trained(flats(80, 4))).predict(fresh));
  });

  test("a stream refuses to answer before its first row, and learns on after a plain save", async () => {
    const stream: Model = await type.create(base);
    expect(await failure(() => stream.predict(fresh))).toMatch(/^too_few_rows/);
    stream.learn(training.slice(0, 100));
    const model = await loadModel(stream.save());
    const before = model.predict(fresh);
    model.learn(training.slice(100));
    expect(model.predict(fresh)).not.toEqual(before);
    expect(model.predict(fresh).some((value) => Number.isNaN(value))).toBe(false);
  });

  test("rows without a target are skipped and counted", async () => {
    const blanked = training.map((row, i) => (i < 7 ? { ...row, [base.target]: null } : row));
    const model = await trained(blanked);
    expect(model.notes.find((note) => note.code === "missing_target")?.message).toMatch(/^7 rows/);
    expect(model.evaluate(blanked)).toMatchObject({ rows: 393, skipped: 7 });
  });

  test("explain names filled-in cells, unseen categories and values out of range", async () => {
    const model = await trained();
    const row = { ...fresh[0], area: 5000, district: "moon", view: "park", floor: null };
    const { flags, prediction } = model.explain(row) as ReturnType<Qfam["explain"]>;
    expect(prediction).toEqual(model.predictOne(row));
    expect(flags.map((flag) => [flag.column, flag.reason])).toEqual([
      ["area", "out_of_range"],
      ["district", "unseen"],
      ["floor", "missing"],
    ]);
  });

  test("bad calls get errors that name the cause, and the model still works", async () => {
    const model = await trained();
    const expected = model.predict(fresh);
    expect(await failure(() => trained(training, { sead: 1 }))).toMatch(
      /^invalid_option.*"sead".*seed/,
    );
    expect(await failure(() => trained(training, { seed: -1 }))).toMatch(/^invalid_option.*"seed"/);
    expect(await failure(() => trained(training, { target: "rent" }))).toMatch(/"rent"/);
    expect(await failure(() => trained([]))).toMatch(/^too_few_rows/);
    const without = fresh.map(({ area: _, ...rest }) => rest);
    expect(await failure(() => model.predict(without))).toMatch(/^missing_column.*"area"/);
    expect(await failure(() => model.predictOne(null as never))).toMatch(/^invalid_data/);
    expect(model.predict([])).toEqual([]);
    expect(model.predict(fresh)).toEqual(expected);
  });

  test("a disposed model says so", async () => {
    const model = await trained();
    model.predictOne(fresh[0] as object);
    model.dispose();
    model[Symbol.dispose]();
    for (const use of [() => model.predictOne({}), () => model.save(), () => model.features]) {
      expect(await failure(use)).toMatch(/^disposed/);
    }
  });

  test("its resolved options can be given back to it", async () => {
    const { options } = await trained();
    const described = await type.describeOptions();
    expect(Object.keys(options)).toEqual(described.map((option) => option.name));
    expect((await trained(training, options)).options).toEqual(options);
  });
});

test.each([Qfam, Iim])("importance ranks the true inputs first: $kind", async (type) => {
  const make = (seed: number) => {
    const { x, y } = friedman(2000, 12, seed);
    return { x, y: type === Qfam ? y.map((value) => value > 14) : y };
  };
  const ranking = (await type.fit(make(1))).importance(make(2));
  const first = ranking.slice(0, 5).map((entry) => entry.column);
  expect(first.sort()).toEqual(["x1", "x2", "x3", "x4", "x5"]);
  expect(Math.abs(ranking[5]?.importance ?? 1)).toBeLessThan((ranking[4]?.importance ?? 0) / 2);
});

test("partial dependence recovers a slope and each category's effect", async () => {
  const model = await Iim.fit(training, FLAT_PRICE);
  const [low, high] = model.partialDependence(training, "area", { points: 2 });
  const rise = Number(high?.prediction) - Number(low?.prediction);
  expect(rise / (Number(high?.value) - Number(low?.value))).toBeCloseTo(2, 0.5);
  const points = model.partialDependence(training, "district");
  const at = (value: string) => points.find((point) => point.value === value)?.prediction ?? 0;
  expect(at("centre") - at("north")).toBeCloseTo(120, -1);

  const classifier = await Qfam.fit(training, FLAT_BAND);
  const curve = classifier.partialDependence(training, "area");
  const dear = classifier.classes.indexOf("high");
  expect(curve[0]?.probabilities[dear]).toBeLessThan(0.15);
  expect(curve.at(-1)?.probabilities[dear]).toBeGreaterThan(0.5);
});

test("each model points to the other for a target of the wrong kind", async () => {
  expect(await failure(() => Iim.fit(training, FLAT_BAND))).toMatch(/^wrong_target.*Qfam/);
  expect(await failure(() => Qfam.fit(friedman(200, 5, 1)))).toMatch(/^wrong_target.*Iim/);
});

test("the option types list exactly the options that the core has", async () => {
  const declared = async (file: string, name: string) => {
    const body = (await readFile(`wasm/src/types/${file}.ts`, "utf8")).split(
      `interface ${name} `,
    )[1];
    return [...(body?.split("\n}")[0] ?? "").matchAll(/^ {2}(\w+)\?:/gm)].map((match) => match[1]);
  };
  const common = await declared("model", "ModelOptions");
  for (const type of [Qfam, Iim]) {
    const own = await declared(type.kind, type === Qfam ? "QfamOptions" : "IimOptions");
    const described = (await type.describeOptions()).map((option) => option.name);
    expect([...common, ...own].sort()).toEqual(described.sort());
  }
});

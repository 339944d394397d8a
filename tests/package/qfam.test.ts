import fc from "fast-check";
import { loadModel, Qfam, readTable } from "granulearn";
import { describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { circle, FLAT_BAND, flats, randomSource, range, toCsv } from "../support/generate.js";

const clean = circle(5000, 99);
const paper = { preset: "paper" } as const;

describe("the paper's circle in the square, at 100,000 rows", () => {
  test("about 380 nodes reach 97%", async () => {
    const model = await Qfam.fit(circle(100_000, 1), paper);
    expect(model.nodeCount).toBeGreaterThan(320);
    expect(model.nodeCount).toBeLessThan(440);
    expect(model.evaluate(clean).accuracy).toBeGreaterThan(0.96);
  });

  test("Q-values withstand 10% label noise, which FAM does not, and pruning costs nothing", async () => {
    const noisy = circle(100_000, 1, 0.1);
    const fam = await Qfam.fit(noisy, { ...paper, choiceWeight: 1 });
    const model = await Qfam.fit(noisy, paper);
    const { accuracy } = model.evaluate(clean);
    expect(model.nodeCount).toBe(fam.nodeCount);
    expect(accuracy).toBeGreaterThan(0.94);
    expect(fam.evaluate(clean).accuracy).toBeLessThan(0.86);

    const pruned = model.prune();
    expect(pruned.nodeCount).toBeLessThanOrEqual(Math.ceil(model.nodeCount / 5));
    expect(pruned.evaluate(clean).accuracy).toBeGreaterThanOrEqual(accuracy);
  });
});

test("boxes are in the user's units, in order of creation", async () => {
  const rows = [
    { size: 100, kind: "a" },
    { size: 200, kind: "b" },
    { size: 105, kind: "a" },
  ];
  const nodes = (await Qfam.fit(rows, { ...paper, shuffle: false })).nodes();
  expect(nodes).toMatchObject([
    { label: "a", rewards: 2, bounds: { size: [expect.closeTo(100, 4), expect.closeTo(105, 4)] } },
    { label: "b", rewards: 1, bounds: { size: [expect.closeTo(200, 4), expect.closeTo(200, 4)] } },
  ]);
});

test("a column named __proto__ is an ordinary key of a box", async () => {
  const table = await readTable("__proto__,kind\n1.5,a\n2.5,a\n8.5,b\n9.5,b\n");
  const [node] = (await Qfam.fit(table)).nodes();
  expect(Object.keys(node?.bounds ?? {})).toEqual(["__proto__"]);
  expect(Object.getPrototypeOf(node?.bounds)).toBe(Object.prototype);
});

test.each([
  [1, 2],
  ["1", "2"],
  [false, true],
])("labels come back in the type that they were given in: %j", async (out, inside) => {
  const rows = circle(300, 1).map((row) => ({ ...row, label: row.label === "in" ? inside : out }));
  const model = await loadModel((await Qfam.fit(rows)).save());
  expect(model.predict([{ x: 0.5, y: 0.5 }])).toEqual([inside]);
  expect(model.predictOne({ x: 0.01, y: 0.01 })).toBe(out);
});

test("probabilities add up to one, and an explanation's votes are boxes of the model", async () => {
  const model = await Qfam.fit(flats(500, 1), FLAT_BAND);
  const rows = flats(20, 2);
  const nodes = model.nodes();
  model.probabilities(rows).forEach((shares, i) => {
    expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
    const why = model.explain(rows[i] as object);
    expect(why.probabilities).toEqual(shares);
    expect(why.prediction).toBe(model.classes[shares.indexOf(Math.max(...shares))]);
    expect(why.votes.reduce((sum, vote) => sum + vote.share, 0)).toBeCloseTo(1, 4);
    for (const vote of why.votes) expect(vote).toMatchObject(nodes[vote.node] as object);
  });
});

test("a row far from all that was learned is called unfamiliar", async () => {
  const model = await Qfam.fit(circle(1000, 1));
  expect(model.explain({ x: 0.5, y: 0.5 }).unfamiliar).toBe(false);
  expect(model.explain({ x: 40, y: -30 })).toMatchObject({ unfamiliar: true });
});

test("classWeight raises the recall of a rare class", async () => {
  const make = (seed: number) => {
    const random = randomSource(seed);
    return range(3000).map((i) => {
      const rare = i % 25 === 0;
      return { a: random() + (rare ? 0.3 : 0), b: random(), kind: rare ? "rare" : "usual" };
    });
  };
  const recall = async (options: object) =>
    (await Qfam.fit(make(1), options)).evaluate(make(2)).perClass[0]?.recall ?? 0;
  const plain = await recall({});
  expect(await recall({ classWeight: { rare: 100 } })).toBeGreaterThan(plain + 0.1);
  expect(await recall({ classWeight: "balanced" })).toBeGreaterThan(plain);
  expect(await failure(() => recall({ classWeight: { rar: 2 } }))).toMatch(
    /^invalid_option.*"rar"/,
  );
});

test("pruning never loses a class, and leaves the original as it was", async () => {
  const model = await Qfam.fit(flats(500, 1), FLAT_BAND);
  const before = model.save();
  for (const options of [{ maxNodes: 1 }, { minQ: 1 }]) {
    const labels = model
      .prune(options)
      .nodes()
      .map((node) => node.label);
    expect(new Set(labels)).toEqual(new Set(model.classes));
  }
  expect(model.save()).toEqual(before);
});

describe.each(["auto", "paper"] as const)("a stream under %s", (preset) => {
  const options = { ...FLAT_BAND, preset };
  // Some columns start out empty, and a category and a class come late.
  const rows = flats(700, 3).map((row, i) => ({
    ...row,
    view: i < 5 ? null : row.view,
    floor: i < 9 ? null : row.floor,
    ...(i > 400 && i % 10 === 0 && { area: 9000 + i, district: "hills", band: "villa" }),
    ...(i % 97 === 50 && { band: null }),
  }));

  test("gives the same model however it is cut into calls, saved and loaded", async () => {
    const single = await Qfam.create(options);
    for (const row of rows) single.learnOne(row);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(rows.length), { maxLength: 5 }), async (cuts) => {
        let model = await Qfam.create(options);
        let start = 0;
        for (const end of [...cuts.sort((a, b) => a - b), rows.length]) {
          model.learn(rows.slice(start, end));
          model = (await loadModel(model.save({ resume: true }))) as Qfam;
          start = end;
        }
        const [cut, whole] = [model, single].map((each) => each.save({ resume: true }));
        expect(Buffer.from(cut as Uint8Array).equals(whole as Uint8Array)).toBe(true);
      }),
      { seed: 3, numRuns: 8 },
    );
  });

  test("learns new classes, categories and far values after a fit", async () => {
    const model = await Qfam.fit(rows.slice(0, 400), options);
    model.learn(await readTable(toCsv(rows.slice(400)), { like: model }));
    expect(model.classes).toContain("villa");
    expect(model.predictOne({ ...rows[650], area: 9600 })).toBe("villa");
    expect(model.evaluate(flats(300, 4)).accuracy).toBeGreaterThan(preset === "auto" ? 0.8 : 0.4);
  });

  test("is unchanged by a batch with a bad row", async () => {
    const model = await Qfam.create(options);
    expect(await failure(() => model.predict(rows))).toMatch(/^too_few_rows/);
    model.learn(rows.slice(0, 100));
    const before = model.save({ resume: true });
    const bad = [
      { ...rows[100], band: "new" },
      { ...rows[101], area: Infinity },
    ];
    expect(await failure(() => model.learn(bad))).toMatch(/^invalid_data.*area/);
    expect(model.save({ resume: true })).toEqual(before);
  });
});

test("a stream does not quietly learn measurements as categories after a stray word", async () => {
  const rows = [{ x: "offline", y: 0.5, label: "in" }, ...circle(600, 1)];
  const strict = await Qfam.create(paper);
  expect(await failure(() => strict.learn(rows))).toMatch(/^ambiguous_data.*"x".*"offline"/);
  expect(strict.nodeCount).toBe(0);
  const model = await Qfam.create();
  model.learn(rows);
  expect(model.inputs.find(({ name }) => name === "x")?.type).toBe("number");
  expect(model.evaluate(clean).accuracy).toBeGreaterThan(0.9);
});

test("notes name a category that is new to the model, and a target that never varies", async () => {
  const model = await Qfam.fit(
    await readTable(
      toCsv(range(12).map((i) => ({ site: i % 2 ? "north" : "south", size: i / 7, kind: "a" }))),
    ),
  );
  expect(model.notes.map((note) => note.code)).toContain("constant_target");
  const { notes } = await readTable("site,size\nnorth,1\nmoon,2", { like: model });
  expect(notes).toEqual([
    { code: "unseen_categories", column: "site", message: expect.stringMatching(/1 row: "moon"/) },
  ]);
});

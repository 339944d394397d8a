import { type Condition, loadModel, Qfam, type RuleList, readTable } from "granulearn";
import { describe, expect, test } from "vitest";
import { failure } from "../support/failure.js";
import { circle, FLAT_BAND, flats, mean, randomSource, range, toCsv } from "../support/generate.js";

type Cells = Record<string, unknown>;

const share = (a: readonly unknown[], b: readonly unknown[]) =>
  mean(a.map((value, i) => Number(value === b[i])));

/** A printed bound or a cell, as a number. */
const amount = (text: unknown) =>
  Number.isNaN(Number(text)) ? Date.parse(String(text)) : Number(text);

/** A reader of the printed text, who knows nothing of the list's objects. */
function holdsAsPrinted(text: string, row: Cells): boolean {
  const lenient = /^\((.*) or missing\)$/.exec(text)?.[1];
  const [, low, name = "", sign, rest = ""] =
    /^(?:(\S+) < )?(\w+) (<=|>|is not|is|not in|in) (.*)$/.exec(lenient ?? text) ?? [];
  const cell = row[name];
  if (rest === "missing") return (cell === null) === (sign === "is");
  if (cell === null) return lenient !== undefined;
  if (sign === ">") return amount(cell) > amount(rest);
  if (sign === "<=") return amount(cell) <= amount(rest) && !(low && amount(cell) <= amount(low));
  const named = rest.replace(/[{}]/g, "").split(", ");
  return named.includes(String(cell)) === (sign === "is" || sign === "in");
}

function predictAsPrinted(list: RuleList, row: Cells): string | undefined {
  for (const line of String(list).split("\n")) {
    const [, conditions, label] = /^(?:if (.*) then|otherwise) (\S+) \(/.exec(line) ?? [];
    if (conditions?.split(" and ").every((text) => holdsAsPrinted(text, row)) ?? true) return label;
  }
  return undefined;
}

function holds({ column, above, atMost, oneOf, noneOf, orMissing }: Condition, row: Cells) {
  const cell = row[column] as string | number | null;
  if (cell === null) return orMissing;
  if (oneOf || noneOf) return oneOf ? oneOf.includes(cell) : !noneOf?.includes(cell);
  return amount(cell) > (above ?? -Infinity) && amount(cell) <= (atMost ?? Infinity);
}

const placeOf = (list: RuleList, row: Cells) =>
  list.rules.findIndex((rule) => rule.conditions.every((condition) => holds(condition, row)));

/** Flats whose class also depends on the date, the view and whether the floor is known. */
function tangled(rows: number, seed: number) {
  return flats(rows, seed).map(({ price: _, band, ...flat }) => {
    if (flat.floor === null) return { ...flat, band: "unknown" };
    const late = flat.listed > "2024-08-15" && flat.view !== "park";
    return { ...flat, band: late ? "late" : band };
  });
}

describe.each([
  ["without data", false],
  ["with data", true],
])("%s", (_, withData) => {
  const rulesOf = (model: Qfam, data: readonly object[]) => model.rules(withData ? { data } : {});

  test("the text, the objects and predict agree, on missing cells, new categories and bounds", async () => {
    const rows = tangled(2000, 1);
    const list = rulesOf(await Qfam.fit(rows), rows);
    expect(String(list)).toMatch(/listed (<=|>) 2024-08-\d\d /);
    expect(String(list)).toContain("floor is missing");

    const random = randomSource(3);
    const bounds = list.rules.flatMap((rule) => rule.conditions).filter((c) => c.column === "area");
    const odd: Cells[] = tangled(1500, 2).map((row, i) => ({
      ...row,
      area: random() < 0.1 ? null : (bounds[i % 100]?.atMost ?? bounds[i % 100]?.above ?? row.area),
      district: random() < 0.1 ? "harbour" : random() < 0.1 ? null : row.district,
      view: random() < 0.1 ? "sea" : row.view,
      listed: random() < 0.1 ? null : row.listed,
    }));
    const predictions = list.predict(odd);
    expect(odd.map((row) => predictAsPrinted(list, row))).toEqual(predictions);
    expect(odd.map((row) => list.rules[placeOf(list, row)]?.label)).toEqual(predictions);
  });

  test("the list is short, accurate and free of the columns that do not matter", async () => {
    const rows = flats(1500, 1);
    const list = rulesOf(await Qfam.fit(rows, FLAT_BAND), rows);
    const unseen = flats(2000, 2);
    expect(list.estimated).toBe(!withData);
    expect(list.rules.length).toBeLessThanOrEqual(8);
    expect(list.rules.at(-1)?.conditions).toEqual([]);
    expect(
      share(
        list.predict(unseen),
        unseen.map((row) => row.band),
      ),
    ).toBeGreaterThan(0.93);
    const main = list.rules.filter((rule) => rule.support > 100).flatMap((rule) => rule.conditions);
    expect(new Set(main.map((condition) => condition.column))).toEqual(
      new Set(["area", "district"]),
    );
  });

  test("it works on reloaded, pruned, streamed and paper models", async () => {
    const rows = circle(3000, 1, 0.05);
    const model = await Qfam.fit(rows);
    expect(rulesOf((await loadModel(model.save())) as Qfam, rows).rules).toEqual(
      rulesOf(model, rows).rules,
    );

    const streamed = await Qfam.create();
    streamed.learn(rows);
    const clean = circle(2000, 2);
    for (const other of [model.prune(), streamed, await Qfam.fit(rows, { preset: "paper" })]) {
      const list = rulesOf(other, rows);
      expect(
        share(
          list.predict(clean),
          clean.map((row) => row.label),
        ),
      ).toBeGreaterThan(0.9);
      const nodes = other.nodes();
      for (const rule of list.rules) {
        expect(new Set(rule.nodes.map((i) => nodes[i]?.label))).toEqual(new Set([rule.label]));
      }
    }
  });
});

test("with data, support, precision and agreement are counted", async () => {
  const model = await Qfam.fit(tangled(1000, 1));
  const data = tangled(700, 2);
  const list = model.rules({ data: [...data, { ...data[0], band: null }] });
  expect(list.agreement).toBe(share(list.predict(data), model.predict(data)));
  list.rules.forEach(({ label, support, precision }, place) => {
    const caught = data.filter((row) => placeOf(list, row) === place);
    expect(support).toBe(caught.length);
    expect(precision * support).toBeCloseTo(caught.filter((row) => row.band === label).length);
  });
});

test("it prints round bounds, counts and its agreement", async () => {
  const data = range(100).map((i) => ({ length: 1 + (i % 5), big: i % 5 > 1 }));
  const list = (await Qfam.fit(data)).rules({ data });
  expect(String(list)).toBe(`if length <= 2 then false (40 rows, 100%)
otherwise true (60 rows, 100%)

The first rule that holds decides. A missing cell fails unless a condition allows it.
The list agrees with the full model on 100% of 100 rows that it was fitted to.`);
  expect(list.predict([{ length: 2 }, { length: 2.01 }])).toEqual([false, true]);
});

test("names that could be taken for part of a rule are quoted", async () => {
  const data = range(90).map((i) => ({
    "salt and pepper": ['a, "b"', "c", "d"][i % 3],
    verdict: i % 3 === 0 ? "yes\nplease" : "no",
  }));
  const list = (await Qfam.fit(data)).rules({ data });
  expect(list.rules[0]?.text).toBe(
    String.raw`if "salt and pepper" is "a, \"b\"" then "yes\nplease" (30 rows, 100%)`,
  );
});

test("a list outlives changes to its model, and needs only the columns that it names", async () => {
  const rows = flats(600, 1);
  const model = await Qfam.fit(await readTable(toCsv(rows)), FLAT_BAND);
  const list = model.rules({ maxRules: 3 });
  const before = list.predict(rows);
  model.learn(rows.map((row) => ({ ...row, district: "harbour", band: "aaa" })));
  model.dispose();
  expect(list.rules).toHaveLength(3);
  expect(list.predict(await readTable(toCsv(rows)))).toEqual(before);
  expect(list.predict(rows.map(({ area, district }) => ({ area, district })))).toEqual(before);
  expect(list.predict([])).toEqual([]);
  expect(await failure(() => list.predict(rows.map(({ view }) => ({ view }))))).toMatch(
    /^missing_column: .*"area"/,
  );
});

test("rows of numbers work, and labels keep their type", async () => {
  const x = circle(400, 1).map((row) => [row.x, row.y]);
  const y = x.map(([first = 0]) => (first > 0.5 ? 7 : 3));
  const list = (await Qfam.fit({ x, y })).rules({ data: { x, y } });
  expect(list.rules[0]?.conditions).toMatchObject([{ column: "x1" }]);
  expect(share(list.predict({ x }), y)).toBeGreaterThan(0.98);
});

test("bad calls say what is wrong", async () => {
  const model = await Qfam.fit(circle(100, 1));
  const attempt = (options: unknown) => failure(() => model.rules(options as object));
  expect(await attempt({ maxRules: 0 })).toMatch(/^invalid_option: .*maxRules/);
  expect(await attempt({ maxRule: 3 })).toMatch(/^invalid_option: .*maxRule.*data/);
  expect(await attempt(5)).toMatch(/^invalid_option/);
  expect(await attempt(circle(100, 1))).toMatch(/^invalid_option/);
  expect(await attempt({ data: [] })).toMatch(/^too_few_rows: .*"label"/);
  expect(await attempt({ data: circle(5, 1).map(({ x, y }) => ({ x, y })) })).toMatch(
    /^missing_column: .*"label"/,
  );
  expect(await failure(async () => (await Qfam.create()).rules())).toMatch(/^too_few_rows/);
  model.dispose();
  expect(await attempt({})).toMatch(/^disposed/);
});

test("with test rows, the figures are counted on those alone", async () => {
  const [data, held] = [tangled(600, 1), tangled(300, 2)];
  const model = await Qfam.fit(data);
  const list = model.rules({ data, test: held });
  const conditions = ({ rules }: RuleList) => rules.map((rule) => rule.conditions);
  expect(conditions(list)).toEqual(conditions(model.rules({ data })));
  expect(list.agreement).toBe(share(list.predict(held), model.predict(held)));
  expect(list.rules.map((rule) => rule.support)).toEqual(
    list.rules.map((_, place) => held.filter((row) => placeOf(list, row) === place).length),
  );
  expect(String(list)).toContain("300 rows kept for testing");
});

test("rules set apart the rows at risk of a class that the model never answers", async () => {
  const random = randomSource(1);
  const data = range(5000).map(() => {
    const risk = random();
    return { noise: random(), risk, failed: random() < 0.1 * risk ** 4 };
  });
  const model = await Qfam.fit(data);
  for (const list of [model.rules(), model.rules({ data })]) {
    expect(list.rare).toEqual([true]);
    expect(String(list)).toContain("The class true is rare");
    const flagged = data.filter((row) => list.rules[placeOf(list, row)]?.label);
    expect(mean(flagged.map((row) => Number(row.failed)))).toBeGreaterThan(0.05);
    expect(mean(flagged.map((row) => row.risk))).toBeGreaterThan(0.8);
  }
  expect(model.rules({ rareClasses: false }).rules).toHaveLength(1);
});

test.each([1, 20])(
  "a new class of %i rows gets a rule, though the data lacks it",
  async (count) => {
    const data = flats(1500, 1);
    const model = await Qfam.fit(data, FLAT_BAND);
    const villas = flats(count, 2).map((row, i) => ({ ...row, area: 300 + i, band: "villa" }));
    for (const villa of villas) model.learnOne(villa);
    expect(model.predict(villas)).toEqual(villas.map(() => "villa"));
    for (const list of [model.rules(), model.rules({ data })]) {
      expect(list.predict(villas)).toEqual(villas.map(() => "villa"));
      expect(list.predict(data)).not.toContain("villa");
    }
  },
);

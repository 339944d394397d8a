import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { type Cell, Qfam, type RuleList } from "granulearn";
import { expect, test } from "vitest";
import { condaPrefix } from "../../scripts/toolchain.js";
import { failure } from "../support/failure.js";
import { flats, randomSource, range } from "../support/generate.js";
import { tickets } from "../support/tickets.js";

type Cells = Record<string, Cell>;

const sqlite = join(condaPrefix("sqlite", ["sqlite=3"]), "bin", "sqlite3");

const hex = (text: string) => `CAST(x'${Buffer.from(text).toString("hex")}' AS TEXT)`;

/** The answers of the list's SQL, in SQLite, for a table of these rows. */
function bySql(list: RuleList, rows: Cells[]): Cell[] {
  const names = Object.keys(rows[0] ?? {});
  const literal = (cell: Cell | undefined) => (typeof cell === "string" ? hex(cell) : `${cell}`);
  const script = `
    CREATE TABLE t (${names.map((name) => `\`${name}\``).join()});
    INSERT INTO t VALUES ${rows.map((row) => `(${names.map((n) => literal(row[n])).join()})`).join()};
    SELECT json_group_array(${list.toSql()}) FROM t;`;
  return JSON.parse(execFileSync(sqlite, ["-bail"], { input: script, encoding: "utf8" }));
}

/** The same for its JavaScript, where there is nothing but the language. */
function byJavaScript(list: RuleList, rows: object[]): Cell[] {
  const predict = runInNewContext(`(${list.toJavaScript()})`);
  return rows.map((row) => predict(row));
}

function expectSameAnswers(list: RuleList, rows: Cells[]) {
  const answers = list.predict(rows);
  expect(new Set(answers).size).toBe(new Set(list.rules.map((rule) => rule.label)).size);
  expect(byJavaScript(list, rows)).toEqual(answers);
  expect(bySql(list, rows)).toEqual(answers.map((a) => (typeof a === "boolean" ? Number(a) : a)));
}

test("SQL and JavaScript answer as the list does, on bounds, dates, gaps and new categories", async () => {
  const tangled = (count: number, seed: number): Cells[] =>
    flats(count, seed).map(({ price: _, band, ...flat }) => {
      const late = flat.listed > "2024-08-15" && flat.view !== "park";
      return { ...flat, band: flat.floor === null ? "unknown" : late ? "late" : band };
    });
  const data = tangled(1500, 1);
  const list = (await Qfam.fit(data)).rules({ data });
  expect(list.toSql()).toMatch(/^CASE\n.*julianday\("listed"\).*END$/s);
  expect(list.toSql()).toContain('"floor" IS NULL');

  const conditions = list.rules.flatMap((rule) => rule.conditions);
  const boundsOf = (column: string) =>
    conditions.flatMap((c) => (c.column === column ? [c.above ?? c.atMost ?? 0] : []));
  const random = randomSource(3);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)] as T;
  const onBound = () => new Date(pick(boundsOf("listed")) + pick([-1000, 0, 1000])).toISOString();
  const odd = tangled(1000, 2).map((row) => ({
    ...row,
    area: pick([row.area, row.area, pick(boundsOf("area")), null]),
    district: pick([row.district, row.district, "harbour", null]),
    view: pick([row.view, row.view, "sea", null]),
    listed: pick([row.listed, onBound(), onBound().slice(0, 19).replace("T", " "), null]),
  })) as Cells[];
  expectSameAnswers(list, odd);

  // As a form or a program would give them.
  const loose = odd.map(({ area, floor, listed, ...row }) => ({
    ...row,
    area: area === null ? "" : String(area),
    floor: floor ?? undefined,
    listed: String(listed).endsWith("Z") ? new Date(String(listed)) : listed,
  }));
  expect(byJavaScript(list, loose)).toEqual(list.predict(odd));
});

test("names, categories and labels stay text", async () => {
  const name = "a\"] b\\\n' -- </script>";
  const values = ["x'); DROP TABLE t; --", '"); throw 1; //', "\\", "\u2028`*/"];
  const labels = ["it's", "</script>\\", '"; 1 + 1'];
  const data = range(200).map((i) => ({
    [name]: values[i % 4] as string,
    verdict: labels[(i % 4) % 3] as string,
  }));
  const list = (await Qfam.fit(data)).rules({ data });
  expect(list.predict(data)).toEqual(data.map((row) => row.verdict));
  expectSameAnswers(list, data);
  expect(list.toJavaScript()).not.toContain("</");

  const cut = range(60).map((i) => ({ "a\0b": i % 2, label: i % 2 ? "x" : "y" }));
  expect(await failure(async () => (await Qfam.fit(cut)).rules().toSql())).toMatch(/^unsupported/);
});

test("labels keep their type, and a list of one rule is a constant", async () => {
  const data = range(120).map((i) => ({ member: i % 3 === 0, size: i % 10 }));
  for (const [yes, no] of [
    [true, false],
    [-1.5, 7],
  ] as const) {
    const rows = data.map((row) => ({ ...row, label: row.member && row.size > 3 ? yes : no }));
    const model = await Qfam.fit(rows);
    expectSameAnswers(model.rules({ data: rows }), rows);
    expectSameAnswers(model.rules({ maxRules: 1 }), rows);
  }
});

test("rules ask for words, in any script and case, and so does their code", async () => {
  const data = tickets(900, 1);
  const model = await Qfam.fit(data);
  const notes = [
    "REFUND!",
    "refunds",
    "a re-refund",
    "\u201Crefund\u201D",
    "caf\u00E9refund",
    "",
    null,
  ];
  notes.push(
    "\u0421\u041B\u041E\u041C\u0410\u041D.",
    "\u0441\u043B\u043E\u043C\u0430\u043D\u043E",
    "3\u574F\u4E86",
  );
  const unseen = tickets(300, 2);
  for (const list of [model.rules(), model.rules({ data })]) {
    expect(String(list)).toContain('note contains "refund"');
    const right = list.predict(unseen).filter((team, i) => team === unseen[i]?.team);
    expect(right.length).toBeGreaterThan(280);
    expectSameAnswers(list, [...unseen, ...notes.map((note) => ({ note, days: 3, team: null }))]);
  }
});

// A rule list as source code. Names, categories and labels are only ever printed as literals.
import { GranulearnError } from "./errors.js";
import type { Cell } from "./types/data.js";
import type { Condition, Rule } from "./types/rules.js";

/** What may not stand beside a word, as in core/explain/rules/words.hpp. */
const LETTERS = "0-9A-Za-z\u00C0-\u053F";
const isWhole = (word: string) => new RegExp(`^[${LETTERS}]`).test(word);

/** How a language writes the parts of a condition. `cell` is the code for the cell's value. */
interface Language {
  and: string;
  or: string;
  cell(column: string): string;
  quantity(cell: string, isDate: boolean): string;
  bound(value: number, isDate: boolean): string;
  isMissing(cell: string, missing: boolean): string;
  isAmong(cell: string, categories: Cell[], among: boolean): string;
  hasWord(cell: string, word: string, has: boolean): string;
}

function conditionCode(condition: Condition, isDate: boolean, language: Language): string {
  const { above, atMost, oneOf, noneOf, contains, lacks, orMissing } = condition;
  const cell = language.cell(condition.column);
  const word = contains ?? lacks;
  if (word !== undefined) return language.hasWord(cell, word, contains !== undefined);
  if (oneOf?.length === 0) return language.isMissing(cell, true);

  const compare = (sign: string, bound: number) =>
    `${language.quantity(cell, isDate)} ${sign} ${language.bound(bound, isDate)}`;
  const categories = oneOf ?? noneOf;
  const parts: string[] = [];
  if (above !== undefined) parts.push(compare(">", above));
  if (atMost !== undefined) parts.push(compare("<=", atMost));
  if (categories) parts.push(language.isAmong(cell, categories, oneOf !== undefined));
  const present = parts.join(language.and) || language.isMissing(cell, false);
  return orMissing ? `(${present}${language.or}${language.isMissing(cell, true)})` : present;
}

const premiseCode = ({ conditions }: Rule, dates: Set<string>, language: Language) =>
  conditions.map((c) => conditionCode(c, dates.has(c.column), language)).join(language.and);

function sqlQuoted(text: string, quote: string): string {
  if (text.includes("\0")) {
    const message = `SQL cannot hold ${JSON.stringify(text)}. Take the NUL character out of it.`;
    throw new GranulearnError("unsupported", message);
  }
  return quote + text.replaceAll(quote, quote + quote) + quote;
}

const sqlLiteral = (value: Cell) =>
  typeof value === "string" ? sqlQuoted(value, "'") : String(value).toUpperCase();

/** A comparison with NULL is never true, which is just what a missing cell does to a condition. */
const SQL: Language = {
  and: " AND ",
  or: " OR ",
  cell: (column) => sqlQuoted(column, '"'),
  quantity: (cell, isDate) => (isDate ? `julianday(${cell})` : cell),
  bound: (value, isDate) => (isDate ? `julianday('${new Date(value).toISOString()}')` : `${value}`),
  isMissing: (cell, missing) => `${cell} IS ${missing ? "" : "NOT "}NULL`,
  isAmong: (cell, categories, among) =>
    `${cell} ${among ? "" : "NOT "}IN (${categories.map(sqlLiteral).join(", ")})`,
  hasWord(cell, word, has) {
    // SQLite's lower() knows only ASCII. No character of a word means anything to GLOB.
    const letters = [...word].map((letter) => {
      const upper = letter.toUpperCase();
      return letter < "\x80" || upper === letter || upper.length > 1
        ? letter
        : `[${letter}${upper}]`;
    });
    const edge = isWhole(word) ? `[^${LETTERS}]` : "";
    const pattern = sqlLiteral(`*${edge}${letters.join("")}${edge}*`);
    return `' ' || lower(coalesce(${cell}, '')) || ' ' ${has ? "" : "NOT "}GLOB ${pattern}`;
  },
};

export function rulesAsSql(rules: Rule[], dates: Set<string>): string {
  const otherwise = sqlLiteral((rules.at(-1) as Rule).label);
  const cases = rules
    .slice(0, -1)
    .map((rule) => `  WHEN ${premiseCode(rule, dates, SQL)} THEN ${sqlLiteral(rule.label)}`);
  // A CASE must have a WHEN.
  return cases.length > 0 ? ["CASE", ...cases, `  ELSE ${otherwise}`, "END"].join("\n") : otherwise;
}

/** Without `<`, the source is safe inside a script element too. */
const jsLiteral = (value: Cell) => JSON.stringify(value).replaceAll("<", "\\u003c");

/** The generated function has those of these that it calls, each before those that call it. */
const HELPERS = {
  missing: '(x) => x == null || x !== x || String(x).trim() === ""',
  number: "(x) => missing(x) ? NaN : Number(x)",
  // A time without a zone is in UTC, as it is for the model.
  time: String.raw`(x) => missing(x) ? NaN : +new Date(typeof x === "string" ? x.replace(/[ T](\d\d:[\d:.]+)$/, "T$1Z") : x)`,
  among: "(x, list) => list.some((one) => String(one) === String(x).trim())",
  hasWord: `(x, pattern) => !missing(x) && new RegExp(pattern).test(String(x).normalize("NFKC").toLowerCase())`,
};

export function rulesAsJavaScript(rules: Rule[], dates: Set<string>): string {
  const used = new Set<string>();
  const call = (helper: keyof typeof HELPERS, ...args: string[]) => {
    used.add("missing").add(helper);
    return `${helper}(${args.join(", ")})`;
  };
  const language: Language = {
    and: " && ",
    or: " || ",
    cell: (column) => `row[${jsLiteral(column)}]`,
    quantity: (cell, isDate) => call(isDate ? "time" : "number", cell),
    bound: (value, isDate) =>
      isDate ? `Date.parse("${new Date(value).toISOString()}")` : `${value}`,
    isMissing: (cell, missing) => `${missing ? "" : "!"}${call("missing", cell)}`,
    isAmong(cell, categories, among) {
      const test = call("among", cell, `[${categories.map(jsLiteral).join(", ")}]`);
      return among ? test : `!${call("missing", cell)} && !${test}`;
    },
    hasWord(cell, word, has) {
      const pattern = isWhole(word) ? `(^|[^${LETTERS}])${word}($|[^${LETTERS}])` : word;
      return `${has ? "" : "!"}${call("hasWord", cell, jsLiteral(pattern))}`;
    },
  };
  const lines = rules.map((rule) => {
    const premise = premiseCode(rule, dates, language);
    return `${premise && `if (${premise}) `}return ${jsLiteral(rule.label)};`;
  });
  const helpers = Object.entries(HELPERS).filter(([name]) => used.has(name));
  const body = [...helpers.map(([name, code]) => `const ${name} = ${code};`), ...lines];
  return `function predict(row) {\n  ${body.join("\n  ")}\n}`;
}

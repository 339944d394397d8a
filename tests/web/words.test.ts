// The page's digits, names and advice, which need no browser.
import fc from "fast-check";
import { expect, test } from "vitest";
import { amount, span } from "../../web/format.js";
import { tick } from "../../web/plots/chart.js";
import { shortNames } from "../../web/shorten.js";

test("digits follow the spread", () => {
  expect([amount(1013.527), amount(1013.527, 0.4), amount(1013.527, 900)]).toEqual([
    "1,014",
    "1,013.527",
    "1,014",
  ]);
  expect([amount(0, 1), amount(0.123456), amount(1_234_567.8, 5e5)]).toEqual([
    "0",
    "0.1235",
    "1,234,568",
  ]);
  expect(span(47.60012, 47.60095)).toBe("47.60012 to 47.60095");
  expect([1013.2, 0.1 + 0.2, 1_200_000, 1_200_001, 2e-7].map(tick)).toEqual([
    "1013.2",
    "0.3",
    "1.2M",
    "1,200,001",
    "2e-7",
  ]);
});

test("a shortened name shows the words that set it apart", () => {
  const names = ["north", "south", "east"].map(
    (part) => `Regional office - ${part} - second floor`,
  );
  expect(names.map(shortNames(names, 18))).toEqual([
    "…north - second f…",
    "…south - second f…",
    "…east - second fl…",
  ]);
});

test("different names are never shortened to the same text", () => {
  const name = fc
    .array(fc.constantFrom("a", "b", "aaaaaaaa", " ", "😀"), { maxLength: 12 })
    .map((parts) => parts.join(""));
  const distinct = (names: string[], length: number) =>
    new Set(names.map(shortNames(names, length))).size === names.length;
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 30 }), fc.integer({ min: 6, max: 30 }), distinct),
    { seed: 1 },
  );
});

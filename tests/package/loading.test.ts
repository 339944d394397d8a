// The two pieces of TypeScript that stand in for code in the wasm file's download.
import fc from "fast-check";
import { expect, test } from "vitest";
import { packLzma } from "../../scripts/pack-lzma.js";
import { toDecimal } from "../../wasm/src/host.js";
import { unpack } from "../../wasm/src/lzma.js";

test("what liblzma packs is unpacked, in pieces of any size", () => {
  // Runs of noise, each followed by a copy from further back, make every kind of symbol.
  const run = fc.tuple(fc.uint8Array({ maxLength: 400, size: "max" }), fc.nat(), fc.nat(400));
  const runs = fc.array(run, { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(runs, fc.integer({ min: 1, max: 5000 }), (parts, piece) => {
      const bytes = [0];
      for (const [noise, start, length] of parts) {
        bytes.push(...noise);
        const from = start % bytes.length;
        for (let i = 0; i < length; i++)
          bytes.push((bytes[from + i] as number) ^ Number(i % 37 === 36));
      }
      const out = Buffer.alloc(bytes.length);
      Array.from(unpack(packLzma(Buffer.from(bytes)), out, piece));
      return out.equals(Buffer.from(bytes));
    }),
    { seed: 1, numRuns: 8 },
  );
});

test.each([
  [0.125, 2, 0.12],
  [0.375, 2, 0.38],
  [-2.5, 1, -2],
  [9.5, 1, 10],
  [1250, 2, 1200],
  [0.15, 1, 0.1], // The nearest double is a little under the tie,
  [0.45, 1, 0.5], // and here a little over.
  [2 ** -1074, 17, 2 ** -1074],
])("%d to %i digits is %d, as in C", (value, digits, rounded) => {
  expect(Number(toDecimal(value, digits))).toBe(rounded);
});

// A generated table, wrapped in what reports put around one, reads back as it was.
import { csvFormatRows, dsvFormat } from "d3-dsv";
import fc from "fast-check";
import { addColumns, readTable } from "granulearn";
import { largestSheet, readWorkbook } from "granulearn/workbook";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";

type Line = (string | number | null)[];

const amount = fc.noBias(fc.integer({ min: 1000, max: 99_999 })).map((cents) => cents / 100);
const COLUMNS = {
  town: fc.constantFrom("Ulm", "New York", "Köln"),
  name: fc.noBias(fc.nat(1e6)).map((n) => `p${n}`),
  count: fc.noBias(fc.nat(500)),
  price: fc.option(amount, { freq: 10 }),
  day: fc.nat(20_000).map((day) => new Date(day * 864e5).toISOString().slice(0, 10)),
};

const tables = fc
  .shuffledSubarray(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[], { minLength: 1 })
  .chain((kinds) =>
    fc.record({
      names: fc.constant([...kinds, "rent"]),
      rows: fc.array(fc.tuple(...kinds.map((kind) => COLUMNS[kind]), amount), {
        minLength: 12,
        maxLength: 150,
      }) as fc.Arbitrary<Line[]>,
    }),
  );

const wrappings = fc.record({
  titles: fc.subarray<Line>([["Rents in three towns"], [2024], ["Exported:", "2024-03-01"], []]),
  comment: fc.constantFrom<Line[]>([], [["# site 4", "north slope"]]),
  units: fc.boolean(),
  total: fc.constantFrom(undefined, null, "Total", "Yhteensä"),
  footers: fc.subarray<Line>([[], ["Source: survey office"], ["* provisional figures"]]),
  padded: fc.boolean(),
});

type Generated<T> = T extends fc.Arbitrary<infer Value> ? Value : never;

function wrap({ names, rows }: Generated<typeof tables>, how: Generated<typeof wrappings>) {
  const isNumber = (j: number) => ["count", "price", "rent"].includes(names[j] as string);
  const sum = (j: number) => +rows.reduce((total, row) => total + Number(row[j]), 0).toFixed(2);
  const units = names.map((_, j) => (isNumber(j) ? "(EUR)" : null));
  const totals = names.map((_, j) => (j === 0 && how.total) || (isNumber(j) ? sum(j) : null));
  const above = [
    ...how.titles,
    ...how.comment,
    names,
    ...(how.units && names.length > 2 ? [units] : []),
  ];
  const lines = [...above, ...rows, ...(how.total === undefined ? [] : [totals]), ...how.footers];
  return {
    lines: lines.map((line): Line => (how.padded ? names.map((_, j) => line[j] ?? null) : line)),
    firstLine: above.length + 1,
    records: rows.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]]))),
  };
}

test("a report reads back as its table, and takes added columns on the right lines", async () => {
  const delimiters = fc.constantFrom(",", ";", "\t");
  const property = fc.asyncProperty(
    tables,
    wrappings,
    delimiters,
    async (given, how, delimiter) => {
      const { lines, firstLine, records } = wrap(given, how);
      const write = (cell: Line[number]) =>
        typeof cell === "number" && delimiter === ";"
          ? `${cell}`.replace(".", ",")
          : `${cell ?? ""}`;
      const format = dsvFormat(delimiter);
      const file = format.formatRows(lines.map((line) => line.map(write)));
      const table = await readTable(file);
      expect(table.toRecords(), file).toEqual(records);
      expect(table.layout).toMatchObject({ firstLine, lastLine: firstLine + records.length - 1 });

      const values = records.map(({ rent }) => rent as number);
      const { csv } = await addColumns(file, table, [{ name: "again", values }]);
      const copied = format.parseRows(await csv.text()).slice(firstLine - 1, table.layout.lastLine);
      expect(copied).toEqual(given.rows.map((row) => [...row, row.at(-1) ?? null].map(write)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a report on a sheet gives the same table as its CSV", async () => {
  const property = fc.asyncProperty(tables, wrappings, async (given, how) => {
    const { lines, records } = wrap(given, how);
    const sheets = await readWorkbook(await writeWorkbook(lines).toBuffer());
    const table = await readTable(largestSheet(sheets));
    const csv = await readTable(
      csvFormatRows(lines.map((line) => line.map((cell) => `${cell ?? ""}`))),
    );
    expect(table.toRecords()).toEqual(records);
    expect(table.columns).toEqual(csv.columns);
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});

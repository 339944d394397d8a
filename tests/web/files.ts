// Generated files whose right answers are known.
import { csvFormat } from "d3-dsv";
import { randomLcg } from "d3-random";
import writeWorkbook from "write-excel-file/node";

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export function file(name: string, content: string | Buffer | object[]): Upload {
  const bytes = Array.isArray(content) ? csvFormat(content) : content;
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
}

export async function workbook(name: string, sheets: Record<string, object[]>): Promise<Upload> {
  const all = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    data: [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)],
  }));
  return file(name, await writeWorkbook(all).toBuffer());
}

function generate<Row>(rows: number, seed: number, row: (draw: (most: number) => number) => Row) {
  const random = randomLcg(seed);
  const draw = (most: number) => Number((most * random()).toFixed(2));
  return Array.from({ length: rows }, () => row(draw));
}

/** `width` and `weight` settle the fruit; `shelf` and `crate` say nothing. */
export function fruit(rows: number, seed = 0.1) {
  return generate(rows, seed, (draw) => {
    const [width, weight] = [draw(10), draw(300)];
    return {
      width,
      weight,
      shelf: draw(5),
      crate: draw(1) < 0.5 ? "wood" : "card",
      fruit: width < 4 ? "plum" : weight < 150 ? "apple" : "melon",
    };
  });
}

export const trueRent = (area: number, floor: number) =>
  300 + 10 * area + 120 * Math.sin(area / 8) + 15 * floor;

/** A line with a wave that no quadratic follows, and errors of up to 10 either way. */
export function flats(rows: number, seed = 0.2) {
  return generate(rows, seed, (draw) => {
    const [area, floor] = [20 + Math.round(10 * draw(80)) / 10, Math.round(draw(9))];
    const rent = Number((trueRent(area, floor) + draw(20) - 10).toFixed(1));
    return { area, floor, door: draw(1) < 0.5 ? "red" : "blue", rent };
  });
}

/** About one claim in eight is fraud, and the larger the amount, the likelier. */
export function claims(rows: number, seed = 0.3) {
  return generate(rows, seed, (draw) => {
    const amount = draw(1000);
    const verdict = draw(1) < 0.65 * (amount / 1000) ** 4 ? "fraud" : "honest";
    return { amount, age: Math.round(20 + draw(50)), verdict };
  });
}

/** One row a day, at a level that wanders. */
export function sales(days: number) {
  let [day, level] = [0, 100];
  return generate(days, 0.4, (draw) => {
    level += draw(6) - 3;
    const date = new Date(Date.UTC(2023, 0, ++day)).toISOString().slice(0, 10);
    const price = 5 + draw(5);
    return {
      day: date,
      price: Number(price.toFixed(2)),
      sold: Number((level - 3 * price + draw(2)).toFixed(1)),
    };
  });
}

/** No column says anything about the coin. */
export function noise(rows: number, columns: number) {
  return generate(rows, 0.5, (draw) => ({
    ...Object.fromEntries(Array.from({ length: columns }, (_, i) => [`x${i}`, draw(10)])),
    coin: draw(1) < 0.5 ? "heads" : "tails",
  }));
}

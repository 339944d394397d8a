// The made-up CSV files that the manual's samples name.
import { flats, randomSource, range, toCsv } from "./generate.js";

function customers(rows: number, seed: number) {
  const random = randomSource(seed);
  return range(rows).map((i) => {
    const months = 1 + Math.floor(60 * random());
    const monthly = random() < 0.5;
    return {
      id: `C${seed}${1000 + i}`,
      months,
      contract: monthly ? "monthly" : "yearly",
      charge: Math.round(20 + 80 * random()),
      left: random() < (monthly ? 0.8 : 0.2) * Math.exp(-months / 25) ? "yes" : "no",
    };
  });
}

const MERCHANTS = [
  ["HARBOUR FUEL", "travel"],
  ["CITY RAIL TICKETS", "travel"],
  ["GREEN BASKET MARKET", "groceries"],
  ["CORNER BAKERY", "groceries"],
  ["NOODLE HOUSE", "eating out"],
  ["OLD MILL CAFE", "eating out"],
] as const;

function payments(rows: number, seed: number) {
  const random = randomSource(seed);
  return range(rows).map(() => {
    const [merchant, category] = MERCHANTS[Math.floor(MERCHANTS.length * random())] ?? [];
    const description = `${merchant} ${Math.floor(9000 * random())}`;
    return { description, amount: Math.round(5 + 80 * random()), category };
  });
}

export const MANUAL_FILES: Record<string, string> = {
  "flats.csv": toCsv(flats(300, 1)),
  "new-flats.csv": toCsv(flats(5, 2)),
  "customers.csv": toCsv(customers(600, 1)),
  "new-customers.csv": toCsv(customers(40, 2).map(({ left: _, ...row }) => row)),
  "payments.csv": toCsv(payments(400, 1)),
};

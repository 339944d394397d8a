import type { Cell, Estimate } from "granulearn";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** About four significant digits. */
export function amount(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-5 && size > 0)) return value.toExponential(2);
  return (size >= 1000 ? whole : rounded).format(value || 0);
}

export function signed(value: number): string {
  return `${value > 0 ? "+" : ""}${amount(value)}`;
}

// Neither of these two rounds up to 1: a model that makes mistakes must not read as perfect.
export function percent(share: number): string {
  return `${(share < 1 ? Math.min(100 * share, 99.9) : 100 * share).toFixed(1)}%`;
}

export function score(value: number): string {
  return (value < 1 ? Math.min(value, 0.999) : value).toFixed(3);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${whole.format(number)} ${number === 1 ? one : many}`;
}

export function interval(
  { lower, upper }: Pick<Estimate, "lower" | "upper">,
  format: (value: number) => string,
): string {
  return `${format(lower)} to ${format(upper)}`;
}

export function cellText(cell: Cell | undefined): string {
  return cell === null || cell === undefined ? "missing" : String(cell);
}

/** Cuts from the middle: names that begin alike often differ only at the end. */
export function shorten(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const tail = Math.max(1, Math.floor(length / 4));
  return [...characters.slice(0, length - tail - 1), "…", ...characters.slice(-tail)].join("");
}

/** Owns up to a plot or a figure that rests on a sample. */
export function sampleNote(shown: number, total: number): string {
  return shown < total
    ? `Based on a sample of ${amount(shown)} of the ${count(total, "row")}.`
    : "";
}

export const MODEL_NAMES = { qfam: "QFAM", iim: "IIM" } as const;

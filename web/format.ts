import type { Cell, Estimate } from "granulearn";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Map<number, Intl.NumberFormat>();

const magnitude = (value: number) => Math.floor(Math.log10(Math.abs(value)));

export function significant(value: number, digits: number): string {
  const format =
    rounded.get(digits) ?? new Intl.NumberFormat("en", { maximumSignificantDigits: digits });
  rounded.set(digits, format);
  return format.format(value || 0);
}

/** Four significant digits, or as many more as it takes to show a hundredth of `spread`. */
export function amount(value: number, spread?: number): string {
  const needed = spread && value ? magnitude(value) - magnitude(spread) + 3 : 0;
  const digits = Math.min(Math.max(4, needed || 0), 15);
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-5 && size > 0)) return value.toExponential(digits - 2);
  return size >= 10 ** (digits - 1) ? whole.format(value) : significant(value, digits);
}

/** The two ends of a range, with enough digits to tell them apart. */
export function span(low: number, high: number): string {
  return low === high
    ? significant(low, 12)
    : `${amount(low, high - low)} to ${amount(high, high - low)}`;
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

/** Owns up to a plot or a figure that rests on a sample. */
export function sampleNote(shown: number, total: number): string {
  return shown < total
    ? `Based on a sample of ${amount(shown)} of the ${count(total, "row")}.`
    : "";
}

export function optionsText(options: object): string {
  const shown = (value: unknown) => (typeof value === "number" ? significant(value, 10) : value);
  return Object.entries(options)
    .map(([name, value]) => `${name} ${shown(value)}`)
    .join(", ");
}

/** NaN unless it is a number. A comma after a leading zero, or after nothing, is a decimal mark. */
export function typedNumber(text: string): number {
  return text.trim() ? Number(text.replace(/^(0?),/, "$1.")) : Number.NaN;
}

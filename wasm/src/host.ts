// What the core borrows from JavaScript, to spare the download: see wasm/host.cpp.

/** As C's `%e` writes it. `toExponential` alone would round an exact tie up, not to the even digit. */
export function toDecimal(value: number, digits: number): string {
  const [, kept, dropped = "", exponent] =
    new RegExp(`^(-?\\d\\.\\d{${digits - 1}})(\\d*)(.*)`).exec(value.toExponential(99)) ?? [];
  const staysEven = /^50*$/.test(dropped) && /[02468]\.?$/.test(kept as string);
  return staysEven ? `${kept}${exponent}` : value.toExponential(digits - 1);
}

export const SERVICES: ((given: never, digits: number) => string | number)[] = [
  (text: string) => text.normalize(),
  (text: string) => text.normalize("NFKC").toLowerCase(),
  Number.parseFloat,
  toDecimal,
];

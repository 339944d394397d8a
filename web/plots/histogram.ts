// Bins for errors, which the two charts that show them share.

const BINS = 40;

/** The range of all but the outermost hundredth, so that one wild error does not flatten the rest. */
export function errorDomain(errors: number[]): [number, number] {
  const sorted = Float64Array.from(errors).sort();
  const skipped = Math.floor(sorted.length / 200);
  const [low = 0, high = 0] = [sorted[skipped], sorted.at(-1 - skipped)];
  return low < high ? [low, high] : [low - 1, high + 1];
}

/** Values beyond the domain count in the outermost bins. */
export function bars(values: number[], [low, high]: [number, number]) {
  const width = (high - low) / BINS;
  const bins = Array.from({ length: BINS }, (_, i) => ({
    from: low + i * width,
    to: low + (i + 1) * width,
    rows: 0,
  }));
  for (const value of values) {
    const bin = bins[Math.min(Math.max(Math.floor((value - low) / width), 0), BINS - 1)];
    if (bin) bin.rows++;
  }
  return bins;
}

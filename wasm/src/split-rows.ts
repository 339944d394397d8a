/** A flat table as one plain array per row. */
export function splitRows(cells: Float64Array, width: number): number[][] {
  const rows: number[][] = [];
  for (let start = 0; start < cells.length; start += width) {
    const row = new Array<number>(width);
    for (let j = 0; j < width; j++) row[j] = cells[start + j] as number;
    rows.push(row);
  }
  return rows;
}

/** A flat table as one plain object per row, whose cells go under these keys. */
export function splitRecords<K extends string>(
  cells: Float64Array,
  keys: K[],
): Record<K, number>[] {
  const records: Record<K, number>[] = [];
  for (let at = 0; at < cells.length; ) {
    const record = {} as Record<K, number>;
    for (const key of keys) record[key] = cells[at++] as number;
    records.push(record);
  }
  return records;
}

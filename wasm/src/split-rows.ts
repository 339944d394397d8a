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

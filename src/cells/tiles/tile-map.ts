/** A number for each occupied place on a grid of tiles. */
export class TileMap {
  private readonly rows = new Map<number, Map<number, number>>();

  get(column: number, row: number): number | undefined {
    return this.rows.get(row)?.get(column);
  }

  set(column: number, row: number, value: number): void {
    const columns = this.rows.get(row);
    if (columns) columns.set(column, value);
    else this.rows.set(row, new Map<number, number>().set(column, value));
  }

  /** Visits every tile, in no particular order. */
  forEach(visit: (column: number, row: number, value: number) => void): void {
    for (const [row, columns] of this.rows) for (const [column, value] of columns) visit(column, row, value);
  }

  /** The occupied rows from `first` to `last`, in order, each with its columns and their values in order. */
  *sortedRows(first = -Infinity, last = Infinity): Iterable<[row: number, tiles: [column: number, value: number][]]> {
    const wanted = [...this.rows].filter(([row]) => row >= first && row <= last).sort(byKey);
    for (const [row, columns] of wanted) yield [row, [...columns].sort(byKey)];
  }
}

function byKey(a: [number, unknown], b: [number, unknown]): number {
  return a[0] - b[0];
}

/** A value for each occupied place on a grid of tiles. */
export class TileMap<Value = number> {
  private readonly rows = new Map<number, Map<number, Value>>();

  get(column: number, row: number): Value | undefined {
    return this.rows.get(row)?.get(column);
  }

  set(column: number, row: number, value: Value): void {
    const columns = this.rows.get(row);
    if (columns) columns.set(column, value);
    else this.rows.set(row, new Map<number, Value>().set(column, value));
  }

  delete(column: number, row: number): void {
    const columns = this.rows.get(row);
    if (columns?.delete(column) && columns.size === 0) this.rows.delete(row);
  }

  /** Visits every tile, in no particular order. */
  forEach(visit: (column: number, row: number, value: Value) => void): void {
    // Unlike for…of, these make no array for each entry.
    this.rows.forEach((columns, row) => {
      columns.forEach((value, column) => {
        visit(column, row, value);
      });
    });
  }

  /** The occupied rows from `first` to `last`, in order, each with its columns and their values in order. */
  *sortedRows(first = -Infinity, last = Infinity): Iterable<[row: number, tiles: [column: number, value: Value][]]> {
    const wanted = [...this.rows].filter(([row]) => row >= first && row <= last).sort(byKey);
    for (const [row, columns] of wanted) yield [row, [...columns].sort(byKey)];
  }
}

function byKey(a: [number, unknown], b: [number, unknown]): number {
  return a[0] - b[0];
}

// Between dead edges, the empty rows at the top and bottom need no stepping until cells come near. In a window
// they are a fifth of the board.

/** `activeCells` writes this many generations ahead into the spare board. */
const SPARE_ROWS = 2;

/** Invariant: both boards are empty outside these rows, and the current one is for SPARE_ROWS within them too. */
export class UsedRows {
  first = 0;
  end: number;

  constructor(private readonly height: number) {
    this.end = height;
  }

  /** Takes in the rows that hold cells, and gives up the rest. */
  reset(first = 0, end = this.height): void {
    this.first = Math.max(0, first - SPARE_ROWS);
    this.end = Math.min(this.height, end + SPARE_ROWS);
  }

  /** Takes in the rows that cells could reach in some steps. */
  widen(steps: number, holdCells: (first: number, count: number) => boolean): void {
    const count = Math.min(steps + SPARE_ROWS, this.end - this.first);
    if (this.first > 0 && holdCells(this.first, count)) this.first = Math.max(0, this.first - steps);
    if (this.end < this.height && holdCells(this.end - count, count))
      this.end = Math.min(this.height, this.end + steps);
  }
}

// Steps a band of rows several generations while it is in cache. A band begins `depth` rows taller at each
// end and loses one row a generation, so it needs nothing from other bands, and threads need not talk.
import { modulo } from "../../pattern/grid.js";
import { BAND_DIGESTS, type GridKernel, type GridLayout } from "./layout.js";

export const MAX_DEPTH = 16;

/** What stays the same for a grid's whole run. Plain data, since it is sent to threads. */
export interface BandSetup extends GridLayout {
  /** What lies above the first row and below the last. */
  readonly beyond: "nothing" | "opposite" | "nearest";
  readonly emptyRow: number;
  /** Each thread has two scratch boards of `scratchBytes`, from this address on. */
  readonly scratch: number;
  readonly scratchBytes: number;
}

/** A round's first argument says what is to be done to the bands. */
export const STEP = 0;
export const DIGEST = 1;

export type DigestRound = [job: typeof DIGEST, board: number, bandRows: number, weights: number];
export type BandRound = [
  job: typeof STEP,
  source: number,
  target: number,
  age: number,
  depth: number,
  bandRows: number,
  firstRow: number,
  endRow: number,
];

export function stepBand(kernel: GridKernel, setup: BandSetup, round: ArrayLike<number>, band: number, thread: number) {
  const { height, stride } = setup;
  const [, source, target, age, depth, bandRows, firstRow, endRow] = Array.from(round) as BandRound;
  const top = firstRow + band * bandRows;
  const bottom = Math.min(endRow, top + bandRows);
  const wraps = setup.beyond === "opposite";

  // `from` and `to` are where row 0 would be, though a scratch board holds only the rows near the band.
  for (let done = 0, from = source; done < depth; done++) {
    const margin = depth - 1 - done;
    const first = wraps ? top - margin : Math.max(0, top - margin);
    const end = wraps ? bottom + margin : Math.min(height, bottom + margin);
    const scratch = setup.scratch + (2 * thread + (done & 1)) * setup.scratchBytes;
    const to = margin === 0 ? target : scratch + (depth - top) * stride;

    for (let row = first; row < end; ) {
      const sourceRow = done === 0 ? modulo(row, height) : row;
      const count = done === 0 ? Math.min(end - row, height - sourceRow) : end - row;
      kernel.step(age + done, from + sourceRow * stride, to + row * stride, count, sourceRow, thread);
      row += count;
    }
    if (margin > 0 && !wraps) fillHaloRows(kernel, setup, to, first === 0, end === height);
    from = to;
  }
}

export function digestBand(kernel: GridKernel, { height, stride }: BandSetup, round: ArrayLike<number>, band: number) {
  const [, board, bandRows, weights] = Array.from(round) as DigestRound;
  const top = band * bandRows;
  kernel.digestInto(board + top * stride, Math.min(bandRows, height - top), weights, BAND_DIGESTS + 8 * band);
}

export function fillHaloRows(kernel: GridKernel, setup: BandSetup, board: number, above = true, below = true): void {
  const { beyond, emptyRow, stride } = setup;
  const lastRow = board + (setup.height - 1) * stride;
  const wraps = beyond === "opposite";
  if (above) kernel.copyRow(beyond === "nothing" ? emptyRow : wraps ? lastRow : board, board - stride);
  if (below) kernel.copyRow(beyond === "nothing" ? emptyRow : wraps ? board : lastRow, lastRow + stride);
}

/** `activeCells` writes this many generations ahead into the spare board. */
const SPARE_ROWS = 2;

/**
 * The rows that need stepping. Between dead edges, the empty rows at the top and bottom do not, until cells come near.
 * Invariant: both boards are empty outside these rows, and the current one also in their first and last SPARE_ROWS.
 */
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

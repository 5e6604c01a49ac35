import { lowBits } from "../../base/arithmetic.js";
import { MAX_REACH, TileBuilder, tooWide } from "../../cells/tiles/builder.js";
import { TILE_SIDE, type TileCells } from "../../cells/tiles/tile-cells.js";
import { LongRuns } from "./long-runs.js";

/** How many cells a RowCursor holds before it passes them on. */
export const WINDOW = 8192;
const LONG_RUN = 1024;

/**
 * Takes cells in reading order from (0, 0). They wait in a window on the current row, and go into tiles a
 * word at a time. The window jumps over long runs, so a sparse row costs little.
 */
export class RowCursor {
  /**
   * The window, for each bit plane met so far: bit i is the cell i along from `left`, and bits from `used`
   * on are 0. A hot loop may write here itself, and has two spare words past WINDOW to spill into.
   */
  readonly bitPlanes = [newWindow()];
  used = 0;
  y = 0;

  private readonly builder = new TileBuilder();
  /** A multiple of 32. */
  private left = 0;
  private readonly longRuns: LongRuns;

  constructor(maxMemory?: number) {
    this.longRuns = new LongRuns(maxMemory);
  }

  get x(): number {
    return this.left + this.used;
  }

  run(length: number, state: number): void {
    if (length > TILE_SIDE) {
      const { x } = this;
      if (state !== 0 && Math.max(x + length, this.y) > MAX_REACH) throw tooWide();
      if (state !== 0 && length >= LONG_RUN) this.longRuns.add(x, this.y, length, state);
      else if (state !== 0) this.builder.fill(x, this.y, length, state);
      this.moveTo(x + length);
      return;
    }
    this.makeRoom();
    const { bitPlanes, used } = this;
    const bits = lowBits(length);
    for (let bitPlane = 0; state >> bitPlane !== 0; bitPlane++) {
      if (bitPlane === bitPlanes.length) bitPlanes.push(newWindow());
      if (((state >> bitPlane) & 1) === 0) continue;
      bitPlanes[bitPlane][used >> 5] |= bits << (used & 31);
      bitPlanes[bitPlane][(used >> 5) + 1] |= (bits >>> 1) >>> (31 - (used & 31));
    }
    this.used = (used + length) | 0;
  }

  /** Afterwards `used` is under WINDOW. */
  makeRoom(): void {
    if (this.used >= WINDOW) this.moveTo(this.x);
  }

  nextRow(rows = 1): void {
    this.moveTo(0);
    this.y += rows;
  }

  build(): TileCells {
    this.moveTo(0);
    this.longRuns.fillInto(this.builder);
    const cells = this.builder.build();
    cells.store.bounds = this.builder.filledBounds;
    return cells;
  }

  private moveTo(x: number): void {
    const wordCount = (this.used + 31) >> 5;
    for (let bitPlane = 0; bitPlane < this.bitPlanes.length && wordCount > 0; bitPlane++) {
      this.builder.fillWords(this.left, this.y, bitPlane, this.bitPlanes[bitPlane], wordCount);
      this.bitPlanes[bitPlane].fill(0, 0, wordCount);
    }
    this.used = x & 31;
    this.left = x - this.used;
  }
}

function newWindow(): Int32Array {
  return new Int32Array(WINDOW / TILE_SIDE + 2);
}

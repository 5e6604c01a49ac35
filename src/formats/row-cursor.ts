import { TileBuilder } from "../pattern/tile-builder.js";
import { TILE_SIDE, type TileCells } from "../pattern/tile-cells.js";

/** How many cells a RowCursor holds before it must be flushed. */
export const WINDOW = 8192;
const LONGEST_BUFFERED_RUN = 64;

/**
 * Takes cells in reading order from (0, 0). They wait in a window on the current row, a byte to a cell,
 * and go into tiles a word at a time. Long runs bypass the window, so a sparse row costs little.
 */
export class RowCursor {
  /** The window. A hot loop may write cells here itself and move `used`; bytes past `used` count for nothing. */
  readonly states = new Uint8Array(WINDOW + 2 * LONGEST_BUFFERED_RUN);
  readonly view = new DataView(this.states.buffer);
  used = 0;
  y = 0;

  private readonly quads = new Int32Array(this.states.buffer);
  private readonly builder = new TileBuilder();
  /** The x of `states[0]`, a multiple of 32. */
  private left = 0;

  run(length: number, state: number): void {
    if (length > LONGEST_BUFFERED_RUN) {
      const x = this.left + this.used;
      if (state !== 0) this.builder.fill(x, this.y, length, state);
      this.moveTo(x + length);
      return;
    }
    this.makeRoom();
    for (let index = 0; index < length; index++) this.states[this.used++] = state;
  }

  /** Afterwards `used` is under WINDOW. */
  makeRoom(): void {
    if (this.used >= WINDOW) this.moveTo(this.left + this.used);
  }

  nextRow(rows = 1): void {
    this.moveTo(0);
    this.y += rows;
  }

  build(): TileCells {
    this.moveTo(0);
    return this.builder.build();
  }

  private moveTo(x: number): void {
    if (this.used > 0) {
      const wordCount = Math.ceil(this.used / TILE_SIDE);
      this.states.fill(0, this.used, wordCount * TILE_SIDE);
      this.builder.fillWords(this.left, this.y, this.quads, wordCount);
    }
    this.used = x & 31;
    this.left = x - this.used;
    for (let quad = 0; quad < TILE_SIDE / 4; quad++) this.quads[quad] = 0;
  }
}

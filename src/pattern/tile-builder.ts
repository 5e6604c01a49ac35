import { lowBits } from "../base/bits.js";
import { LifeError } from "../base/error.js";
import type { Cells } from "./cells.js";
import { TILE_SIDE, TileCells, tileOf } from "./tile-cells.js";
import { TileMap } from "./tile-map.js";

/** As many as cover 65536×65536 cells. */
export const MAX_TILES = 2 ** 22;
/** How far from their origin tiles reach, so that a tile's column and row fit 32 bits with room to spare. */
export const MAX_REACH = 2 ** 34;

/** Gathers cells, in any order, into TileCells. Coordinates are measured from the origin given to `build`. */
export class TileBuilder {
  private readonly offsets = new TileMap();
  private planes: Int32Array[];
  private tileCount = 0;
  /** The column and row of each tile, in the order they were made. */
  private readonly places: number[] = [];
  private lastUsed = 0;

  /** Knowing how many tiles will come saves growing the planes by steps. */
  constructor(expectedTiles = 1) {
    this.planes = [new Int32Array(Math.min(Math.max(expectedTiles, 1), MAX_TILES) * TILE_SIDE)];
  }

  /** Sets `length` cells from (x, y) rightwards. They must be empty so far, or in that state already. */
  fill(x: number, y: number, length: number, state: number): void {
    if (length > MAX_TILES * TILE_SIDE) throw tooManyTiles();
    checkReach(x, y, length);
    for (let start = x, end = x + length; start < end; ) {
      const bit = start & 31;
      const taken = Math.min(TILE_SIDE - bit, end - start);
      const at = this.tile(tileOf(start), tileOf(y)) + (y & 31);
      for (let plane = 0; state >> plane !== 0; plane++) {
        if ((state >> plane) & 1) this.plane(plane)[at] |= lowBits(taken) << bit;
      }
      start += taken;
    }
  }

  /**
   * Sets the cells of `wordCount` whole words, rightwards from (x, y), where x is a multiple of 32.
   * `quads` views an array of states, a byte to a cell, four cells at a time.
   */
  fillWords(x: number, y: number, quads: Int32Array, wordCount: number): void {
    checkReach(x, y, 0);
    const [column, row, line] = [tileOf(x), tileOf(y), y & 31];
    for (let word = 0; word < wordCount; word++) {
      let stateBits = stateBitsOf(quads, word * 8);
      if (stateBits === 0) continue;
      const at = this.tile(column + word, row) + line;
      for (let plane = 0; stateBits !== 0; plane++, stateBits >>= 1) {
        if (stateBits & 1) this.plane(plane)[at] |= gatherBits(quads, word * 8, plane);
      }
    }
  }

  /** The offset in each plane of a tile's 32 words. The tile is made if it is new. */
  tile(column: number, row: number): number {
    // Cells that come row by row revisit tiles in the order they were made, which saves the look-up.
    const { places } = this;
    const next = this.lastUsed + 1;
    const isNext = next < this.tileCount && places[2 * next] === column && places[2 * next + 1] === row;
    const offset = isNext ? next * TILE_SIDE : (this.offsets.get(column, row) ?? this.addTile(column, row));
    this.lastUsed = offset >> 5;
    return offset;
  }

  /** A plane's words, for writing many cells at once. Making a tile may replace the array. */
  plane(index: number): Int32Array {
    while (this.planes.length <= index) this.planes.push(new Int32Array(this.planes[0].length));
    return this.planes[index];
  }

  /** Hands the tiles over; the builder must not be used again. */
  build(originX = 0n, originY = 0n): TileCells {
    return new TileCells({ offsets: this.offsets, tileCount: this.tileCount, planes: this.planes }, originX, originY);
  }

  private addTile(column: number, row: number): number {
    if (this.tileCount === MAX_TILES) throw tooManyTiles();
    const offset = this.tileCount++ * TILE_SIDE;
    if (offset === this.planes[0].length) {
      this.planes = this.planes.map((words) => {
        const grown = new Int32Array(words.length * 2);
        grown.set(words);
        return grown;
      });
    }
    this.offsets.set(column, row, offset);
    this.places.push(column, row);
    return offset;
  }
}

function checkReach(x: number, y: number, length: number): void {
  if (Math.max(-x, x + length, Math.abs(y)) > MAX_REACH) {
    throw new LifeError("limit", "the pattern reaches past the limit of 2^34 cells from its origin");
  }
}

/** The bits that are set in any of the 32 states from `quads[at]` on. */
function stateBitsOf(quads: Int32Array, at: number): number {
  const firstHalf = quads[at] | quads[at + 1] | quads[at + 2] | quads[at + 3];
  const all = firstHalf | quads[at + 4] | quads[at + 5] | quads[at + 6] | quads[at + 7];
  return (all | (all >> 8) | (all >> 16) | (all >> 24)) & 0xff;
}

/** One bit of each of the 32 states from `quads[at]` on. */
function gatherBits(quads: Int32Array, at: number, plane: number): number {
  const low = gatherEight(quads, at, plane) | (gatherEight(quads, at + 2, plane) << 8);
  return low | (gatherEight(quads, at + 4, plane) << 16) | (gatherEight(quads, at + 6, plane) << 24);
}

/**
 * Byte k of `spread` has cell k in bit 0 and cell k + 4 in bit 4. The product slides byte k up by
 * 24 - 7k bits, which lines up all eight cells in the top byte.
 */
function gatherEight(quads: Int32Array, at: number, plane: number): number {
  const spread = ((quads[at] >> plane) & 0x01010101) | (((quads[at + 1] >> plane) & 0x01010101) << 4);
  return Math.imul(spread, 0x01020408) >>> 24;
}

export const NO_CELLS: Cells = new TileBuilder().build();

export function tooManyTiles(): LifeError {
  return new LifeError("limit", "the pattern is too large: it covers more than the limit of 65536x65536 cells");
}

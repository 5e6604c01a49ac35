import { lowBits } from "../../base/bits.js";
import { LifeError } from "../../base/error.js";
import type { Cells } from "../cells.js";
import { TILE_SIDE, TileCells, tileOf } from "./tile-cells.js";
import { TileMap } from "./tile-map.js";

/** As many as cover 65536×65536 cells. */
export const MAX_TILES = 2 ** 22;
/** How far from their origin tiles reach, so that a tile's column and row fit 32 bits with room to spare. */
export const MAX_REACH = 2 ** 34;

/** Gathers cells, in any order, into TileCells. Coordinates are measured from the origin given to `build`. */
export class TileBuilder {
  private readonly offsets = new TileMap();
  private readonly bitPlanes: Int32Array[];
  private tileCount = 0;
  /** The column and row of each tile, in the order they were made. */
  private readonly places: number[] = [];
  private lastUsed = 0;

  /** Knowing how many tiles will come saves growing the planes by steps. */
  constructor(expectedTiles = 1) {
    this.bitPlanes = [new Int32Array(Math.min(Math.max(expectedTiles, 1), MAX_TILES) * TILE_SIDE)];
  }

  /** Sets `length` cells from (x, y) rightwards. They must be empty so far, or in that state already. */
  fill(x: number, y: number, length: number, state: number): void {
    if (length > MAX_TILES * TILE_SIDE) throw tooManyTiles();
    checkReach(x, y, length);
    for (let start = x, end = x + length; start < end; ) {
      const bit = start & 31;
      const taken = Math.min(TILE_SIDE - bit, end - start);
      const at = this.tile(tileOf(start), tileOf(y)) + (y & 31);
      for (let bitPlane = 0; state >> bitPlane !== 0; bitPlane++) {
        if ((state >> bitPlane) & 1) this.bitPlane(bitPlane)[at] |= lowBits(taken) << bit;
      }
      start += taken;
    }
  }

  /** Sets the bits of `wordCount` words in one plane, rightwards from (x, y), where x is a multiple of 32. */
  fillWords(x: number, y: number, bitPlane: number, words: Int32Array, wordCount: number): void {
    const column = tileOf(x);
    const row = tileOf(y);
    const line = y & 31;
    checkReach(x, y, 0);
    this.bitPlane(bitPlane);
    for (let index = 0; index < wordCount; index++) {
      if (words[index] === 0) continue;
      const at = this.tile(column + index, row) + line;
      this.bitPlanes[bitPlane][at] |= words[index];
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
  bitPlane(index: number): Int32Array {
    while (this.bitPlanes.length <= index) this.bitPlanes.push(new Int32Array(this.bitPlanes[0].length));
    return this.bitPlanes[index];
  }

  /** Hands the tiles over; the builder must not be used again. */
  build(originX = 0n, originY = 0n): TileCells {
    return new TileCells(
      { offsets: this.offsets, tileCount: this.tileCount, bitPlanes: this.bitPlanes },
      originX,
      originY,
    );
  }

  private addTile(column: number, row: number): number {
    if (this.tileCount === MAX_TILES) throw tooManyTiles();
    const offset = this.tileCount++ * TILE_SIDE;
    if (offset === this.bitPlanes[0].length) {
      this.bitPlanes.forEach((words, bitPlane) => {
        this.bitPlanes[bitPlane] = new Int32Array(words.length * 2);
        this.bitPlanes[bitPlane].set(words);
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

export const NO_CELLS: Cells = new TileBuilder().build();

export function tooManyTiles(): LifeError {
  return new LifeError("limit", "the pattern is too large: it covers more than the limit of 65536x65536 cells");
}

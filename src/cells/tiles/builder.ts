import { highestBit, lowBits, lowestBit } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { type Box, box, EMPTY_BOX } from "../box.js";
import type { Cells } from "../cells.js";
import { TILE_SIDE, tileOf } from "./store.js";
import { TileCells } from "./tile-cells.js";
import { TileMap } from "./tile-map.js";

/** As many as cover 65536×65536 cells. */
export const MAX_TILES = 2 ** 22;
/** How many cells tiles may span, and reach from their origin. A tile's column and row then fit easily in 32 bits. */
export const MAX_REACH = 2 ** 34;

/** Gathers cells, in any order, into TileCells. Coordinates are measured from the origin given to `build`. */
export class TileBuilder {
  private readonly offsets = new TileMap();
  private readonly bitPlanes: Int32Array[];
  private tileCount = 0;
  /** The column and row of each tile, in the order they were made. */
  private readonly places: number[] = [];
  private lastUsed = 0;
  /** The first and last columns and rows of the cells that were given by their coordinates. */
  private readonly extent = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };

  /** Knowing how many tiles will come saves growing the bit planes by steps. */
  constructor(expectedTiles = 1) {
    this.bitPlanes = [new Int32Array(Math.min(Math.max(expectedTiles, 1), MAX_TILES) * TILE_SIDE)];
  }

  /** Sets `length` cells from (x, y) rightwards. They must be empty so far, or in that state already. */
  fill(x: number, y: number, length: number, state: number): void {
    if (length > MAX_TILES * TILE_SIDE) throw tooManyTiles();
    this.include(x, x + length - 1, y);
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

  /** Sets one cell, whatever its state so far. */
  set(x: number, y: number, state: number): void {
    const offset = this.offsets.get(tileOf(x), tileOf(y));
    if (offset !== undefined) for (const words of this.bitPlanes) words[offset + (y & 31)] &= ~(1 << (x & 31));
    if (state !== 0) this.fill(x, y, 1, state);
  }

  /** Takes a whole new tile from a block (see blocks.ts), unless it is empty. */
  addBlock(column: number, row: number, block: Int32Array): void {
    let last = block.length - 1;
    while (last >= 0 && block[last] === 0) last--;
    if (last < 0) return;
    const offset = this.addTile(column, row);
    for (let start = 0; start <= last; start += TILE_SIDE) {
      const words = this.bitPlane(start / TILE_SIDE);
      for (let y = 0; y < TILE_SIDE; y++) words[offset + y] = block[start + y];
    }
  }

  /** Sets the bits of `wordCount` words in one bit plane, rightwards from (x, y), where x is a multiple of 32. */
  fillWords(x: number, y: number, bitPlane: number, words: Int32Array, wordCount: number): void {
    const column = tileOf(x);
    const row = tileOf(y);
    const line = y & 31;
    let [first, last] = [0, wordCount - 1];
    while (first <= last && words[first] === 0) first++;
    if (first > last) return;
    while (words[last] === 0) last--;
    this.include(x + first * TILE_SIDE + lowestBit(words[first]), x + last * TILE_SIDE + highestBit(words[last]), y);
    this.bitPlane(bitPlane);
    for (let index = first; index <= last; ) {
      const at = this.tile(column + index, row) + line;
      index = this.fillAlong(this.bitPlanes[bitPlane], at, words, index, last);
      while (index < last && words[index] === 0) index++;
    }
  }

  /**
   * Sets a word in the last tile used, and those after it for as long as each tile lies beside the one made before it.
   * Gives the index of the next word. It is a function of its own so that V8 optimises it early in a large file.
   */
  private fillAlong(bits: Int32Array, start: number, words: Int32Array, first: number, last: number): number {
    const { places } = this;
    let index = first;
    let place = 2 * this.lastUsed;
    for (let at = start; ; at += TILE_SIDE, place += 2) {
      bits[at] |= words[index++];
      if (index > last || place + 2 === places.length) break;
      if (places[place + 2] !== places[place] + 1 || places[place + 3] !== places[place + 1]) break;
    }
    this.lastUsed = place >> 1;
    return index;
  }

  /** The offset in each bit plane of a tile's 32 words. The tile is made if it is new. */
  tile(column: number, row: number): number {
    // Cells that come row by row revisit tiles in the order they were made, which saves the look-up.
    const { places } = this;
    const next = this.lastUsed + 1;
    const isNext = next < this.tileCount && places[2 * next] === column && places[2 * next + 1] === row;
    const offset = isNext ? next * TILE_SIDE : (this.offsets.get(column, row) ?? this.addTile(column, row));
    this.lastUsed = offset >> 5;
    return offset;
  }

  /** A bit plane's words, for writing many cells at once. Making a tile may replace the array. */
  bitPlane(index: number): Int32Array {
    while (this.bitPlanes.length <= index) this.bitPlanes.push(new Int32Array(this.bitPlanes[0].length));
    return this.bitPlanes[index];
  }

  /** The bounds of the cells that were given to `fill` and `fillWords`. */
  get filledBounds(): Box {
    const { left, right, top, bottom } = this.extent;
    return left > right ? EMPTY_BOX : box(left, top, right - left + 1, bottom - top + 1);
  }

  /** Hands the tiles over; the builder must not be used again. */
  build(originX = 0n, originY = 0n): TileCells {
    return new TileCells(
      { offsets: this.offsets, tileCount: this.tileCount, bitPlanes: this.bitPlanes },
      originX,
      originY,
    );
  }

  /** Checks that cells from `left` to `right` in a row keep the pattern within its limits. */
  private include(left: number, right: number, y: number): void {
    const { extent } = this;
    extent.left = Math.min(extent.left, left);
    extent.right = Math.max(extent.right, right);
    extent.top = Math.min(extent.top, y);
    extent.bottom = Math.max(extent.bottom, y);
    if (extent.right - extent.left >= MAX_REACH || extent.bottom - extent.top >= MAX_REACH) throw tooWide();
    if (Math.max(-left, right + 1, Math.abs(y)) > MAX_REACH) {
      throw new LifeError("limit", "the pattern reaches past the limit of 2^34 cells from its origin");
    }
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

export const NO_CELLS: Cells = new TileBuilder().build();

/** The same cells, in tiles whose corners are at (x, y) and whole tiles away from it. */
export function realigned(cells: TileCells, x: bigint, y: bigint): TileCells {
  const [dx, dy] = [cells.originX - x, cells.originY - y].map((distance) => Number(distance & BigInt(TILE_SIDE - 1)));
  if (dx === 0 && dy === 0) return cells;
  const builder = new TileBuilder(cells.store.tileCount);
  const block = cells.newBlock();
  const done = new TileMap<true>();
  cells.store.offsets.forEach((left, top) => {
    for (let row = top; row <= top + tileOf(dy + TILE_SIDE - 1); row++) {
      for (let column = left; column <= left + tileOf(dx + TILE_SIDE - 1); column++) {
        if (done.get(column, row)) continue;
        done.set(column, row, true);
        cells.readSquare(column * TILE_SIDE - dx, row * TILE_SIDE - dy, block);
        builder.addBlock(column, row, block);
      }
    }
  });
  return builder.build(cells.originX - BigInt(dx), cells.originY - BigInt(dy));
}

export function tooManyTiles(): LifeError {
  return new LifeError("limit", "the pattern is too large: it covers more than the limit of 65536x65536 cells");
}

export function tooWide(): LifeError {
  return new LifeError("limit", "the pattern is too large: it spans more than the limit of 2^34 cells");
}

// How a soup's board lies in memory.
//
// It is a fixed square of tiles, far larger than nearly any soup grows, so a tile's neighbours are at constant
// distances and nothing is ever allocated. Only the pages that a soup reaches take real memory.
//
// A tile is as in engine/tiles/layout.ts: 32×16 cells, with buffer 0 for even generations and buffer 1 for odd.
// Buffer 1 covers the cells one to the right and one down, so a step from buffer 0 reads only the tiles to the
// east, south and south-east, and a step from buffer 1 only the opposite three.
//
// Invariants:
// - A tile that is not awake for a buffer would be stepped from it to just what its other buffer holds already.
//   So tiles that are empty, still or of period 2 cost nothing.
// - A tile that is not in use is empty in both buffers.

export { TILE_HEIGHT, TILE_WIDTH } from "../tiles/layout.js";

export const BUFFER_BYTES = 64;
export const TILE_BYTES = 2 * BUFFER_BYTES;

/** Tiles are numbered row by row. An odd width keeps a column's tiles from competing for one line of the cache. */
export const COLUMNS = 259;
export const ROWS = 512;
const TILE_COUNT = COLUMNS * ROWS;

/** What to add to a tile's number for itself and the neighbours that a step from buffer 0 reads; negate for buffer 1. */
export const NEIGHBOURS = [0, 1, COLUMNS, COLUMNS + 1] as const;

/** A set of tiles: a list of their numbers as i32, and a byte for each tile that is 1 if it is in the list. */
export interface TileSet {
  /** The address of an i32: four times the length of the list. */
  readonly end: number;
  readonly list: number;
  readonly flags: number;
}

/** The address of an i32. */
export const GENERATION = 0;

/**
 * A set takes a byte of flags and an i32 of list for each tile. The kernel always writes a tile after the end of a list,
 * and only then decides whether to keep it, so there is some room to spare after a full one.
 */
const SET_BYTES = 5 * TILE_COUNT + 320;
const setAt = (index: number): TileSet => {
  const flags = 64 + index * SET_BYTES;
  return { end: 4 + 4 * index, flags, list: flags + TILE_COUNT };
};

/** For each buffer, the tiles to be stepped from it. */
export const AWAKE = [setAt(0), setAt(1)] as const;
export const IN_USE = setAt(2);
export const FIRST_TILE = 64 + 3 * SET_BYTES;
export const MEMORY_BYTES = FIRST_TILE + TILE_COUNT * TILE_BYTES;

/** The functions that kernel.ts generates. */
export interface SoupKernel {
  /**
   * Steps up to a generation, but stops after any step that brings a tile into use. Gives the number of
   * tiles that it stepped. It does not know where the square ends.
   */
  run(generation: number): number;
  /** Call it after changing either buffer of a tile. It wakes every tile that the change could affect. */
  wake(tile: number): void;
  use(tile: number): void;
  population(): number;
  /** All the rows of the buffer at an address, joined by `or`. */
  columns(address: number): number;
  /** Empties the board, and goes back to generation 0. */
  clear(): void;
}

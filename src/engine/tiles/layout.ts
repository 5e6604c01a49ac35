// How the tile engine's cells lie in memory.
//
// Space is cut into tiles of 32×16 cells, which exist only near cells that are not empty. A tile holds two
// generations: buffer 0 for even ones and buffer 1 for odd. In a buffer each bit plane is four vectors, and
// row y is lane floor(y / 4) of vector y mod 4, so most rows' neighbours are the vectors beside them.
//
// Buffer 1 is staggered: it covers the cells one to the right and one down from buffer 0's. So a step from
// buffer 0 reads only the tiles to the east, south and south-east, and a step back only the opposite three.
// Changes spread the same ways. A missing tile is tile 0, which is always empty, so reads need no check.
//
// Invariant: a tile that is not marked awake for a buffer would be stepped to just what its other buffer
// holds already. So tiles that are empty, still or of period 2 cost nothing.
//
// On a grid with edges, a tile that reaches the outermost cells is stepped through a mask of those that evolve.
// A step empties the rest, unless the edges are joined: then it leaves them alone, for they are the halo, which
// holds copies of the cells across the join (see halo.ts). The halo is hidden from whatever reads the cells.

import { MAX_HEAP_BYTES } from "../compile/wasm/heap.js";

export const TILE_WIDTH = 32;
export const TILE_HEIGHT = 16;
export const BIT_PLANE_BYTES = 64;
/** A power of two, and about as many as a heap can hold. The fixed addresses below depend on it. */
export const MAX_TILE_COUNT = 2 ** Math.floor(Math.log2(MAX_HEAP_BYTES / 256));

/** Marks are a byte for each tile, and are scanned this many at a time. */
export const MARKS_PER_SCAN = 64;
export const MARK = 0xff;
/** The bits of a stale mark: the tile's buffer has been written since it was counted, or since it was digested. */
export const STALE_BIT = { counts: 7, digest: 6 } as const;

// Fixed addresses. Only the pages that are used take real memory.
/** These are i32 values. Those that threads add to have cache lines of their own. */
export const HEADER = {
  /** How many tiles the last step stepped. */
  stepped: 0,
  /** The lengths of the lists at WANTED and CHANGED_AT_EDGE. */
  wanted: 64,
  changedAtEdge: 128,
  /** One more than the highest tile that has been used. */
  end: 192,
  /** How many records there is memory for. A tile that cannot be made is 0, and sets `hasOverflowed`. */
  capacity: 196,
  hasOverflowed: 200,
  inUse: 204,
  firstFree: 208,
  /** There are 2^bucketBits buckets, and no fewer than tiles. */
  bucketBits: 212,
  /** -1 if the edges are joined, else 0. */
  hasHalo: 216,
} as const;
/** The cells that evolve, in buffer 0's coordinates, as signed i64 values: left, past right, top, past bottom. */
export const EVOLVING_AREA = 256;
/** For each buffer and prime, an i64: the sum of the tiles' own digests. */
export const digestTotal = (buffer: number, prime: number) => 320 + 16 * buffer + 8 * prime;
/** Room for one buffer of a tile, with its halo taken out. */
export const VISIBLE_COPY = 512;
/** For each buffer and tally, an i64: the sum of the tiles' own counts. */
export const countTotal = (buffer: number, tally: number) => 1024 + 16 * tally + 8 * buffer;
export const HEADER_BYTES = countTotal(0, 256);

/** The marks for tiles to be stepped from a buffer. The gaps keep a tile's four marks in different cache sets. */
export const awakeMarks = (buffer: number) => 8192 + buffer * (MAX_TILE_COUNT + 1024);
export const staleMarks = (buffer: number) => awakeMarks(2 + buffer);
/** Tiles that would wake a missing neighbour: an i32 each, of tile × 8 plus a bit for each link. */
export const WANTED = awakeMarks(4);
/** The tiles in which the last step changed a cell that the halo copies, an i32 each. */
export const CHANGED_AT_EDGE = WANTED + 4 * MAX_TILE_COUNT;
/** A hash table of tiles by their place: an i32 for the first tile of each chain. */
export const BUCKETS = CHANGED_AT_EDGE + 4 * MAX_TILE_COUNT;
/** Each tile's SUMMARY. They are kept apart from the records, since stepping never needs them. */
export const SUMMARIES = BUCKETS + 4 * MAX_TILE_COUNT;
export const FIRST_TILE = SUMMARIES + 24 * MAX_TILE_COUNT;

/** The neighbours that a step from buffer 0 reads and wakes; negate them for buffer 1. */
export const LINKS = [
  [1, 0],
  [0, 1],
  [1, 1],
] as const;

/** Byte offsets in a tile's record, which is these fields and then the two buffers. They are i32 unless noted. */
export const TILE = {
  column: 0,
  row: 4,
  link: (buffer: number, link: number) => 8 + 12 * buffer + 4 * link,
  /** These two are bytes. */
  isInUse: 32,
  isAtEdge: 33,
  /** The next tile in its chain, or in the free list. */
  next: 36,
  /** The digest's weight for the tile's corner, or 0 until it is needed. */
  weight: (prime: number) => 40 + 4 * prime,
  cells: (bitPlanes: number, buffer: number, bitPlane = 0) => 64 + (buffer * bitPlanes + bitPlane) * BIT_PLANE_BYTES,
  bytes: (bitPlanes: number) => 64 + 2 * bitPlanes * BIT_PLANE_BYTES,
} as const;

/** Byte offsets of what a tile last added to the totals, as i32 values. */
export const SUMMARY = {
  digest: (buffer: number, prime: number) => 8 * buffer + 4 * prime,
  count: (buffer: number, tally: number) => 16 + 8 * tally + 4 * buffer,
  bytes: (tallies: number) => 16 + 8 * tallies,
} as const;

/** The index of a row's word among the 16 of one bit plane. */
export function wordOfRow(y: number): number {
  return ((y & 3) << 2) | (y >> 2);
}

/** The functions that kernel/ generates. Ranges of tiles start at a multiple of MARKS_PER_SCAN. */
export interface TileKernel {
  /** The tile at a place; 0 if there is none. */
  find(column: number, row: number): number;
  /** The same, but it makes a tile that is missing. */
  tileAt(column: number, row: number): number;
  /** Wakes whatever an edit to a tile's buffer can affect. */
  touch(tile: number, buffer: number): void;
  makeWanted(buffer: number): void;
  /** Frees the tiles that are asleep and empty. */
  sweep(): void;
  /** Steps the awake tiles of a range from a buffer into the other. */
  stepTiles(buffer: number, first: number, end: number): void;
  /**
   * Takes at least one step, and gives their number. It stops after `mostSteps`, or once it has stepped `mostTiles`
   * in all, or when nothing is awake, or when the halo or more memory is needed.
   */
  run(buffer: number, mostSteps: number, mostTiles: number): number;
  /** The address of a tile's buffer, or of VISIBLE_COPY if it holds some of the halo. */
  visibleCells(tile: number, buffer: number): number;
  /** Brings a buffer's count totals up to date. */
  recount(buffer: number): void;
  /** With the buffer's cell (0, 0) at the origin. */
  digest(buffer: number): bigint;
}

// How the infinite plane lies in memory.
//
// The plane is cut into tiles of 32×16 cells, which exist only near cells that are not empty. A tile holds
// two generations: buffer 0 for even ones and buffer 1 for odd. In a buffer each plane is four vectors,
// and row y is lane floor(y / 4) of vector y mod 4, so most rows' neighbours are the vectors beside them.
//
// Buffer 1 is staggered: it covers the cells one to the right and one down from buffer 0's. So a step from
// buffer 0 reads only the tiles to the east, south and south-east, and a step back only the opposite three.
// Changes spread the same ways. A missing tile is tile 0, which is always empty, so reads need no check.
//
// Invariant: a tile that is not marked awake for a buffer would be stepped to just what its other buffer
// holds already. So tiles that are empty, still or of period 2 cost nothing.

export const TILE_WIDTH = 32;
export const TILE_HEIGHT = 16;
export const PLANE_BYTES = 64;
export const MAX_PLANE_TILES = 2 ** 24;

/** Marks are a byte for each tile, 0 or MARK, and are scanned this many at a time. */
export const MARKS_PER_SCAN = 64;
export const MARK = 0xff;

// Fixed addresses. Only the pages that are used take real memory.
/** These are i32 values. The two that threads add to have cache lines of their own. */
export const HEADER = {
  /** Each step adds its number of tiles. */
  stepped: 0,
  /** The length of the list at WANTED. */
  wanted: 64,
  /** One more than the highest tile that has been used. */
  end: 192,
  /** How many records there is memory for. A tile that cannot be made is 0, and sets `hasOverflowed`. */
  capacity: 196,
  hasOverflowed: 200,
  inUse: 204,
  firstFree: 208,
  /** There are 2^bucketBits buckets, and no fewer than tiles. */
  bucketBits: 212,
} as const;
export const HEADER_BYTES = 256;
/** For each buffer, an i64 for each tally: the sum of the tiles' own counts. */
export const totalAddress = (buffer: number, tally: number) => 128 + 16 * buffer + 8 * tally;
/** The marks for tiles to be stepped from a buffer. */
export const awakeMarks = (buffer: number) => 4096 + buffer * (MAX_PLANE_TILES + 4096);
/** The marks for tiles whose buffer has been written since it was counted. */
export const uncountedMarks = (buffer: number) => awakeMarks(2 + buffer);
/** Tiles that would wake a missing neighbour: an i32 each, of tile × 8 plus a bit for each link. */
export const WANTED = awakeMarks(4);
/** A hash table of tiles by their place: an i32 for the first tile of each chain. */
export const BUCKETS = WANTED + 4 * MAX_PLANE_TILES;
export const FIRST_TILE = BUCKETS + 4 * MAX_PLANE_TILES;

/** The neighbours that a step from buffer 0 reads and wakes; negate them for buffer 1. */
export const LINKS = [
  [1, 0],
  [0, 1],
  [1, 1],
] as const;

/** Byte offsets in a tile's record, which is i32 fields and then the two buffers. */
export const TILE = {
  column: 0,
  row: 4,
  link: (buffer: number, link: number) => 8 + 12 * buffer + 4 * link,
  count: (buffer: number, tally: number) => 32 + 8 * buffer + 4 * tally,
  isInUse: 48,
  /** The next tile in its chain, or in the free list. */
  next: 52,
  cells: (bitPlanes: number, buffer: number, bitPlane = 0) => 64 + (buffer * bitPlanes + bitPlane) * PLANE_BYTES,
  bytes: (bitPlanes: number) => 64 + 2 * bitPlanes * PLANE_BYTES,
} as const;

/** The index of a row's word among the 16 of one plane. */
export function wordOfRow(y: number): number {
  return ((y & 3) << 2) | (y >> 2);
}

/** The functions that plane-kernel.ts generates. Ranges of tiles start at a multiple of MARKS_PER_SCAN. */
export interface TileKernel {
  tileAt(column: number, row: number): number;
  touch(tile: number, buffer: number): void;
  makeWanted(buffer: number): void;
  /** Frees the tiles that are asleep and empty. */
  sweep(): void;
  /** Steps the awake tiles of a range from a buffer into the other. */
  stepTiles(buffer: number, first: number, end: number): void;
  /** Brings a buffer's totals up to date. */
  recount(buffer: number, end: number): void;
  /** `x` and `y` are where the buffer's cell (0, 0) lies, modulo 2^32. */
  digest(buffer: number, end: number, x: number, y: number): bigint;
}

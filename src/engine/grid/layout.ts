// How a bounded grid lies in memory.
//
// A row is interleaved over n vectors of 128 bits: cell x is bit floor(x / n) of vector x mod n. So a
// cell's left and right neighbours are the same bit of the vectors on either side, and the kernel never
// shifts. Only the row's ends need it: each row has one more vector before it, which is its last vector
// moved up a bit, and one after it, which is its first moved down a bit. Filling those two, with the
// cells beyond the left and right edges, is called closing the row.
//
// Under a rule with chance a row is plain instead, since a word of draws belongs to 32 cells that lie side by side.
// Cell x is bit x + indent of the row's vectors, taken in order, and the indent puts each such 32 cells in one lane.
// Closing the row then sets just the bit before its first cell and the bit after its last.
//
// A slot is one such vector for each bit plane, side by side. A board is its rows of n + 2 slots, with a halo
// row above and below. Two boards take turns as source and target.
//
// Invariants: the current board's rows are closed and its halo rows are filled. Bits that are no
// cell hold stray values, which reach no real cell; whatever reads a board must apply the mask row.
import { type Grid, modulo } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { chanceOf } from "../engine.js";

export const VECTOR_BYTES = 16;
export const VECTOR_BITS = 128;

/** The start of memory describes the rows to the kernel, as i32 values at these addresses. */
export const SHAPE = {
  vectors: 0,
  stride: 4,
  maskRow: 8,
  /** Bit positions in a row: of the cells that lie beyond the west and east edges, and of the place for the latter. */
  westSource: 12,
  eastSource: 16,
  eastTarget: 20,
  /** 1 if those cells are copied, 0 if beyond the edges is empty. */
  sidesAreOpen: 24,
  /** 1 if rows are stepped many at a time, by code that is faster but takes milliseconds to compile. */
  usesStrips: 28,
  /** For plain rows: the bit position for the cell beyond the west edge, and the indent. */
  westTarget: 32,
  indent: 36,
} as const;

/** 32 vectors of working space for interleaving. */
export const BLOCK_ADDRESS = 64;
/**
 * A table of the digest's weight for each value of each byte of a vector; see weights.ts. A value's 16 weights lie
 * together, so that the commonest values do not compete for the same sets of the cache.
 */
export const BYTE_WEIGHTS = BLOCK_ADDRESS + 32 * VECTOR_BYTES;
/**
 * The address of eight of the digest's weights, in 16-bit lanes: those of one bit in each even (`parity` 0) or odd byte
 * of a vector. A weight is modulo one prime, and is split into a low `half` (0) and a high one, so that it fits a lane.
 */
export const laneWeights = (bit: number, parity: number, prime: number, half: number) =>
  BYTE_WEIGHTS + VECTOR_BYTES * (256 * 8 + 8 * bit + 4 * parity + 2 * prime + half);
export const HALF_WEIGHT_BITS = 13;
/** An i64 for the digest of each band, when threads share the work. */
export const BAND_DIGESTS = laneWeights(8, 0, 0, 0);
export const MOST_DIGEST_BANDS = 16;
/** See chance/layout.ts. */
export const CHANCE_HEADER = BAND_DIGESTS + MOST_DIGEST_BANDS * 8;
export const FIRST_FREE_ADDRESS = CHANCE_HEADER + 64;

/** A seam copies one cell: these i32 fields give byte offsets from a board's first row, and bits in those bytes. */
export const SEAM = { sourceByte: 0, sourceBit: 4, targetByte: 8, targetBit: 12, bytes: 16 } as const;

export interface GridLayout {
  readonly width: number;
  readonly height: number;
  readonly bitPlanes: number;
  /** n, above. */
  readonly vectors: number;
  /** The bytes from one row to the next. */
  readonly stride: number;
  /** Present if the rows are plain. It is below 32. */
  readonly indent?: number;
}

export function layoutOf(rule: Rule, { width, height }: Pick<Grid, "width" | "height">): GridLayout {
  const { bitPlanes } = rule;
  const indent = chanceOf(rule) && modulo(-Math.floor(width / 2), 32);
  const vectors = Math.ceil((width + (indent ?? 0)) / VECTOR_BITS);
  return { width, height, bitPlanes, vectors, stride: (vectors + 2) * bitPlanes * VECTOR_BYTES, indent };
}

/** Where bit plane 0 of cell x lies, in bits from the start of its row. x may be one step outside the grid. */
export function bitPosition(layout: GridLayout, x: number): number {
  const slotBits = layout.bitPlanes * VECTOR_BITS;
  if (layout.indent !== undefined) {
    const bit = VECTOR_BITS + layout.indent + x;
    return Math.floor(bit / VECTOR_BITS) * slotBits + (bit % VECTOR_BITS);
  }
  if (x < 0) return 0;
  if (x === layout.width) return bitPosition(layout, x - 1) + slotBits;
  return ((x % layout.vectors) + 1) * slotBits + Math.floor(x / layout.vectors);
}

/** The functions that kernel/ generates. `row` and `board` are the addresses of rows. */
export interface GridKernel {
  /**
   * Steps `count` rows and closes the results. `age` is the generation, counted from an even one. Only a kernel for
   * chance needs the last two arguments.
   */
  step(age: number, source: number, target: number, count: number, firstRow: number, thread: number): void;
  /** Only in a kernel for chance. Says whether some draw would change a cell that is in the mask row. */
  canChange(row: number, count: number): number;
  /** Only in a kernel for chance. The working space that it needs for each thread. */
  scratchBytes(): number;
  closeRows(row: number, count: number): void;
  copyRow(source: number, target: number): void;
  xorRows(source: number, target: number, count: number): void;
  copySeams(board: number, first: number, end: number): void;
  tally(which: number, row: number, count: number): bigint;
  /** With the first cell at (0, 0). `weights` is the row of the vectors' weights. */
  digest(row: number, count: number, weights: number): bigint;
  /** The same, stored at an address. */
  digestInto(row: number, count: number, weights: number, result: number): void;
  /** Fills each empty cell of the row `union` from the first of the rows that can. Says whether they hold any cell. */
  gather(row: number, count: number, union: number): number;
  /** Between one bit plane of a row and plain bits, where cell x is bit x. `deinterleave` adds to what is there. */
  interleave(plain: number, rowPlane: number): void;
  deinterleave(rowPlane: number, plain: number): void;
}

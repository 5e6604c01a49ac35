// The range engine's memory. In order:
//
// - The fixed part, below: constants for the kernel, and places for its results.
// - The rule, which stepper.ts writes. It is data, so that one kernel serves every rule.
// - The patch: the part of the board that is being stepped, with all the cells around it that it can see. It has
//   a lane of 1, 2 or 4 bytes for each cell, which holds first the weight of its state and then a running sum.
// - Tiles. Each is two squares of a byte a cell, row by row: one for even generations and one for odd.
//
// A list in the rule starts with its length in bytes, and its items are aligned to no more than a word.
// - Taps are a list of byte offsets in the patch from a cell's lane. A group is its added taps, then its subtracted
//   ones. The rule has the first group, then a list of the others, each led by a vector of weights for
//   even rows and one for odd.
// - Spans of counts are a list of pairs of vectors. A count is outside the span if, with the first added, it is
//   greater than the second, both taken as signed. A transition is its birth spans, then its survival spans.
import type { LaneBytes } from "./plan.js";

export const VECTOR_BYTES = 16;
export const MAX_TILE_SIDE = 512;

/** A vector of ones, and one of the rule's last state. */
export const ONES = 0;
export const LAST_STATE = 16;
/** For sums along a row: the swizzles that copy a vector's last lanes to all, and its low half's to its high half. */
export const SPREAD_LAST = 32;
export const SPREAD_MIDDLE = 48;
/** The rectangle that the kernel found, as words: left, top, right and bottom. The last two are exclusive. */
export const FOUND = 64;
/** How many of the states' weights matter, in whole vectors, and then the weights, a signed byte each. */
export const WEIGHED_STATES = 80;
export const STATE_WEIGHTS = 96;
/** A block of 32×32 cells as bit planes (see cells/blocks.ts). */
export const BLOCK = STATE_WEIGHTS + 256;
/** For each column of a tile, a byte that is not 0 if the kernel found something there. All 0 between calls. */
export const FOUND_COLUMNS = BLOCK + 8 * 32 * 4;
/** Set bytes lead up to a row of zeros. So `ZEROS - n` is a mask of a row's first n cells. */
export const ZEROS = FOUND_COLUMNS + 2 * MAX_TILE_SIDE;
export const RULE = ZEROS + 2 * MAX_TILE_SIDE;

/** Counts are made four vectors at a time, so a stepped rectangle's width is a multiple of this. */
export const cellsPerRun = (laneBytes: LaneBytes): number => (4 * VECTOR_BYTES) / laneBytes;

/** Strides and `bytes` count bytes. Other sizes count cells. Rows are worked on in whole vectors. */
export type RangeKernel = {
  /** Copies cells to the patch, as the weights of their states. It overruns each row by up to 15 cells. */
  [Name in `weigh${LaneBytes}`]: (
    cells: number,
    cellStride: number,
    patch: number,
    stride: number,
    width: number,
    height: number,
  ) => void;
} & {
  /** Running sums along rows, of every lane or of every other one. `sumAlongAndDown` also sums those downwards. */
  [Name in `sumAlong${LaneBytes}` | `sumAlongAndDown${LaneBytes}` | `sumAlternate${LaneBytes}`]: (
    patch: number,
    stride: number,
    bytes: number,
    height: number,
  ) => void;
} & {
  /** Adds to each lane the one that is `lag` bytes before it, in an earlier row. */
  [Name in `sumAcross${LaneBytes}`]: (
    patch: number,
    stride: number,
    bytes: number,
    height: number,
    lag: number,
  ) => void;
} & {
  /**
   * Steps a rectangle of the square `from` into the square `to`, and finds where that changes `to`. `patch` is the
   * lane of the rectangle's first cell. Cells from the column `columns` on are off the grid, and stay empty.
   * `stepSquare` is quicker, but only for two states, two taps of each sign, and one span each of birth and survival.
   */
  [Name in `step${LaneBytes}` | `stepSquare${LaneBytes}`]: (
    patch: number,
    stride: number,
    transition: number,
    from: number,
    to: number,
    side: number,
    columns: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ) => void;
} & {
  /** Finds the non-empty cells in a rectangle of a square, and counts them. `left` is a multiple of 16. */
  measure(square: number, side: number, left: number, top: number, right: number, bottom: number): number;
  /** Writes 32×32 cells to BLOCK. */
  pack(cells: number, side: number, bitPlanes: number): void;
};

// Work on a block of cells, which is a tile or the leaf of a tree. A block is an array of words that holds its
// bit planes one after another, lowest first. Each has `size` words, and a cell is the same bit in all of them.
import { bitCount } from "../base/arithmetic.js";
import type { Orientation } from "../base/orientation.js";

/** How many bit planes hold the states up to one. */
export function bitPlanesFor(highestState: number): number {
  return Math.max(1, 32 - Math.clz32(highestState));
}

/** The non-empty cells of one word. */
export function occupiedIn(block: Int32Array, size: number, word: number): number {
  let cells = 0;
  for (let at = word; at < block.length; at += size) cells |= block[at];
  return cells;
}

export function highestStateIn(block: Int32Array, size: number): number {
  let highest = 0;
  for (let word = 0; word < size; word++) {
    // From the top bit down, keep the cells that have each bit, if any do.
    let candidates = -1;
    let state = 0;
    for (let at = block.length - size + word; at >= 0; at -= size) {
      const withBit = candidates & block[at];
      state = 2 * state + (withBit === 0 ? 0 : 1);
      candidates = withBit || candidates;
    }
    highest = Math.max(highest, state);
  }
  return highest;
}

/** Visits each state other than 0 that occurs in a word, with the cells that are in it. */
function forEachState(
  block: Int32Array,
  size: number,
  visit: (state: number, word: number, cells: number) => void,
): void {
  const split = (word: number, at: number, state: number, cells: number): void => {
    const set = cells & block[at];
    const clear = cells & ~block[at];
    if (at === word) {
      if (set !== 0) visit(2 * state + 1, word, set);
      if (clear !== 0 && state !== 0) visit(2 * state, word, clear);
      return;
    }
    if (set !== 0) split(word, at - size, 2 * state + 1, set);
    if (clear !== 0) split(word, at - size, 2 * state, clear);
  };
  for (let word = 0; word < size; word++) split(word, block.length - size + word, 0, -1);
}

/** Adds the number of cells in each state other than 0 to `counts`. */
export function countStates(block: Int32Array, size: number, counts: Float64Array): void {
  forEachState(block, size, (state, _, cells) => {
    counts[state] += bitCount(cells);
  });
}

/** Writes the block to `result` with each state replaced by its entry in a table. */
export function mapBlock(block: Int32Array, size: number, table: Uint8Array, result: Int32Array): void {
  result.fill(0);
  forEachState(block, size, (state, word, cells) => {
    for (let bits = table[state], at = word; bits !== 0; bits >>= 1, at += size) if (bits & 1) result[at] |= cells;
  });
}

export const COMBINATIONS = ["or", "xor", "and", "minus"] as const;

/**
 * How other cells meet a base.
 * - `or`: the cells of both; where both have one, the other's state wins.
 * - `xor`: the cells that only one of them has.
 * - `and`: the base's cells where the other has one too.
 * - `minus`: the base's cells where the other has none.
 */
export type Combination = (typeof COMBINATIONS)[number];

/** Changes `base` in place. It has as many bit planes as `other`, or more, unless `other` is only a mask. */
export function combineBlocks(base: Int32Array, other: Int32Array, size: number, operation: Combination): void {
  for (let word = 0; word < size; word++) {
    const inOther = occupiedIn(other, size, word);
    const kept = operation === "and" ? inOther : ~inOther;
    const added = operation === "or" ? -1 : operation === "xor" ? ~occupiedIn(base, size, word) : 0;
    for (let at = word; at < base.length; at += size) {
      base[at] = (base[at] & kept) | (at < other.length ? other[at] & added : 0);
    }
  }
}

/** Turns a square of 16 or 32 cells a side in place. It has a word for each row, with bit 0 leftmost. */
export function orientRows(rows: Int32Array, { swapsAxes, negatesX, negatesY }: Orientation): void {
  const side = rows.length;
  if (swapsAxes) transpose(rows);
  if (negatesX) for (let y = 0; y < side; y++) rows[y] = reversed(rows[y]) >>> (32 - side);
  if (negatesY) rows.reverse();
}

/** Swaps the north-east and south-west quarters, then does so within each quarter, and so on down to single cells. */
function transpose(rows: Int32Array): void {
  for (let half = 16, westHalves = 0xffff; half > 0; half >>= 1, westHalves ^= westHalves << half) {
    for (let y = 0; y + half < rows.length; y++) {
      if (y & half) continue;
      const difference = ((rows[y] >>> half) ^ rows[y + half]) & westHalves;
      rows[y] ^= difference << half;
      rows[y + half] ^= difference;
    }
  }
}

/** Swaps neighbouring bits, then pairs, nibbles, bytes and halves. */
function reversed(word: number): number {
  let bits = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return (bits >>> 16) | (bits << 16);
}

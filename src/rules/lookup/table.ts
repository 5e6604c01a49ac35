import { bitCount } from "../../base/bits.js";
import type { Table } from "../rule.js";

// Sets of cells in the 3×3 block, as bits of a Table's index.
export const BLOCK = 0b111_111_111;
export const CENTRE = 0b000_010_000;
export const MOORE = 0b111_101_111;
export const HEXAGONAL = 0b110_101_011;
export const VON_NEUMANN = 0b010_101_010;

/** The index bit of the cell at an offset from the centre. */
export function bitAt(dx: number, dy: number): number {
  return CENTRE * 2 ** -(dy * 3 + dx);
}

export function tabulate(isAliveNext: (block: number) => unknown): Table {
  const table = new Uint8Array(BLOCK + 1);
  for (let block = 0; block <= BLOCK; block++) table[block] = isAliveNext(block) ? 1 : 0;
  return table;
}

/** The neighbours that ever make a difference. */
export function neighboursOf(table: Table): number {
  let neighbours = 0;
  for (let bit = 1; bit <= BLOCK; bit <<= 1) {
    if (table.some((next, block) => next !== table[block ^ bit])) neighbours |= bit;
  }
  return neighbours & MOORE;
}

/** Every block with the given centre and with `count` of the given neighbours alive, and no others. */
export function blocksWith(centre: 0 | 1, count: number, neighbours: number): number[] {
  const blocks = [];
  for (let alive = 0; alive <= BLOCK; alive++) {
    if ((alive & ~neighbours) === 0 && bitCount(alive) === count) blocks.push(alive | (centre * CENTRE));
  }
  return blocks;
}

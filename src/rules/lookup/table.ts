import { bitCount } from "../../base/arithmetic.js";
import { type Offset, ORIENTATIONS, type Orientation, orient } from "../../base/orientation.js";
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

/** The 3×3 block, row by row. */
export const BLOCK_OFFSETS: readonly Offset[] = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));

/** The orientations in which all the tables behave as they do unturned. */
export function symmetriesOf(tables: readonly Table[]): Orientation[] {
  return ORIENTATIONS.filter((orientation) => {
    // The image of each block, built up a cell at a time from the lowest bit.
    const images = [0];
    for (const { dx, dy } of BLOCK_OFFSETS.toReversed()) {
      const bit = bitAt(...orient(orientation, dx, dy));
      images.push(...images.map((image) => image | bit));
    }
    return tables.every((table) => images.every((image, block) => table[image] === table[block]));
  });
}

/** The centre, and the cells that ever make a difference to some table. */
export function neighbourhoodOf(tables: readonly Table[]): Offset[] {
  const neighbours = tables.reduce((all, table) => all | neighboursOf(table), 0);
  return BLOCK_OFFSETS.filter(({ dx, dy }) => (dx === 0 && dy === 0) || neighbours & bitAt(dx, dy));
}

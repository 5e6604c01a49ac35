// What a rule's tables say about which cells affect each other, and which orientations behave alike.
import { type Offset, ORIENTATIONS, type Orientation, orient } from "../../base/orientation.js";
import type { Table } from "../rule.js";
import { bitAt, neighboursOf } from "./table.js";

/** The 3×3 block, row by row. */
export const BLOCK_OFFSETS: readonly Offset[] = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));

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

export function neighbourhoodOf(tables: readonly Table[]): Offset[] {
  const neighbours = tables.reduce((all, table) => all | neighboursOf(table), 0);
  return BLOCK_OFFSETS.filter(({ dx, dy }) => (dx === 0 && dy === 0) || neighbours & bitAt(dx, dy));
}

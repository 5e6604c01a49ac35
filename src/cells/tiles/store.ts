// Cells as sparse bit planes. Space is cut into tiles of 32×32 cells, counted from an origin that
// may lie anywhere, and only tiles that have been written to are stored.
//
// The cell (x, y) from the origin is in the tile at column floor(x / 32) and row floor(y / 32). If that
// tile's offset is t, bit p of the cell's state is bit (x & 31) of bitPlanes[p][t + (y & 31)].
import type { Box } from "../box.js";
import type { TileMap } from "./tile-map.js";

export const TILE_SIDE = 32;

/** What tiles hold, wherever their origin is. The fields after `bitPlanes` are filled in when first asked for. */
export interface TileStore {
  readonly offsets: TileMap;
  readonly tileCount: number;
  /** There is always at least one. */
  readonly bitPlanes: readonly Int32Array[];
  bounds?: Box;
  population?: bigint;
  highestState?: number;
  /** Indexed by state. */
  counts?: Float64Array;
}

/** The column or row of the tile that holds a coordinate. */
export function tileOf(coordinate: number): number {
  return Math.floor(coordinate / TILE_SIDE) | 0;
}

/** The non-empty cells of the word at an offset. */
export function occupiedAt({ bitPlanes }: TileStore, at: number): number {
  let word = bitPlanes[0][at];
  for (let bitPlane = 1; bitPlane < bitPlanes.length; bitPlane++) word |= bitPlanes[bitPlane][at];
  return word;
}

/** Copies the tile at an offset into a block (see blocks.ts) with as many bit planes. */
export function readTile({ bitPlanes }: TileStore, offset: number, block: Int32Array): Int32Array {
  for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
    const words = bitPlanes[bitPlane];
    for (let y = 0; y < TILE_SIDE; y++) block[bitPlane * TILE_SIDE + y] = words[offset + y];
  }
  return block;
}

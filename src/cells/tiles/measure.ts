import { bitCount, highestBit, lowestBit } from "../../base/arithmetic.js";
import { countStates, highestStateIn } from "../blocks.js";
import { type Box, box, EMPTY_BOX } from "../box.js";
import { occupiedAt, readTile, TILE_SIDE, type TileStore } from "./store.js";

export function cellCountOf(store: TileStore): bigint {
  let total = 0;
  for (let at = 0; at < store.tileCount * TILE_SIDE; at++) total += bitCount(occupiedAt(store, at));
  return BigInt(total);
}

/** How many cells are in each state other than 0, indexed by state. */
export function stateCountsOf(store: TileStore): Float64Array {
  const counts = new Float64Array(2 ** store.bitPlanes.length);
  forEachBlock(store, (block) => countStates(block, TILE_SIDE, counts));
  return counts;
}

export function highestStateOf(store: TileStore): number {
  if (store.bitPlanes.length === 1) return store.bitPlanes[0].some((word) => word !== 0) ? 1 : 0;
  let highest = 0;
  forEachBlock(store, (block) => {
    highest = Math.max(highest, highestStateIn(block, TILE_SIDE));
  });
  return highest;
}

function forEachBlock(store: TileStore, visit: (block: Int32Array) => void): void {
  const block = new Int32Array(store.bitPlanes.length * TILE_SIDE);
  for (let tile = 0; tile < store.tileCount; tile++) visit(readTile(store, tile * TILE_SIDE, block));
}

/** Counted from the origin. It starts with the outermost tiles, so that most of the others need no look. */
export function boundsOf(store: TileStore): Box {
  const { offsets } = store;
  let [firstColumn, firstRow, lastColumn, lastRow] = [Infinity, Infinity, -Infinity, -Infinity];
  offsets.forEach((column, row) => {
    firstColumn = Math.min(firstColumn, column);
    lastColumn = Math.max(lastColumn, column);
    firstRow = Math.min(firstRow, row);
    lastRow = Math.max(lastRow, row);
  });

  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x: number, y: number, offset: number): void => {
    if (x >= left && x + TILE_SIDE - 1 <= right && y >= top && y + TILE_SIDE - 1 <= bottom) return;
    let columns = 0;
    let rows = 0;
    for (let line = 0; line < TILE_SIDE; line++) {
      const word = occupiedAt(store, offset + line);
      columns |= word;
      if (word !== 0) rows |= 1 << line;
    }
    if (columns === 0) return;
    left = Math.min(left, x + lowestBit(columns));
    right = Math.max(right, x + highestBit(columns));
    top = Math.min(top, y + lowestBit(rows));
    bottom = Math.max(bottom, y + highestBit(rows));
  };
  for (const wantsOutermost of [true, false]) {
    offsets.forEach((column, row, offset) => {
      const isOutermost = column === firstColumn || column === lastColumn || row === firstRow || row === lastRow;
      if (isOutermost === wantsOutermost) include(column * TILE_SIDE, row * TILE_SIDE, offset);
    });
  }
  return left > right ? EMPTY_BOX : box(left, top, right - left + 1, bottom - top + 1);
}

import { bitCount } from "../base/arithmetic.js";
import type { Rule } from "../rules/rule.js";
import { occupiedIn } from "./blocks.js";
import { intersection, isEmpty, sameBox } from "./box.js";
import { type Cells, countsEveryState, type Row } from "./cells.js";
import { mapStates } from "./operations/map-states.js";
import { commonCount, matchingCount } from "./quadtree/overlap.js";
import { TreeCells } from "./quadtree/tree-cells.js";
import { TILE_SIDE, TileCells, type TileStore } from "./tiles/tile-cells.js";

/** Whether the same states are in the same places. */
export function sameCells(a: Cells, b: Cells): boolean {
  if (a.population !== b.population) return false;
  if (a instanceof TileCells && b instanceof TileCells && a.originX === b.originX && a.originY === b.originY) {
    // With the populations equal, `a` can then have no cell in any other tile.
    return hasAllTilesOf(a.store, b.store);
  }
  if (!sameBox(a.bounds, b.bounds)) return false;
  // A tree may have more rows than could ever be walked.
  if (a instanceof TreeCells && b instanceof TreeCells) return matchingCount(a, b) === a.population;
  const others = b.rows(b.bounds)[Symbol.iterator]();
  for (const { y, runs } of a.rows(a.bounds)) {
    const other: Row | undefined = others.next().value;
    if (other?.y !== y || other.runs.length !== runs.length) return false;
    if (runs.some((value, index) => value !== other.runs[index])) return false;
  }
  return true;
}

/** Whether each tile of `b` is the same in `a`. A missing tile or bit plane is empty. */
function hasAllTilesOf(a: TileStore, b: TileStore): boolean {
  let isSame = true;
  b.offsets.forEach((column, row, offset) => {
    const own = a.offsets.get(column, row);
    for (let bitPlane = 0; isSame && bitPlane < Math.max(a.bitPlanes.length, b.bitPlanes.length); bitPlane++) {
      const ours = own === undefined ? undefined : a.bitPlanes.at(bitPlane);
      const theirs = b.bitPlanes.at(bitPlane);
      for (let y = 0; y < TILE_SIDE; y++) isSame &&= (ours?.[(own ?? 0) + y] ?? 0) === (theirs?.[offset + y] ?? 0);
    }
  });
  return isSame;
}

/** How many places hold population both before and after, in whatever state. */
export function countSurvivors(rule: Rule, before: Cells, after: Cells): bigint {
  const [a, b] = [before, after].map((cells) => onlyPopulation(rule, cells));
  if (!(a instanceof TileCells && b instanceof TileCells)) return commonCount(TreeCells.from(a), TreeCells.from(b));
  const [dx, dy] = [Number(a.originX - b.originX), Number(a.originY - b.originY)];
  if ((dx !== 0 || dy !== 0) && isEmpty(intersection(a.bounds, b.bounds))) return 0n;
  const block = b.newBlock();
  let survivors = 0;
  a.store.offsets.forEach((column, row, offset) => {
    b.readSquare(column * TILE_SIDE + dx, row * TILE_SIDE + dy, block);
    for (let y = 0; y < TILE_SIDE; y++) survivors += bitCount(a.occupied(offset + y) & occupiedIn(block, TILE_SIDE, y));
  });
  return BigInt(survivors);
}

function onlyPopulation(rule: Rule, cells: Cells): Cells {
  if (countsEveryState(rule)) return cells;
  return mapStates(cells, (state) => (rule.states[state].isPopulation ? state : 0));
}

import { bitCount } from "../base/bits.js";
import type { Rule } from "../rules/rule.js";
import { sameBox } from "./box.js";
import type { Cells, Row } from "./cells.js";
import { commonCount } from "./quadtree/overlap.js";
import { TreeCells } from "./quadtree/tree-cells.js";
import { TILE_SIDE, TileCells, type TileStore, tileOf } from "./tiles/tile-cells.js";

/** Whether the same states are in the same places. */
export function sameCells(a: Cells, b: Cells): boolean {
  if (a.population !== b.population) return false;
  if (a instanceof TileCells && b instanceof TileCells && a.originX === b.originX && a.originY === b.originY) {
    // With the populations equal, `a` can then have no cell in any other tile.
    return hasAllTilesOf(a.store, b.store);
  }
  if (!sameBox(a.bounds, b.bounds)) return false;
  // A tree may have more rows than could ever be walked.
  if (a instanceof TreeCells && b instanceof TreeCells && a.highestState === 1 && b.highestState === 1) {
    return commonCount(a, b) === a.population;
  }
  const others = b.rows(b.bounds)[Symbol.iterator]();
  for (const { y, runs } of a.rows(a.bounds)) {
    const other: Row | undefined = others.next().value;
    if (other?.y !== y || other.runs.length !== runs.length) return false;
    if (runs.some((value, index) => value !== other.runs[index])) return false;
  }
  return true;
}

/** Whether each tile of `b` is the same in `a`. A missing tile or plane is empty. */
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
  if (before instanceof TreeCells && after instanceof TreeCells) return commonCount(before, after);
  const [a, b] = [before.toTiles(), after.toTiles()];
  const wall = rule.states.findLastIndex((state) => !state.isPopulation);
  const populated = (cells: TileCells, at: number) => cells.occupied(at) & ~cells.inState(at, wall);

  // A tile of `a` lies across up to four of `b`'s, since their origins may differ.
  const [dx, dy] = [Number(a.originX - b.originX), Number(a.originY - b.originY)];
  const shift = dx & 31;
  let survivors = 0;
  a.store.offsets.forEach((column, row, offset) => {
    const [left, top] = [column + tileOf(dx), row + tileOf(dy)];
    const under = [0, 1, 2, 3].map((corner) => b.store.offsets.get(left + (corner & 1), top + (corner >> 1)));
    const wordUnder = (side: number, y: number) => {
      const tile = under[side + (y < TILE_SIDE ? 0 : 2)];
      return tile === undefined ? 0 : populated(b, tile + (y & 31));
    };
    for (let y = 0, other = dy & 31; y < TILE_SIDE; y++, other++) {
      const aligned = (wordUnder(0, other) >>> shift) | ((wordUnder(1, other) << 1) << (31 - shift));
      survivors += bitCount(populated(a, offset + y) & aligned);
    }
  });
  return BigInt(survivors);
}

// Estimates for `auto`, in milliseconds.

import { type Grid, hasJoinedEdges } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { circuitWeight } from "../engine.js";
import { TILE_HEIGHT, TILE_WIDTH } from "./layout.js";

/** Of one bit plane, on one thread. */
export const TILES_PER_MS = 50_000;
/** What a generation costs beyond its tiles, in tiles. */
export const STEP_OVERHEAD = 4;
const TILES_HANDED_OVER_PER_MS = 150;
/** Copying a tile's cells to the halo costs as much as stepping this many tiles. */
const HALO_COST = 20;

export function stepCost(rule: Rule, grid: Grid, awakeTiles: number): number {
  const shareAtJoins = hasJoinedEdges(grid)
    ? Math.min(1, 2 * (TILE_WIDTH / grid.width + TILE_HEIGHT / grid.height))
    : 0;
  // Where a dense engine would do as well, it is the one to use.
  const overhead = grid.edge === "infinite" ? STEP_OVERHEAD : 16 * STEP_OVERHEAD;
  return (awakeTiles * rule.bitPlanes * (circuitWeight(rule) + shareAtJoins * HALO_COST) + overhead) / TILES_PER_MS;
}

export function handOverCost({ bitPlanes }: Rule, tiles: number): number {
  return (tiles * bitPlanes) / TILES_HANDED_OVER_PER_MS;
}

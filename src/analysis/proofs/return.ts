import type { Cells } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import type { Universe } from "../../engine/universe.js";
import type { Grid } from "../../pattern/grid.js";
import { type Budget, LISTING_COST } from "../budget.js";
import { IN_PLACE, isListable, type Shape, type Shift, shapeOf, statesOf } from "../objects/shape.js";
import { allowsShift, foldOf, shortestShift } from "../objects/topology.js";
import { stepCost } from "../simulator.js";

/** Comparing runs of cells is this many times cheaper than listing the cells. */
const RUNS_SAVING = 10;

/** How far the start has moved, if the universe holds it again after `age` generations. */
export function findReturn(start: Cells, universe: Universe, age: number, budget: Budget): Shift | undefined {
  const { grid } = universe;
  if (grid.edge === "wrap") {
    const { cells } = universe.snapshot();
    if (sameCells(start, cells)) return IN_PLACE;
    budget.spend(stepCost(universe, cells) + Number(cells.population) * LISTING_COST);
    return isListable(start) ? shiftOnTorus(shapeOf(start), shapeOf(cells), grid, age) : undefined;
  }
  const [before, now] = [start.bounds, universe.bounds];
  if (now.width !== before.width || now.height !== before.height) return undefined;
  const [dx, dy] = [now.x - before.x, now.y - before.y];
  const shift = { dx: Number(dx), dy: Number(dy) };
  if (!allowsShift(grid, shift)) return undefined;
  budget.spend((Number(start.population) * LISTING_COST) / RUNS_SAVING);
  return sameCells(start.moved(dx, dy), universe.snapshot().cells) ? shift : undefined;
}

/**
 * The shortest shift that turns one shape into the other. None is longer than `farthest`, the way that light
 * has gone: two blinkers that swap their looks across the torus have not travelled.
 */
function shiftOnTorus(from: Shape, to: Shape, grid: Grid, farthest: number): Shift | undefined {
  if (from.length !== to.length) return undefined;
  const fold = foldOf(grid);
  const states = statesOf(to);
  const shifts = to
    .map(({ x, y }) => shortestShift(grid, { dx: x - from[0].x, dy: y - from[0].y }))
    .filter(({ dx, dy }) => Math.abs(dx) <= farthest && Math.abs(dy) <= farthest)
    .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));
  // In a regular pattern one flaw spoils most shifts, so each search starts where the last one failed.
  let at = 0;
  return shifts.find(({ dx, dy }) => {
    for (let left = from.length; left > 0; left--, at = (at + 1) % from.length) {
      const { x, y, state } = from[at];
      if (states.get(...fold(x + dx, y + dy)) !== state) return false;
    }
    return true;
  });
}

// The proofs that need only whole generations: that the start comes back, and that a pattern stays dead.

import type { Cells } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import { type Digest, movedDigest } from "../../engine/cycles/digest.js";
import { RepeatFinder } from "../../engine/cycles/repeats.js";
import type { Universe } from "../../engine/universe.js";
import { type Budget, LISTING_COST } from "../budget.js";
import { IN_PLACE, isListable, type Shape, type Shift, shapeOf } from "../objects/shape.js";
import { allowsShift, coverReaderOf, shortestShift } from "../objects/topology.js";
import { COPYING_COST, type Moment, type Simulator } from "../simulator.js";

/** Notices when a universe holds its first cells again, in place or shifted. */
export class ReturnFinder {
  private readonly population: bigint;
  private readonly digest: Digest;
  private listedStart?: Shape;

  constructor(
    private readonly start: Cells,
    private readonly universe: Universe,
    private readonly budget: Budget,
  ) {
    this.population = universe.population;
    this.digest = universe.digest();
  }

  /** How far the start has moved, if the universe holds it again at this age. */
  shiftAt(age: number, population: bigint): Shift | undefined {
    const { start, universe } = this;
    const { rule, grid } = universe;
    // Under a flashing background the same cells at an odd age are another pattern.
    if (age === 0 || population !== this.population || age % rule.transitions.length !== 0) return undefined;
    if (grid.edge === "wrap") return this.isShiftedBy(0n, 0n) ? IN_PLACE : this.shiftOnTorus(age * rule.range);
    const [before, now] = [start.bounds, universe.bounds];
    if (now.width !== before.width || now.height !== before.height) return undefined;
    const [dx, dy] = [now.x - before.x, now.y - before.y];
    const shift = { dx: Number(dx), dy: Number(dy) };
    return allowsShift(universe, shift) && this.isShiftedBy(dx, dy) ? shift : undefined;
  }

  private isShiftedBy(dx: bigint, dy: bigint): boolean {
    const { start, universe } = this;
    if (universe.digest() !== movedDigest(this.digest, dx, dy)) return false;
    return sameCells(start.moved(dx, dy), universe.snapshot().cells);
  }

  /**
   * The shortest shift that turns the start into the present cells. None is longer than `farthest`, which is as far as
   * anything can have moved. A longer one is a coincidence, as when two blinkers seem to swap places.
   */
  private shiftOnTorus(farthest: number): Shift | undefined {
    const { start, universe, budget } = this;
    if (!isListable(start)) return undefined;
    const { grid } = universe;
    const { cells } = universe.snapshot();
    budget.spend(Number(cells.population) * COPYING_COST);
    if (cells.population !== start.population) return undefined;
    this.listedStart ??= shapeOf(start);
    const from = this.listedStart;
    const stateAt = coverReaderOf(cells, grid);
    const shifts = this.shiftsOnto(cells, from, farthest).sort(
      (a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy),
    );
    budget.spend(shifts.length * LISTING_COST);
    // The cell that ruled out one shift is likely to rule out the next, so each comparison starts from it.
    let at = 0;
    return shifts.find(({ dx, dy }) => {
      for (let left = from.length; left > 0; left--, at = (at + 1) % from.length) {
        const { x, y, state } = from[at];
        if (stateAt(x + dx, y + dy) !== state) return false;
      }
      return true;
    });
  }

  /** The shifts, of up to `farthest` along each axis, that take the first cell of `from` onto one of `cells`. */
  private shiftsOnto(cells: Cells, [first]: Shape, farthest: number): Shift[] {
    const { grid } = this.universe;
    // Where the edges join with a vertical shift, crossing them can change the row by any amount.
    const isRowInReach = (y: number) =>
      Boolean(grid.shiftY) || Math.abs(shortestShift(grid, { dx: 0, dy: y - first.y }).dy) <= farthest;
    const [left, top] = [Number(cells.bounds.x), Number(cells.bounds.y)];
    const shifts = [];
    for (const { y, runs } of cells.rows(cells.bounds)) {
      if (!isRowInReach(top + y)) continue;
      for (let run = 0; run < runs.length; run += 3) {
        for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) {
          const shift = shortestShift(grid, { dx: left + x - first.x, dy: top + y - first.y });
          if (Math.max(Math.abs(shift.dx), Math.abs(shift.dy)) <= farthest && allowsShift(this.universe, shift))
            shifts.push(shift);
        }
      }
    }
    return shifts;
  }
}

/** How long cells that are not population are given to come to rest. */
const LONGEST_AFTERMATH = 256;

/**
 * Whether a pattern that has no population never will again. What is left may be walls or marks, and under some
 * rules such cells can cause births, so they are run until they repeat.
 */
export async function staysDead(simulator: Simulator, moment: Moment): Promise<boolean> {
  if (moment.cells.population === 0n) return true;
  await simulator.load(moment);
  const repeats = new RepeatFinder(await simulator.runTo(moment.age));
  for (let step = 0; step <= LONGEST_AFTERMATH; step++) {
    const { population } = await simulator.runTo(moment.age + step);
    if (population > 0n) return false;
    if (repeats.observe()) return true;
  }
  return false;
}

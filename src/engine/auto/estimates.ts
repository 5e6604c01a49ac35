// Choosing an engine by estimates, with no trial. A stepper is an engine that takes one generation after another:
// any but HashLife. A dense one costs what its area does, and a sparse one what is active.

import { type Box, EMPTY_BOX } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { tileCountOf } from "../../cells/quadtree/tiles.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import { type Grid, gridBox, isBounded } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Engine, Workload } from "../engine.js";
import type { Universe } from "../universe.js";

type Start = Pick<Pattern, "rule" | "grid" | "cells">;

/** A quadtree counts as repetitive, and so as suited to HashLife, if it expands to many tiles, and many for its size. */
const FEW_TILES = 1024;
const TREE_BYTES_PER_TILE = 16;
/** A macrocell that is to run this many generations was very likely made for HashLife. */
const FAR = 2 ** 20;
const FEW_AWAKE_TILES = 32;
/** Most starts cool within so many generations. In a longer job, half of their cells are taken to be active. */
const COOLING_GENERATIONS = 2000;
const GUESSED_PACE_PER_TILE = 3e-5;
/** Estimates are rough, so another stepper must promise to be this many times faster than the running one. */
const LEAST_ADVANTAGE = 1.3;
const MOST_SHARE_IN_REVIEWS = 0.02;

export const isHashLife = ({ option }: Engine): boolean => option === "hashlife";

/** The engine to start on, of some that support a job. */
export function firstChoice<Row extends Engine>(engines: readonly Row[], start: Start, generationsLeft = 0): Row {
  const hashlife = engines.find(isHashLife);
  const suitsHashLife = start.cells instanceof TreeCells && (generationsLeft >= FAR || isRepetitive(start.cells));
  return hashlife && suitsHashLife ? hashlife : firstStepper(engines, start, generationsLeft);
}

export function firstStepper<Row extends Engine>(
  engines: readonly Row[],
  { rule, grid, cells }: Start,
  generationsLeft = 0,
): Row {
  if (!engines.slice(1).some(({ stepCost }) => stepCost)) return engines[0];
  return cheapest(engines, {
    rule,
    grid,
    bounds: extentOf(grid, cells),
    activeCells: (generationsLeft > COOLING_GENERATIONS ? 1 / 2 : 1) * tileCount(cells) * TILE_SIDE ** 2,
  });
}

/**
 * What a generation might take a sparse stepper, before any has held the cells. Any but a repetitive pattern is taken to be
 * nearly all asleep, so that HashLife keeps it only if it is fast indeed.
 */
export function guessedPace(cells: Cells): number {
  const tiles = tileCount(cells);
  return GUESSED_PACE_PER_TILE * (isRepetitive(cells, tiles) ? tiles : FEW_AWAKE_TILES);
}

/** Watches for a pattern to thin or spread until another stepper suits it better. Times are in milliseconds. */
export class StepperReview<Row extends Engine> {
  private sinceReview = 0;
  private reviewTime = 0;
  /** How much time the better stepper would have saved, since it became the better. */
  private loss = 0;
  private changes = 0;

  /** `startTime` is what starting an engine takes, whatever its cells. */
  constructor(
    private readonly engines: readonly Row[],
    private readonly startTime: number,
  ) {}

  ran(time: number): void {
    this.sinceReview += time;
  }

  /**
   * The stepper to change to, if any. A change waits until staying has lost as much time as changing would take,
   * so little is wasted if the job ends just afterwards. Each change waits twice as long as the last, so that rough
   * estimates cannot make it go back and forth.
   */
  betterThan(row: Row, running: Universe): Row | undefined {
    const isTooSoon = this.sinceReview * MOST_SHARE_IN_REVIEWS < this.reviewTime;
    if (isTooSoon || !row.stepCost || !running.activeCells) return undefined;
    const { rule, grid, cost } = running;
    const bearableLoss = (this.startTime + (cost?.handOver ?? 0)) * 2 ** this.changes;
    if (!cost || this.sinceReview < bearableLoss / 2) return undefined;

    const start = performance.now();
    const workload = { rule, grid, bounds: extentOf(grid, running), activeCells: running.activeCells() };
    const best = cheapest(this.engines, workload);
    const share = best === row ? 1 : (best.stepCost?.(workload) ?? Infinity) / cost.step;
    this.loss = share * LEAST_ADVANTAGE < 1 ? this.loss + this.sinceReview * (1 - share) : 0;
    this.sinceReview = 0;
    this.reviewTime = performance.now() - start;
    if (this.loss <= bearableLoss) return undefined;
    this.loss = 0;
    this.changes++;
    return best;
  }
}

/** The engine with the lowest estimate. If the first engine gives none, it is chosen anyway. */
function cheapest<Row extends Engine>(engines: readonly Row[], workload: Workload): Row {
  const costs = engines.map((row, index) => row.stepCost?.(workload) ?? (index === 0 ? 0 : Infinity));
  return engines[costs.indexOf(Math.min(...costs))];
}

/** Finding the cells' bounds takes time, and a bounded grid has no need of them. */
function extentOf(grid: Grid, cells: { readonly bounds: Box }): Box {
  return isBounded(grid) ? gridBox(grid, EMPTY_BOX) : cells.bounds;
}

function isRepetitive(cells: Cells, tiles = tileCount(cells)): boolean {
  return tiles > Math.max(FEW_TILES, cells.byteSize / TREE_BYTES_PER_TILE);
}

function tileCount(cells: Cells): number {
  return cells instanceof TreeCells ? Number(tileCountOf(cells.tree)) : cells.toTiles().store.tileCount;
}

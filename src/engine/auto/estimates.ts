// Choosing an engine by estimates, with no trial. A stepper is an engine that takes one generation after another:
// any but HashLife. A dense one costs what its area does, and a sparse one what is active.
import type { Cells } from "../../cells/cells.js";
import { tileCountOf } from "../../cells/quadtree/tiles.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Engine, Workload } from "../engine.js";
import type { Cost, Universe } from "../universe.js";

type Start = Pick<Pattern, "rule" | "grid" | "cells">;

/** A tree is repetitive if it would fill more tiles than this, and more than one for every few of its bytes. */
const FEW_TILES = 1024;
const TREE_BYTES_PER_TILE = 16;
const GUESSED_COST_PER_TILE: Cost = { step: 3e-5, handOver: 0.013 };
/** Estimates are rough, so another stepper must promise to be this many times faster than the running one. */
const LEAST_ADVANTAGE = 1.3;
/** In milliseconds. Reviews are also kept to a small share of the time. */
const SHORTEST_REVIEW_INTERVAL = 5;
const MOST_SHARE_IN_REVIEWS = 0.02;

export const isHashLife = ({ option }: Engine): boolean => option === "hashlife";

/** The engine to start on, of some that support a job. */
export function firstChoice<Row extends Engine>(engines: readonly Row[], start: Start): Row {
  const { cells } = start;
  const hashlife = engines.find(isHashLife);
  if (hashlife && cells instanceof TreeCells) {
    if (tileCount(cells) > Math.max(FEW_TILES, cells.byteSize / TREE_BYTES_PER_TILE)) return hashlife;
  }
  return firstStepper(engines, start);
}

export function firstStepper<Row extends Engine>(engines: readonly Row[], { rule, grid, cells }: Start): Row {
  if (!engines[1]?.stepCost) return engines[0];
  return cheapest(engines, { rule, grid, bounds: cells.bounds, activeCells: tileCount(cells) * TILE_SIDE ** 2 });
}

/** What a sparse stepper might cost, before any has held the cells. */
export function guessedCost(cells: Cells): Cost {
  const tiles = Math.max(1, tileCount(cells));
  return { step: tiles * GUESSED_COST_PER_TILE.step, handOver: tiles * GUESSED_COST_PER_TILE.handOver };
}

/** Watches for a pattern to thin or spread until another stepper suits it better. Times are in milliseconds. */
export class StepperReview<Row extends Engine> {
  private sinceReview = 0;
  private interval = SHORTEST_REVIEW_INTERVAL;
  /** How much time the better stepper would have saved, since it became the better. */
  private loss = 0;
  private changes = 0;

  constructor(private readonly engines: readonly Row[]) {}

  ran(time: number): void {
    this.sinceReview += time;
  }

  /**
   * The stepper to change to, if any. A change waits until the loss is as great as its own cost, so that one
   * just before the job ends is not much of a waste. Each waits twice as long as the last, lest they never end.
   */
  betterThan(row: Row, running: Universe): Row | undefined {
    if (this.sinceReview < this.interval || !row.stepCost || !running.activeCells || !running.cost) return undefined;
    const start = performance.now();
    const { rule, grid, cost } = running;
    const workload = { rule, grid, bounds: running.bounds, activeCells: running.activeCells() };
    const best = cheapest(this.engines, workload);
    const share = best === row ? 1 : (best.stepCost?.(workload) ?? Infinity) / cost.step;
    this.loss = share * LEAST_ADVANTAGE < 1 ? this.loss + this.sinceReview * (1 - share) : 0;
    this.sinceReview = 0;
    this.interval = Math.max(SHORTEST_REVIEW_INTERVAL, (performance.now() - start) / MOST_SHARE_IN_REVIEWS);
    if (this.loss <= cost.handOver * 2 ** this.changes) return undefined;
    this.loss = 0;
    this.changes++;
    return best;
  }
}

/** The first, unless it and a later one both give estimates and the later one's is lower. */
function cheapest<Row extends Engine>(engines: readonly Row[], workload: Workload): Row {
  const costs = engines.map((row, index) => row.stepCost?.(workload) ?? (index === 0 ? 0 : Infinity));
  return engines[costs.indexOf(Math.min(...costs))];
}

function tileCount(cells: Cells): number {
  return cells instanceof TreeCells ? Number(tileCountOf(cells.tree)) : cells.toTiles().store.tileCount;
}

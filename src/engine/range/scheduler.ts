// Decides which cells to step.
//
// A step writes over the generation before last. If nothing that a cell can see differs from two generations ago,
// then its next state is already there. So only the cells around changes are stepped, and still lifes, period 2
// and empty space cost nothing, even under a B0 rule whose two transitions alternate.
//
// Invariant: every tile with a `changed`, `changing` or `pending` part is awake.

import { LifeError } from "../../base/error.js";
import type { Stages } from "../../base/stages.js";
import type { Area, Board, Tile } from "./board.js";
import { cellsPerRun } from "./layout.js";
import { patchesFor } from "./patches.js";
import type { Rectangle } from "./rectangle.js";
import type { Stepper } from "./stepper.js";

/** Work is counted in vector additions, of which a core does a few thousand million a second. */
const WORK_BETWEEN_PAUSES = 2 ** 19;
const MAX_WORK_PER_GENERATION = 2 ** 35;

/**
 * Cells too far outside the pattern to be born need not be stepped. Finding its bounds at each step pays only if that
 * trims a margin this many cells wide, and there are few tiles to measure.
 */
const MIN_SAVED_CELLS = 6;
const MAX_MEASURED_TILES = 256;
const EVERYWHERE: Area = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export class Scheduler {
  private readonly awake = new Set<Tile>();
  /** The step that a deadline cut short. */
  private unfinished?: Iterator<void>;
  private workSincePause = 0;

  constructor(
    private readonly board: Board,
    private readonly stepper: Stepper,
    private readonly growth: { readonly x: number; readonly y: number },
  ) {}

  /** Whether every generation from now on is the same as the one two before it. */
  get isAsleep(): boolean {
    return this.awake.size === 0;
  }

  reset(): void {
    this.awake.clear();
    this.unfinished = undefined;
  }

  /** An edited cell did not come from a step, so it counts as changed in the next generation too. */
  noteEdit(tile: Tile, area: Rectangle): void {
    tile.changed.include(area);
    tile.changing.include(area);
    this.awake.add(tile);
    this.unfinished = undefined;
  }

  /** Goes on with the step from the squares of one parity to the others, and tells whether it is done. */
  stepUntil(deadline: number, parity: number): boolean {
    const step = this.unfinished ?? this.step(parity);
    this.unfinished = undefined;
    while (!step.next().done) {
      if (performance.now() < deadline) continue;
      this.unfinished = step;
      return false;
    }
    return true;
  }

  private *step(parity: number): Stages {
    const { board, stepper } = this;
    const tiles = this.tilesToStep();
    for (const patch of patchesFor(tiles, stepper.sizes)) {
      this.workSincePause += stepper.gather(board, patch, parity);
      for (const tile of patch.tiles) {
        const { pending } = tile;
        const workPerRow = pending.width * stepper.plan.workPerCell;
        const rowsAtOnce = Math.ceil(WORK_BETWEEN_PAUSES / workPerRow);
        for (let top = pending.top; top < pending.bottom; top += rowsAtOnce) {
          const bottom = Math.min(top + rowsAtOnce, pending.bottom);
          stepper.stepRows(patch, tile, parity, top, bottom);
          const changes = board.found();
          if (!changes.isEmpty) tile.squares[1 - parity].noteChange(changes);
          tile.changing.include(changes);
          this.workSincePause += workPerRow * (bottom - top);
          if (this.workSincePause < WORK_BETWEEN_PAUSES) continue;
          this.workSincePause = 0;
          yield;
        }
      }
    }
    for (const { changed, changing, pending } of tiles) {
      changed.clear();
      changed.include(changing);
      changing.clear();
      pending.clear();
    }
  }

  /** Finds each tile's pending part, in whole runs of the kernel, and puts to sleep the tiles that have none. */
  private tilesToStep(): Tile[] {
    const { awake, board } = this;
    const { laneBytes, workPerCell } = this.stepper.plan;
    const limits = this.limitsOfChange();
    for (const tile of awake) if (!tile.changed.isEmpty) this.wakeAround(tile, limits);
    const tiles: Tile[] = [];
    let cells = 0;
    for (const tile of awake) {
      if (tile.pending.isEmpty) {
        awake.delete(tile);
        board.removeIfEmpty(tile);
        continue;
      }
      tile.pending.widen(cellsPerRun(laneBytes), board.side);
      cells += tile.pending.width * tile.pending.height;
      tiles.push(tile);
    }
    if (cells * workPerCell > MAX_WORK_PER_GENERATION) throw tooCostly(cells, MAX_WORK_PER_GENERATION / workPerCell);
    return tiles;
  }

  /** Holds every cell that is not empty in the generation before this one, or can be in the next. */
  private limitsOfChange(): Area {
    const { board, growth } = this;
    const isWorthMeasuring =
      this.stepper.sizes.reachX - growth.x >= MIN_SAVED_CELLS && board.tiles.size <= MAX_MEASURED_TILES;
    if (!isWorthMeasuring || board.across.wraps || board.down.wraps) return EVERYWHERE;
    const { left, top, right, bottom } = board.boundsOf([0, 1]);
    return { left: left - growth.x, top: top - growth.y, right: right + growth.x, bottom: bottom + growth.y };
  }

  /** Marks as pending a tile's changes, and the cells within some limits that can see them. */
  private wakeAround({ column, row, changed, pending }: Tile, limits: Area): void {
    const { board } = this;
    const { tileSide, reachX, reachY } = this.stepper.sizes;
    const x = column * tileSide;
    const y = row * tileSide;
    const left = Math.max(x + changed.left - reachX, limits.left);
    const top = Math.max(y + changed.top - reachY, limits.top);
    const columns = board.across.cut(left, Math.min(x + changed.right + reachX, limits.right));
    pending.include(changed);
    for (const down of board.down.cut(top, Math.min(y + changed.bottom + reachY, limits.bottom))) {
      for (const across of columns) {
        if (across.tile === undefined || down.tile === undefined) continue;
        const tile = board.ensureTile(across.tile, down.tile);
        if (tile.pending.isEmpty) this.awake.add(tile);
        tile.pending.cover(across.inTile, down.inTile, across.inTile + across.length, down.inTile + down.length);
      }
    }
  }
}

function tooCostly(cells: number, most: number): LifeError {
  const cause = `${cells} cells could change in one generation, and the limit for its neighbourhood is ${Math.floor(most)}`;
  const advice = "use a smaller grid or range, or a neighbourhood with straight sides, such as NM";
  return new LifeError("limit", `the rule is too costly for this pattern: ${cause}\n${advice}`);
}

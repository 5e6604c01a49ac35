// The window engine runs a grid that is infinite, one way or both, as a bounded grid laid over its cells.
//
// Invariant: nothing outruns a cell a generation, so the window is exact for as many steps as its narrowest
// margin of empty cells is wide. When that runs low, the cells are moved to a new window.
import { minOf } from "../../base/arithmetic.js";
import { type Box, box, isEmpty, moveBox, union } from "../../cells/box.js";
import type { Viewport } from "../../cells/cells.js";
import { checkDenseSize, type Grid, gridBox } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { type Digest, multiplyAdd, weightAt } from "../cycles/digest.js";
import { chanceOf } from "../engine.js";
import type { Cell, Cost, EngineOptions, Snapshot, Universe } from "../universe.js";
import { windowCost, windowFor } from "./cost.js";
import { type GridCode, GridUniverse } from "./grid.js";

/** Finding the bounds costs about as much as this many steps, so a narrower margin is of no use. */
const LEAST_MARGIN = 4n;

export class WindowUniverse implements Universe {
  readonly engine = "window";
  private placed?: GridUniverse;
  /** Where the window's cell (0, 0) lies, and the digest's weight for it. */
  private dx = 0n;
  private dy = 0n;
  private weight?: Digest;
  private safeUntil = 0n;

  constructor(
    public rule: Rule,
    readonly grid: Grid,
    private readonly code: GridCode,
    private readonly options: EngineOptions,
  ) {}

  get generation(): bigint {
    return this.window.generation;
  }

  get population(): bigint {
    return this.window.population;
  }

  count(state: number): bigint {
    return this.window.count(state);
  }

  get bounds(): Box {
    return moveBox(this.window.bounds, this.dx, this.dy);
  }

  get cost(): Cost {
    return windowCost(this.rule, this.grid, this.window.grid);
  }

  activeCells(): number {
    return this.window.activeCells();
  }

  isFrozen(): boolean {
    this.makeRoom();
    return this.window.isFrozen();
  }

  adopt(rule: Rule): boolean {
    if (!this.window.adopt(rule)) return false;
    this.rule = rule;
    return true;
  }

  advance(target: bigint, deadline?: number): void {
    while (this.generation < target) {
      this.makeRoom();
      this.window.advance(minOf(target, this.safeUntil), deadline);
      if (deadline !== undefined && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    this.window.raster({ ...viewport, x: viewport.x - this.dx, y: viewport.y - this.dy }, dots);
  }

  paint(cells: Iterable<Cell>): void {
    const batch = [...cells];
    const reach = batch.reduce((area, { x, y }) => union(area, box(x, y, 1, 1)), this.bounds);
    if (this.marginAround(reach) < 0n) this.place(this.snapshot(), reach);
    this.window.paint(batch.map(({ x, y, state }) => ({ x: x - this.dx, y: y - this.dy, state })));
    this.safeUntil = this.generation;
  }

  digest(): Digest {
    this.weight ??= weightAt(this.dx, this.dy);
    return multiplyAdd(this.window.digest(), this.weight);
  }

  snapshot(): Snapshot {
    const { generation, cells } = this.window.snapshot();
    return { generation, cells: cells.moved(this.dx, this.dy) };
  }

  restore(snapshot: Snapshot): void {
    this.place(snapshot, snapshot.cells.bounds);
  }

  dispose(): void {
    this.placed?.dispose();
  }

  private get window(): GridUniverse {
    if (!this.placed) throw new Error("a universe is empty until it is restored");
    return this.placed;
  }

  /** Makes the next step exact. */
  private makeRoom(): void {
    while (this.generation >= this.safeUntil) {
      const margin = this.marginAround(this.bounds);
      if (margin < LEAST_MARGIN) this.restore(this.snapshot());
      else this.safeUntil = this.generation + margin;
    }
  }

  /** Centres a window with room to spare on an area, and puts the snapshot in it. */
  private place({ generation, cells }: Snapshot, area: Box): void {
    const { grid, placed } = this;
    const size = windowFor(grid, area);
    checkDenseSize(size.width, size.height, "window on the pattern");
    if (size.width !== placed?.grid.width || size.height !== placed.grid.height) {
      const edge = grid.edge === "infinite" ? "dead" : grid.edge;
      this.placed = new GridUniverse(this.rule, { edge, ...size }, this.code, this.options);
      placed?.dispose();
    }
    this.dx = grid.width === Infinity ? area.x + area.width / 2n : 0n;
    // A word of draws belongs to the 32 cells from a multiple of 32.
    if (chanceOf(this.rule)) this.dx = (this.dx + 16n) & -32n;
    this.dy = grid.height === Infinity ? area.y + area.height / 2n : 0n;
    this.weight = undefined;
    this.window.drawAt(this.dx, this.dy);
    this.window.restore({ generation, cells: cells.moved(-this.dx, -this.dy) });
    this.safeUntil = generation;
  }

  /** The fewest empty cells between an area and an edge of the window that is no edge of the grid. */
  private marginAround(area: Box): bigint {
    let margin = 2n ** 64n;
    if (isEmpty(area)) return margin;
    const { x, y, width, height } = moveBox(gridBox(this.window.grid, area), this.dx, this.dy);
    if (this.grid.width === Infinity) margin = minOf(area.x - x, x + width - area.x - area.width);
    if (this.grid.height === Infinity) margin = minOf(margin, minOf(area.y - y, y + height - area.y - area.height));
    return margin;
  }
}

import { minOf } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { type Box, box, isEmpty, moveBox, union } from "../../cells/box.js";
import type { Viewport } from "../../cells/cells.js";
import { type Grid, MAX_DENSE_SIDE } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import type { Cell, EngineOptions, Snapshot, Universe } from "../universe.js";
import { GridUniverse } from "./grid.js";

/** The least empty space that a window is given at each end. */
const MARGIN = 64n;

/**
 * A grid that is infinite one way, run as a bounded window on it. Nothing outruns a cell a generation, so
 * the window is exact for as many steps as its margins are wide; then it is moved or made longer.
 */
export class StripUniverse implements Universe {
  readonly engine = "strip";
  private readonly isAcross: boolean;
  private window: GridUniverse;
  /** Where the window's middle is, along the strip. */
  private middle = 0n;
  private safeUntil = 0n;

  constructor(
    readonly rule: Rule,
    readonly grid: Grid,
    private readonly kernel: Kernel,
    private readonly options: EngineOptions,
  ) {
    this.isAcross = grid.width === Infinity;
    this.window = this.windowOf(4 * Number(MARGIN));
  }

  get generation(): bigint {
    return this.window.generation;
  }

  get population(): bigint {
    return this.window.population;
  }

  get speciesCounts(): bigint[] {
    return this.window.speciesCounts;
  }

  get bounds(): Box {
    return moveBox(this.window.bounds, ...this.offset(1n));
  }

  advance(target: bigint, deadline?: number): void {
    while (this.generation < target) {
      // A cycle that never reached the ends never will.
      if (this.window.isCycling) this.safeUntil = target;
      else if (this.generation >= this.safeUntil) {
        const margin = this.marginAround(this.bounds);
        if (margin < MARGIN) this.restore(this.snapshot());
        else this.safeUntil = this.generation + margin;
      }
      this.window.advance(minOf(target, this.safeUntil), deadline);
      if (deadline !== undefined && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    const [dx, dy] = this.offset(-1n);
    this.window.raster({ ...viewport, x: viewport.x + dx, y: viewport.y + dy }, dots);
  }

  paint(cells: Iterable<Cell>): void {
    const batch = [...cells];
    const reach = batch.reduce((area, { x, y }) => union(area, box(x, y, 1, 1)), this.bounds);
    if (this.marginAround(reach) < 0n) this.place(this.snapshot(), reach);
    const [dx, dy] = this.offset(-1n);
    this.window.paint(batch.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state })));
    this.safeUntil = this.generation;
  }

  /** The window's own digest would change whenever it moved, so this hashes the runs. */
  digest(): number {
    const { cells } = this.snapshot();
    const { bounds } = cells;
    let [high, low] = [bounds.x, bounds.y].map((value) => Number(BigInt.asIntN(32, value)));
    for (const { y, runs } of cells.rows(bounds)) {
      for (const value of [~y, ...runs]) {
        high = Math.imul(high ^ value ^ (low >>> 15), 0x85ebca6b);
        low = Math.imul(low + (high ^ (high >>> 13)), 0xc2b2ae35);
      }
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }

  snapshot(): Snapshot {
    const { generation, cells } = this.window.snapshot();
    return { generation, cells: cells.moved(...this.offset(1n)) };
  }

  restore(snapshot: Snapshot): void {
    this.place(snapshot, snapshot.cells.bounds);
  }

  dispose(): void {
    this.window.dispose();
  }

  /** Centres a window with room to spare on an area, and puts the snapshot in it. */
  private place({ generation, cells }: Snapshot, area: Box): void {
    const [start, length] = this.spanOf(area);
    const needed = Number(length + 2n * MARGIN) + 2;
    if (needed > MAX_DENSE_SIDE) {
      throw new LifeError("limit", `the pattern is too long for a strip; the limit is about ${MAX_DENSE_SIDE} cells`);
    }
    const size = Math.min(MAX_DENSE_SIDE, 2 ** Math.ceil(Math.log2(needed * 1.25)));
    if (size !== this.windowLength) {
      const window = this.windowOf(size);
      this.window.dispose();
      this.window = window;
    }
    this.middle = start + length / 2n;
    this.window.restore({ generation, cells: cells.moved(...this.offset(-1n)) });
    this.safeUntil = generation;
  }

  /** The empty cells between an area and the nearer end of the window. */
  private marginAround(area: Box): bigint {
    const half = BigInt(this.windowLength / 2);
    if (isEmpty(area)) return 2n ** 64n;
    const [start, length] = this.spanOf(area);
    return minOf(start - (this.middle - half), this.middle + half - (start + length));
  }

  private get windowLength(): number {
    return this.isAcross ? this.window.grid.width : this.window.grid.height;
  }

  private windowOf(length: number): GridUniverse {
    const grid = { ...this.grid, [this.isAcross ? "width" : "height"]: length };
    return new GridUniverse(this.rule, grid, this.kernel, this.options);
  }

  private spanOf(area: Box): [start: bigint, length: bigint] {
    return this.isAcross ? [area.x, area.width] : [area.y, area.height];
  }

  /** From the window's coordinates to the strip's, or with a sign of -1 back again. */
  private offset(sign: bigint): [dx: bigint, dy: bigint] {
    return this.isAcross ? [sign * this.middle, 0n] : [0n, sign * this.middle];
  }
}

// The dense engine: a bounded grid as bit planes, all of it stepped every generation, 128 cells at a time.
// layout.ts has the layout and invariants.

import { type Box, EMPTY_BOX, intersection } from "../../cells/box.js";
import type { Viewport } from "../../cells/cells.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import { checkDenseSize, type Grid, gridBox } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { Tallies } from "../compile/tallies.js";
import { Heap, instantiate, MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import { type Digest, multiplyAdd, weightAt } from "../cycles/digest.js";
import { chanceOf } from "../engine.js";
import { ThreadPool } from "../threads/pool.js";
import type { Cell, Cost, EngineOptions, Snapshot, Universe } from "../universe.js";
import {
  type BandRound,
  type BandSetup,
  DIGEST,
  type DigestRound,
  MAX_DEPTH,
  STEP,
  stepBand,
  UsedRows,
} from "./bands.js";
import { GridCells, workspaceBytes } from "./cells.js";
import type { ChanceMemory } from "./chance/chance.js";
import { BYTES_STEPPED_PER_MS, gridCost } from "./cost.js";
import { beyondRows, GridEdges, hasSimpleEdges, seamBytes } from "./edges.js";
import { BAND_DIGESTS, FIRST_FREE_ADDRESS, type GridKernel, layoutOf, MOST_DIGEST_BANDS, SHAPE } from "./layout.js";
import { writeWeights } from "./weights.js";

/** Two boards or bands of this size fit a core's own cache. */
const CACHED_BYTES = 200 * 1024;
/** Below this many bytes stepped, handing work to threads costs more than it saves. */
const LEAST_SHARED_BYTES = 256 * 1024;
/** Any less of the board, and a thread would spend more time waiting than working. */
const LEAST_BYTES_PER_THREAD = 64 * 1024;
/** How much is stepped between looks at the clock: a few milliseconds' worth. */
const BYTES_PER_SLICE = 2 ** 25;
/** A deadline may be missed by this many milliseconds, since very short slices cannot be stepped in cache. */
const DEADLINE_SLACK = 4;
/** Activity is judged from a few bands, each as tall as a tile of the sparse engine. */
const SAMPLE_ROWS = 16;
const MOST_SAMPLES = 8;
/** How many tiles are near a change, for each that holds one. */
const NEAR_A_CHANGE = 1.4;
/** How many steps take as long as a digest. */
const STEPS_PER_DIGEST = 2;
/** A job with fewer milliseconds of steps than this would end before the kernel's strips were compiled. */
const REPAYS_STRIPS = 0.25;

/** The estimated time of every grid's steps so far, since they share their compiled kernels. */
let timeStepped = 0;

/** What is loaded for one rule. Only a rule with chance has, and needs, the second. */
export interface GridCode {
  readonly kernel: Kernel;
  readonly ChanceMemory?: typeof ChanceMemory;
}

export class GridUniverse implements Universe {
  readonly engine = "grid";
  readonly cost: Cost;
  generation = 0n;

  private readonly heap = new Heap();
  private readonly kernel: GridKernel;
  private readonly setup: BandSetup;
  private readonly cells: GridCells;
  private readonly edges: GridEdges;
  private readonly usedRows: UsedRows;
  private readonly pool: ThreadPool;
  private readonly chance?: ChanceMemory;
  private readonly boardBytes: number;
  /** A step's work, as the bytes that a rule string would step in the same time. */
  private readonly stepBytes: number;
  /** How many generations a band may be stepped at once. */
  private readonly deepest: number;
  private readonly tallestBand: number;
  private readonly tallies: Tallies;
  private readonly lastGeneration?: bigint;
  private board: number;
  private spareBoard: number;
  private isBlank = true;
  private readonly weights: number;
  /** The digest's weight for the grid's first cell, once `weights` has been filled in. */
  private cornerWeight?: Digest;

  constructor(
    public rule: Rule,
    readonly grid: Grid,
    { kernel, ChanceMemory }: GridCode,
    { threads = 1, maxMemory = MAX_HEAP_BYTES, lastGeneration }: EngineOptions,
  ) {
    checkDenseSize(grid.width, grid.height, "grid");
    this.lastGeneration = lastGeneration;
    this.tallies = new Tallies(
      rule,
      (which) => this.kernel.tally(which, this.board, grid.height),
      () => this.snapshot().cells,
    );
    this.cost = gridCost(rule, grid);
    const layout = layoutOf(rule, grid);
    const { stride, height } = layout;
    const chance = chanceOf(rule);
    this.boardBytes = height * stride;
    this.stepBytes = Math.round(this.cost.step * BYTES_STEPPED_PER_MS);
    // Draws take far longer than reading memory does, so under chance no row is worth stepping twice.
    this.deepest = hasSimpleEdges(grid) && !chance ? MAX_DEPTH : 1;
    this.tallestBand = Math.min(height, Math.max(4, Math.round(CACHED_BYTES / stride / MAX_DEPTH)) * MAX_DEPTH);

    let used = FIRST_FREE_ADDRESS;
    const take = (bytes: number) => {
      used += bytes;
      return used - bytes;
    };
    const emptyRow = take(stride);
    const workspace = take(workspaceBytes(layout));
    this.weights = take(stride);
    const seams = take(seamBytes(grid));
    [this.board, this.spareBoard] = [0, 1].map(() => take(this.boardBytes + 2 * stride) + stride);
    const scratchBytes = (this.tallestBand + 2 * MAX_DEPTH) * stride;
    const usefulThreads = Math.ceil(Math.min(this.stepBytes / LEAST_BYTES_PER_THREAD, height / MAX_DEPTH));
    const room = Math.min(maxMemory, MAX_HEAP_BYTES - stride) - used;
    const poolSize = Math.min(threads, usefulThreads, Math.floor(room / (2 * scratchBytes)));
    if (poolSize < 1) throw outOfMemory(maxMemory);
    const scratch = take(poolSize * 2 * scratchBytes);
    this.heap.reserve(used);

    const module = kernel();
    this.kernel = instantiate(module, this.heap.memory);
    this.chance =
      ChanceMemory && new ChanceMemory(rule, layout, this.heap, used, poolSize * this.kernel.scratchBytes(), maxMemory);
    this.drawAt(0n, 0n);
    this.setup = {
      ...layout,
      beyond: beyondRows(grid),
      emptyRow,
      scratch,
      scratchBytes,
    };
    this.cells = new GridCells(layout, gridBox(grid, EMPTY_BOX), this.kernel, this.heap, workspace);
    this.edges = new GridEdges(grid, this.setup, this.kernel, this.heap, seams);
    this.usedRows = new UsedRows(height);
    this.pool = new ThreadPool({ kind: "grid", setup: this.setup, module, memory: this.heap.memory }, poolSize);
  }

  get population(): bigint {
    return this.tallies.population;
  }

  count(state: number): bigint {
    return this.tallies.count(state);
  }

  get bounds(): Box {
    return this.cells.bounds(this.board);
  }

  /** Steps a few bands two generations into the spare board, and takes them as a sample. */
  activeCells(): number {
    const { kernel, setup, board, spareBoard } = this;
    const { height, stride } = setup;
    const rows = Math.min(height, SAMPLE_ROWS);
    const bands = Math.floor(height / rows);
    const samples = Math.min(bands, MOST_SAMPLES);
    const round: BandRound = [STEP, board, spareBoard, Number(this.generation & 1n), 2, rows, 0, height];
    let tiles = 0;
    for (let sample = 0; sample < samples; sample++) {
      const band = Math.floor(((sample + 0.5) * bands) / samples);
      stepBand(kernel, setup, round, band, 0);
      tiles += this.cells.tilesThatDiffer(board + band * rows * stride, spareBoard + band * rows * stride, rows);
    }
    return (NEAR_A_CHANGE * tiles * TILE_SIDE * height) / samples;
  }

  isFrozen(): boolean {
    return this.chance !== undefined && !this.cells.canChange(this.board, this.grid.edge === "border");
  }

  adopt(rule: Rule): boolean {
    if (!this.chance?.adopt(rule)) return false;
    this.rule = rule;
    return true;
  }

  /** Gives each cell the draws of the place so far from it. `dx` must be a multiple of 32. */
  drawAt(dx: bigint, dy: bigint): void {
    const { x, y } = gridBox(this.grid, EMPTY_BOX);
    this.chance?.placeAt(x + dx, y + dy);
  }

  advance(target: bigint, deadline = Infinity): void {
    while (this.generation < target) {
      const remaining = Number(target - this.generation);
      let steps = Math.min(remaining, Math.ceil(BYTES_PER_SLICE / this.stepBytes / this.deepest) * this.deepest);
      if (steps > 1) {
        const timeLeft = Math.max(0, deadline - performance.now()) + DEADLINE_SLACK;
        steps = Math.min(steps, Math.ceil(timeLeft / this.cost.step));
      }
      this.expectSteps(steps, remaining - steps);
      this.step(steps);
      if (steps < remaining && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    this.cells.raster(this.board, viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    for (const cell of cells) this.cells.set(this.board, cell);
    this.usedRows.reset();
    this.afterEdit();
  }

  digest(): Digest {
    if (this.cornerWeight === undefined) {
      writeWeights(this.setup, this.heap, this.weights);
      const { x, y } = gridBox(this.grid, EMPTY_BOX);
      this.cornerWeight = weightAt(x, y);
    }
    return multiplyAdd(this.digestFromCorner(), this.cornerWeight);
  }

  snapshot(): Snapshot {
    return { generation: this.generation, cells: this.cells.read(this.board) };
  }

  restore({ generation, cells }: Snapshot): void {
    // Threads that the job will need can be starting while the cells are written.
    if (this.lastGeneration !== undefined) this.expectSteps(0, Number(this.lastGeneration - generation));
    const tiles = cells.toTiles();
    if (!this.isBlank) this.heap.words.fill(0, this.board / 4, (this.board + this.boardBytes) / 4);
    this.cells.write(this.board, tiles);
    this.usedRows.reset();
    const staysEmpty = this.grid.edge === "dead" && !chanceOf(this.rule)?.table.fillsEmptySpace;
    if (this.isBlank && staysEmpty && this.boardBytes > CACHED_BYTES) {
      const area = gridBox(this.grid, EMPTY_BOX);
      const { y, height } = intersection(tiles.bounds, area);
      if (height > 0n) this.usedRows.reset(Number(y - area.y), Number(y + height - area.y));
    }
    this.generation = generation;
    this.afterEdit();
  }

  dispose(): void {
    this.pool.stop();
    this.heap.release();
  }

  /** Tells the kernel and the pool of some steps that are being taken together, and of those to come. */
  private expectSteps(steps: number, later: number): void {
    timeStepped += steps * this.cost.step;
    if (timeStepped + later * this.cost.step > REPAYS_STRIPS) this.heap.words[SHAPE.usesStrips / 4] = 1;
    if (this.stepBytes * Math.min(Math.max(steps, 1), this.deepest) < LEAST_SHARED_BYTES) return;
    this.pool.expect(steps * this.cost.step, later * this.cost.step);
  }

  private digestFromCorner(): Digest {
    const { pool, board, weights } = this;
    const { height } = this.grid;
    if (this.boardBytes >= LEAST_SHARED_BYTES) pool.expect(STEPS_PER_DIGEST * this.cost.step, 0);
    if (pool.size === 1) return Number(this.kernel.digest(board, height, weights));
    const bandRows = Math.ceil(height / MOST_DIGEST_BANDS);
    const bands = Math.ceil(height / bandRows);
    pool.run(bands, [DIGEST, board, bandRows, weights] satisfies DigestRound);
    const nextBand = weightAt(0, bandRows);
    const digests = new BigUint64Array(this.heap.memory.buffer, BAND_DIGESTS, bands);
    return digests.reduceRight((below, digest) => multiplyAdd(below, nextBand, Number(digest)), 0);
  }

  private afterEdit(): void {
    this.edges.afterEdit(this.board);
    this.tallies.forget();
    this.isBlank = false;
  }

  private step(steps: number): void {
    const { pool, boardBytes, stepBytes, usedRows, deepest } = this;
    const { height } = this.setup;
    const parity = Number(this.generation & 1n);
    this.chance?.countFrom(this.generation & -2n);
    for (let done = 0; done < steps; ) {
      const age = parity + done;
      let depth = Math.min(steps - done, deepest);
      if (boardBytes > CACHED_BYTES || (pool.size > 1 && stepBytes * depth >= LEAST_SHARED_BYTES)) {
        usedRows.widen(depth, (first, count) => this.cells.anyInRows(this.board, first, count));
        const { first, end } = usedRows;
        const bands = Math.ceil((end - first) / this.tallestBand / pool.size) * pool.size;
        const bandRows = Math.ceil((end - first) / bands);
        // A band's margins are stepped twice over, so a short band must not go deep.
        depth = Math.min(depth, Math.ceil(bandRows / 8));
        const round: BandRound = [STEP, this.board, this.spareBoard, age, depth, bandRows, first, end];
        pool.run(Math.ceil((end - first) / bandRows), round);
      } else {
        depth = 1;
        this.kernel.step(age, this.board, this.spareBoard, height, 0, 0);
      }
      [this.board, this.spareBoard] = [this.spareBoard, this.board];
      this.edges.afterStep(this.board);
      done += depth;
    }
    this.generation += BigInt(steps);
    this.tallies.forget();
  }
}

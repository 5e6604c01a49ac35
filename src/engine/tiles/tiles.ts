import { LifeError } from "../../base/error.js";
import { type Box, moveBox } from "../../cells/box.js";
import { areaOf, type Viewport } from "../../cells/cells.js";
import { MAX_REACH } from "../../cells/tiles/builder.js";
import { PLANE } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { Heap, instantiate, MAX_HEAP_BYTES } from "../compile/wasm/heap.js";
import { ThreadPool } from "../threads/pool.js";
import type { TileRound } from "../threads/tasks.js";
import type { Cell, EngineOptions, Snapshot, Universe } from "../universe.js";
import { TileAllocator } from "./allocator.js";
import { PlaneCells } from "./cells.js";
import { FIRST_TILE, HEADER, MARKS_PER_SCAN, type TileKernel, totalAddress } from "./layout.js";

/** With fewer tiles awake, handing work to threads costs more than it saves. */
const LEAST_SHARED_TILES = 2048;
const TASKS_PER_THREAD = 8;
/** About how many tiles one thread steps in a millisecond, and so between looks at the clock. */
const TILES_PER_MS = 50_000;
/** What a generation costs beyond its tiles, in tiles. */
const STEP_OVERHEAD = 8;
const MOST_STEPS_BETWEEN_SWEEPS = 4096;

/** The infinite plane as tiles that sleep. plane-layout.ts says how they lie in memory. */
export class TileUniverse implements Universe {
  readonly engine = "tiles";
  readonly grid = PLANE;
  generation = 0n;
  /** How many tiles the last step stepped. */
  awakeTiles = 0;

  private readonly heap = new Heap(FIRST_TILE);
  private readonly kernel: TileKernel;
  private readonly tiles: TileAllocator;
  private readonly cells: PlaneCells;
  private readonly pool: ThreadPool;
  private readonly totals: BigUint64Array;
  /** The buffer that holds this generation. */
  private buffer = 0;
  /** Where cell (0, 0) of buffer 0 lies. */
  private originX = 0n;
  private originY = 0n;
  private isCounted = false;
  private idleSteps = 0;
  private stepsSinceSweep = 0;
  private tilesAfterSweep = 0;

  constructor(
    readonly rule: Rule,
    kernel: Kernel,
    { threads = 1, maxMemory = MAX_HEAP_BYTES }: EngineOptions,
  ) {
    const module = kernel();
    this.kernel = instantiate(module, this.heap.memory);
    this.tiles = new TileAllocator(this.kernel, this.heap, rule.bitPlanes, maxMemory);
    this.cells = new PlaneCells(this.tiles, this.heap, rule.bitPlanes);
    this.pool = new ThreadPool({ kind: "tiles", module, memory: this.heap.memory }, threads);
    this.totals = new BigUint64Array(this.heap.memory.buffer, 0, totalAddress(2, 0) / 8);
  }

  get tileCount(): number {
    return this.tiles.count;
  }

  get population(): bigint {
    return this.rule.species.length > 0 ? this.speciesCounts.reduce((a, b) => a + b) : this.tally(0);
  }

  get speciesCounts(): bigint[] {
    return this.rule.species.map((_, which) => this.tally(which));
  }

  get bounds(): Box {
    return moveBox(this.cells.bounds(this.buffer), ...this.origin());
  }

  advance(target: bigint, deadline?: number): void {
    while (this.generation < target) {
      // With nothing awake for either buffer, the two take turns for ever.
      if (this.idleSteps >= 2) this.generation = target - ((target - this.generation) & 1n);
      const remaining = Number(target - this.generation);
      let steps = 0;
      try {
        for (let work = 0; steps < remaining && work < TILES_PER_MS; steps++) {
          this.step(remaining - steps);
          work += this.awakeTiles + STEP_OVERHEAD + (this.tiles.end >> 9);
        }
      } finally {
        this.generation += BigInt(steps);
      }
      if (deadline !== undefined && steps < remaining && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    const [x, y] = this.origin();
    const visible = this.cells.read(this.buffer, moveBox(areaOf(viewport), -x, -y));
    visible.build(x, y).raster(viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    const [originX, originY] = this.origin();
    this.isCounted = false;
    this.idleSteps = 0;
    for (const cell of cells) {
      const [x, y] = [Number(cell.x - originX), Number(cell.y - originY)];
      if (Math.max(Math.abs(x), Math.abs(y)) > MAX_REACH) {
        throw new LifeError("limit", "that cell is past the limit of 2^34 cells from the rest of the pattern");
      }
      this.cells.set(this.buffer, x, y, cell.state);
    }
  }

  digest(): number {
    const [x, y] = this.origin().map((value) => Number(BigInt.asIntN(32, value)));
    return Number(this.kernel.digest(this.buffer, this.tiles.end, x, y));
  }

  snapshot(): Snapshot {
    return { generation: this.generation, cells: this.cells.read(this.buffer).build(...this.origin()) };
  }

  restore({ generation, cells }: Snapshot): void {
    const { store, originX, originY } = cells.toTiles();
    const stagger = generation & 1n;
    this.generation = generation;
    this.buffer = Number(stagger);
    [this.originX, this.originY] = [originX - stagger, originY - stagger];
    this.isCounted = false;
    this.idleSteps = 0;
    this.tiles.clear();
    this.cells.write(this.buffer, store);
    this.awakeTiles = this.tilesAfterSweep = this.tiles.count;
  }

  dispose(): void {
    this.pool.dismiss();
    this.heap.release(() => this.tiles.clear());
  }

  /** Where cell (0, 0) of this generation's buffer lies. */
  private origin(): [x: bigint, y: bigint] {
    return this.buffer === 0 ? [this.originX, this.originY] : [this.originX + 1n, this.originY + 1n];
  }

  private tally(which: number): bigint {
    if (!this.isCounted) this.kernel.recount(this.buffer, this.tiles.end);
    this.isCounted = true;
    return this.totals[totalAddress(this.buffer, which) / 8];
  }

  /** If memory runs out, it does so before any cell has changed. */
  private step(stepsToCome: number): void {
    const { tiles, pool, buffer } = this;
    if (++this.stepsSinceSweep >= MOST_STEPS_BETWEEN_SWEEPS || tiles.count > 1.5 * this.tilesAfterSweep + 64) {
      this.kernel.sweep();
      this.stepsSinceSweep = 0;
      this.tilesAfterSweep = tiles.count;
    }
    tiles.makeWanted(buffer);

    const isWorthSharing = this.awakeTiles >= LEAST_SHARED_TILES;
    // Activity may die down, so only the near future is counted on.
    if (this.awakeTiles >= LEAST_SHARED_TILES * pool.size)
      pool.expect((this.awakeTiles * Math.min(stepsToCome, 16)) / TILES_PER_MS);
    if (isWorthSharing && pool.size > 1) {
      const tilesPerTask = Math.ceil(tiles.end / (TASKS_PER_THREAD * pool.size) / MARKS_PER_SCAN) * MARKS_PER_SCAN;
      pool.run(Math.ceil(tiles.end / tilesPerTask), [buffer, tilesPerTask] satisfies TileRound);
    } else {
      this.kernel.stepTiles(buffer, 0, tiles.end);
    }

    const { words } = this.heap;
    this.awakeTiles = words[HEADER.stepped / 4];
    words[HEADER.stepped / 4] = 0;
    this.idleSteps = this.awakeTiles === 0 ? this.idleSteps + 1 : 0;
    this.buffer = 1 - buffer;
    this.isCounted = false;
  }
}

// The tile engine: bit planes in small tiles that exist only where there are cells, and sleep while nothing
// changes. It runs on any grid, at a cost that goes by what is alive. layout.ts has the layout and invariants.
import { LifeError } from "../../base/error.js";
import { finished, type Stages } from "../../base/stages.js";
import { type Box, box, contains, isEmpty, moveBox } from "../../cells/box.js";
import type { Cells, Viewport } from "../../cells/cells.js";
import { cropped } from "../../cells/operations/crop.js";
import { MAX_REACH, NO_CELLS } from "../../cells/tiles/builder.js";
import { type Grid, gridBox } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { Tallies, talliedStates } from "../compile/tallies.js";
import { Heap, instantiate, MAX_HEAP_BYTES } from "../compile/wasm/heap.js";
import { type Digest, multiplyAdd, weightAt } from "../cycles/digest.js";
import { ThreadPool } from "../threads/pool.js";
import type { TileRound } from "../threads/tasks.js";
import type { Cell, Cost, EngineOptions, Snapshot, Universe } from "../universe.js";
import { TileAllocator } from "./allocator.js";
import { TileBuffers } from "./buffers.js";
import { handOverCost, STEP_OVERHEAD, stepCost, TILES_PER_MS } from "./cost.js";
import { TileEdges } from "./edges.js";
import {
  countTotal,
  FIRST_TILE,
  HEADER,
  HEADER_BYTES,
  MARKS_PER_SCAN,
  TILE_HEIGHT,
  TILE_WIDTH,
  type TileKernel,
} from "./layout.js";

/** With fewer tiles awake, handing work to threads costs more than it saves. */
const LEAST_SHARED_TILES = 2048;
const TASKS_PER_THREAD = 8;
/** Activity may die down, so threads are started only for the near future. */
const MOST_STEPS_FORESEEN = 256;
const MOST_STEPS_PER_RUN = 256;
const MOST_STEPS_BETWEEN_SWEEPS = 4096;

export class TileUniverse implements Universe {
  readonly engine = "tiles";
  generation = 0n;

  private readonly heap = new Heap(FIRST_TILE);
  private readonly kernel: TileKernel;
  private readonly tiles: TileAllocator;
  private readonly buffers: TileBuffers;
  private readonly edges?: TileEdges;
  private readonly pool: ThreadPool;
  private readonly totals: BigUint64Array;
  private readonly tallies: Tallies;
  /** The buffer that holds this generation. */
  private buffer = 0;
  /** Where cell (0, 0) of buffer 0 lies, and the digest's weight for that cell of each buffer. */
  private originX = 0n;
  private originY = 0n;
  private originWeights?: Digest[];
  /** How many tiles the last step stepped. */
  private awakeTiles = 0;
  private idleSteps = 0;
  private stepsSinceSweep = 0;
  private tilesAfterSweep = 0;

  constructor(
    readonly rule: Rule,
    readonly grid: Grid,
    kernel: Kernel,
    { threads = 1, maxMemory = MAX_HEAP_BYTES }: EngineOptions,
  ) {
    const module = kernel();
    this.kernel = instantiate(module, this.heap.memory);
    this.tallies = new Tallies(
      rule,
      (which) => this.tally(which),
      () => this.snapshot().cells,
    );
    this.tiles = new TileAllocator(this.kernel, this.heap, rule.bitPlanes, talliedStates(rule).length, maxMemory);
    this.buffers = new TileBuffers(this.tiles, this.kernel, this.heap, rule.bitPlanes);
    if (grid.edge !== "infinite") this.edges = new TileEdges(grid, this.heap, this.tiles, this.buffers);
    this.pool = new ThreadPool({ kind: "tiles", module, memory: this.heap.memory }, threads);
    this.totals = new BigUint64Array(this.heap.memory.buffer, 0, HEADER_BYTES / 8);
  }

  get population(): bigint {
    return this.tallies.population;
  }

  count(state: number): bigint {
    return this.tallies.count(state);
  }

  get bounds(): Box {
    return moveBox(this.buffers.bounds(this.buffer), ...this.origin());
  }

  get cost(): Cost {
    return {
      step: stepCost(this.rule, this.grid, this.awakeTiles),
      handOver: handOverCost(this.rule, this.tiles.count),
    };
  }

  activeCells(): number {
    return this.awakeTiles * TILE_WIDTH * TILE_HEIGHT;
  }

  advance(target: bigint, deadline?: number): void {
    while (this.generation < target) {
      // With nothing awake for either buffer, the two take turns for ever.
      if (this.idleSteps >= 2) this.generation = target - ((target - this.generation) & 1n);
      const remaining = Number(target - this.generation);
      let steps = 0;
      try {
        // About a millisecond's work goes between looks at the clock.
        for (let work = 0; steps < remaining && work < TILES_PER_MS; ) {
          const taken = this.step(remaining - steps);
          steps += taken;
          work += taken * (this.awakeTiles + STEP_OVERHEAD + (this.tiles.end >> 9));
        }
      } finally {
        this.generation += BigInt(steps);
      }
      if (deadline !== undefined && steps < remaining && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    const [x, y] = this.origin();
    this.buffers.raster(this.buffer, { ...viewport, x: viewport.x - x, y: viewport.y - y }, dots);
  }

  paint(cells: Iterable<Cell>): void {
    const [originX, originY] = this.origin();
    this.afterEdit();
    for (const cell of cells) {
      const place = box(cell.x, cell.y, 1, 1);
      if (this.edges && !contains(gridBox(this.grid, place), place)) continue;
      const [x, y] = [Number(cell.x - originX), Number(cell.y - originY)];
      if (Math.max(Math.abs(x), Math.abs(y)) > MAX_REACH) {
        throw new LifeError("limit", "that cell is past the limit of 2^34 cells from the rest of the pattern");
      }
      this.buffers.set(this.buffer, x, y, cell.state);
    }
  }

  digest(): Digest {
    this.originWeights ??= [0n, 1n].map((stagger) => weightAt(this.originX + stagger, this.originY + stagger));
    return multiplyAdd(Number(this.kernel.digest(this.buffer)), this.originWeights[this.buffer]);
  }

  snapshot(): Snapshot {
    return { generation: this.generation, cells: this.buffers.read(this.buffer).build(...this.origin()) };
  }

  restore(snapshot: Snapshot): void {
    finished(this.restoreInStages(snapshot));
  }

  *restoreInStages({ generation, cells }: Snapshot): Stages {
    const { store, originX, originY } = (this.edges ? onGrid(cells, this.grid) : cells).toTiles();
    const stagger = generation & 1n;
    this.generation = generation;
    this.buffer = Number(stagger);
    [this.originX, this.originY] = [originX - stagger, originY - stagger];
    this.originWeights = undefined;
    this.tiles.clear();
    this.edges?.place(this.originX, this.originY);
    this.afterEdit();
    yield* this.buffers.write(this.buffer, store);
    this.awakeTiles = this.tilesAfterSweep = this.tiles.count;
  }

  dispose(): void {
    this.pool.stop();
    this.heap.release(() => this.tiles.clear());
  }

  /** Where cell (0, 0) of this generation's buffer lies. */
  private origin(): [x: bigint, y: bigint] {
    return this.buffer === 0 ? [this.originX, this.originY] : [this.originX + 1n, this.originY + 1n];
  }

  private afterEdit(): void {
    this.tallies.forget();
    this.idleSteps = 0;
    this.edges?.afterEdit();
  }

  private tally(which: number): bigint {
    this.kernel.recount(this.buffer);
    return this.totals[countTotal(this.buffer, which) / 8];
  }

  /** Takes one step or more, and gives their number. If memory runs out, it does so before any cell has changed. */
  private step(stepsToCome: number): number {
    const { tiles, pool, buffer } = this;
    this.edges?.beforeStep(buffer);
    if (this.stepsSinceSweep >= MOST_STEPS_BETWEEN_SWEEPS || tiles.count > 1.5 * this.tilesAfterSweep + 64) {
      this.kernel.sweep();
      this.stepsSinceSweep = 0;
      this.tilesAfterSweep = tiles.count;
    }
    tiles.makeWanted(buffer);

    let steps = 1;
    if (this.awakeTiles >= LEAST_SHARED_TILES && pool.size > 1) {
      const tilesPerTask = Math.ceil(tiles.end / (TASKS_PER_THREAD * pool.size) / MARKS_PER_SCAN) * MARKS_PER_SCAN;
      this.heap.words[HEADER.stepped / 4] = 0;
      pool.run(Math.ceil(tiles.end / tilesPerTask), [buffer, tilesPerTask] satisfies TileRound);
    } else {
      steps = this.kernel.run(buffer, Math.min(stepsToCome, MOST_STEPS_PER_RUN), TILES_PER_MS);
    }

    this.awakeTiles = this.heap.words[HEADER.stepped / 4];
    if (this.awakeTiles >= LEAST_SHARED_TILES * pool.size) {
      const stepTime = this.awakeTiles / TILES_PER_MS;
      pool.expect(steps * stepTime, Math.min(stepsToCome - steps, MOST_STEPS_FORESEEN) * stepTime);
    }
    this.idleSteps = this.awakeTiles > 0 ? 0 : steps > 1 ? 1 : this.idleSteps + 1;
    this.stepsSinceSweep += steps;
    this.buffer ^= steps & 1;
    this.tallies.forget();
    return steps;
  }
}

/** The cells that lie on a grid. If there are none, their origin is not to be trusted to be near it. */
function onGrid(cells: Cells, grid: Grid): Cells {
  const kept = cropped(cells, gridBox(grid, cells.bounds));
  return isEmpty(kept.bounds) ? NO_CELLS : kept;
}

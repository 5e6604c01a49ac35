import { LifeError } from "../../base/error.js";
import { type Box, box, contains, moveBox } from "../../cells/box.js";
import { areaOf, type Cells, type Viewport } from "../../cells/cells.js";
import { MAX_REACH, NO_CELLS } from "../../cells/tiles/builder.js";
import { type Grid, gridBox } from "../../pattern/grid.js";
import type { Diagram } from "../../rules/diagram/diagram.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { Heap, instantiate, MAX_HEAP_BYTES } from "../compile/wasm/heap.js";
import { movedDigest } from "../cycles/digest.js";
import type { Cell, Cost, EngineOptions, Snapshot, Universe } from "../universe.js";
import { Board } from "./board.js";
import { GridGeometry } from "./geometry.js";
import { type ByteKernel, DIAGRAM, ROW_BYTES } from "./layout.js";
import { BoardReader } from "./reader.js";
import { storeDiagram } from "./stored-diagram.js";
import { TileSet } from "./tile-set.js";

/** Stepping this many tiles takes a millisecond at most. */
const TILES_BETWEEN_LOOKS_AT_CLOCK = 200;
const STEP_MS_PER_TILE = 3e-5;
const STEP_MS_PER_CELL = 1e-5;
const HAND_OVER_MS_PER_TILE = 0.01;

/** A rule's diagram on any grid, as tiles of byte cells that sleep (see layout.ts). It is empty until `restore`. */
export class ByteUniverse implements Universe {
  readonly engine = "bytes";
  generation = 0n;

  private readonly heap = new Heap();
  private readonly kernel: ByteKernel;
  private readonly firstTile: number;
  private readonly maxMemory: number;
  private board!: Board;
  private reader!: BoardReader;
  /** Where the tiles' cell (0, 0) lies. */
  private originX = 0n;
  private originY = 0n;
  /** The cells as `count` last read them, until any may have changed. */
  private counted?: Cells;

  constructor(
    readonly rule: Rule,
    diagram: Diagram,
    readonly grid: Grid,
    kernel: Kernel,
    { maxMemory = MAX_HEAP_BYTES }: EngineOptions = {},
  ) {
    this.kernel = instantiate(kernel(), this.heap.memory);
    this.firstTile = storeDiagram(this.heap, DIAGRAM, diagram, rule.states, ROW_BYTES);
    this.maxMemory = maxMemory;
    this.restore({ generation: 0n, cells: NO_CELLS });
  }

  get cost(): Cost {
    const { awakeTiles, recentWork, tiles } = this.board;
    const step = (awakeTiles + 1) * STEP_MS_PER_TILE + recentWork * STEP_MS_PER_CELL;
    return { step, handOver: tiles.all.length * HAND_OVER_MS_PER_TILE };
  }

  get population(): bigint {
    return BigInt(this.board.population);
  }

  count(state: number): bigint {
    this.counted ??= this.snapshot().cells;
    return this.counted.count(state);
  }

  get bounds(): Box {
    return moveBox(this.reader.bounds(), this.originX, this.originY);
  }

  advance(target: bigint, deadline = Infinity): void {
    this.counted = undefined;
    while (this.generation < target) {
      if (this.board.isAsleep) this.generation = target - ((target - this.generation) & 1n);
      this.stepBriefly(Number(target - this.generation));
      if (this.generation < target && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    const { originX, originY } = this;
    const visible = this.reader.cells(moveBox(areaOf(viewport), -originX, -originY));
    visible.build(originX, originY).raster(viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    this.counted = undefined;
    for (const cell of cells) {
      const place = box(cell.x, cell.y, 1, 1);
      if (!contains(gridBox(this.grid, place), place)) continue;
      const [x, y] = [Number(cell.x - this.originX), Number(cell.y - this.originY)];
      if (Math.max(Math.abs(x), Math.abs(y)) > MAX_REACH) {
        throw new LifeError("limit", "that cell is past the limit of 2^34 cells from the rest of the pattern");
      }
      this.board.set(x, y, cell.state);
    }
  }

  digest(): number {
    return movedDigest(this.reader.digest(), this.originX, this.originY);
  }

  snapshot(): Snapshot {
    return { generation: this.generation, cells: this.reader.cells().build(this.originX, this.originY) };
  }

  restore({ generation, cells }: Snapshot): void {
    this.counted = undefined;
    const { kernel, heap } = this;
    const tileCells = cells.toTiles();
    this.generation = generation;
    [this.originX, this.originY] = [tileCells.originX, tileCells.originY];
    const geometry = new GridGeometry(this.grid, this.originX, this.originY);
    this.board = new Board(kernel, heap, new TileSet(kernel, heap, this.firstTile, geometry, this.maxMemory));
    this.reader = new BoardReader(kernel, heap, this.board, this.rule.bitPlanes);
    this.board.load(tileCells);
  }

  dispose(): void {
    this.heap.release();
  }

  private stepBriefly(mostSteps: number): void {
    const { board } = this;
    let steps = 0;
    try {
      for (let work = 0; steps < mostSteps && work < TILES_BETWEEN_LOOKS_AT_CLOCK; steps++) {
        work += board.awakeTiles + 1;
        board.step();
      }
    } finally {
      this.generation += BigInt(steps);
    }
  }
}

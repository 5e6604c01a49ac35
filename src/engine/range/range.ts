// The engine for Larger than Life, on the plane, strips, and bounded grids of any size. Cells are bytes in sparse
// tiles (board.ts; layout.ts has the memory). Only those near a change are stepped (scheduler.ts), and their
// neighbourhoods are counted by running sums (plan.ts).
//
// Invariants:
// - A step never writes to the current generation, so cells can be read, and the step begun again, at any time.
// - Cells off a bounded grid are empty.

import { LifeError } from "../../base/error.js";
import { type Box, box, EMPTY_BOX, moveBox } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { cropped } from "../../cells/operations/crop.js";
import { realigned, TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE as BLOCK_SIDE } from "../../cells/tiles/tile-cells.js";
import { areaOf, type Viewport } from "../../cells/viewport.js";
import { describeGrid, type Grid, gridBox } from "../../pattern/grid.js";
import type { RangeTransition, Weights } from "../../rules/range/transition.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { Heap, instantiate, MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import { addDigests, type Digest, movedDigest } from "../cycles/digest.js";
import type { Cell, EngineOptions, Snapshot, Universe } from "../universe.js";
import { Board, type Square, type Tile } from "./board.js";
import { growthOf } from "./growth.js";
import { MAX_TILE_SIDE, type RangeKernel } from "./layout.js";
import type { PatchSizes } from "./patches.js";
import { Rectangle } from "./rectangle.js";
import { Scheduler } from "./scheduler.js";
import { Stepper } from "./stepper.js";

const MIN_TILE_SIDE = 128;
const MAX_PATCH_SIDE = 5 * MAX_TILE_SIDE;

export class RangeUniverse implements Universe {
  readonly engine = "range";
  generation = 0n;

  private readonly heap: Heap;
  private readonly scheduler: Scheduler;
  private readonly board: Board;
  private readonly maxMemory: number;
  /** The board's (0, 0): a bounded axis's first cell, or else an even coordinate near the pattern. */
  private origin = { x: 0n, y: 0n };
  /** Which square of each tile holds this generation. */
  private parity = 0;
  /** The cells as `count` last read them, until any may have changed. */
  private counted?: Cells;

  constructor(
    readonly rule: Rule,
    readonly grid: Grid,
    kernel: Kernel,
    options: EngineOptions,
  ) {
    const transitions = rule.transitions as readonly RangeTransition[];
    checkGrid(grid, transitions[0].weights);
    const sizes = sizesFor(transitions[0].weights);
    this.maxMemory = Math.min(options.maxMemory ?? MAX_HEAP_BYTES, MAX_HEAP_BYTES);
    this.heap = new Heap();
    const exports = instantiate<RangeKernel>(kernel(), this.heap.memory);
    const stepper = new Stepper(this.heap, exports, transitions, sizes, this.maxMemory);
    this.board = new Board(this.heap, exports, grid, sizes.tileSide, stepper.end, this.maxMemory);
    this.scheduler = new Scheduler(this.board, stepper, growthOf(transitions));
  }

  get population(): bigint {
    let population = 0;
    for (const { squares } of this.board.tiles) population += this.board.populationOf(squares[this.parity]);
    return BigInt(population);
  }

  count(state: number): bigint {
    this.counted ??= this.snapshot().cells;
    return this.counted.count(state);
  }

  get bounds(): Box {
    const { left, top, right, bottom } = this.board.boundsOf([this.parity]);
    return left > right ? EMPTY_BOX : moveBox(box(left, top, right - left, bottom - top), this.origin.x, this.origin.y);
  }

  advance(target: bigint, deadline = Infinity): void {
    this.counted = undefined;
    while (this.generation < target) {
      if (this.scheduler.isAsleep) this.setGeneration(target);
      else if (this.scheduler.stepUntil(deadline, this.parity)) this.setGeneration(this.generation + 1n);
      else return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    const { side } = this.board;
    const area = moveBox(areaOf(viewport), -this.origin.x, -this.origin.y);
    const [left, top, right, bottom] = [area.x, area.y, area.x + area.width, area.y + area.height].map(Number);
    const isInView = ({ column, row }: Tile) =>
      column * side < right && (column + 1) * side > left && row * side < bottom && (row + 1) * side > top;
    this.cellsOf([...this.board.tiles].filter(isInView)).raster(viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    this.counted = undefined;
    const { board } = this;
    for (const cell of cells) {
      if (board.tiles.size === 0) this.placeOriginNear(cell.x, cell.y);
      const [x, y] = [Number(cell.x - this.origin.x), Number(cell.y - this.origin.y)];
      if (!board.across.has(x) || !board.down.has(y)) continue;
      this.edit(x, y, 1, ({ address }, left, top) => {
        this.heap.bytes[address + top * board.side + left] = cell.state;
      });
    }
  }

  digest(): Digest {
    let sum = 0;
    for (const tile of this.board.tiles) sum = addDigests(sum, this.board.digestOf(tile, this.parity));
    return movedDigest(sum, this.origin.x, this.origin.y);
  }

  snapshot(): Snapshot {
    return { generation: this.generation, cells: this.cellsOf(this.board.tiles) };
  }

  restore({ generation, cells }: Snapshot): void {
    this.counted = undefined;
    const onGrid = cropped(cells, gridBox(this.grid, cells.bounds)).toTiles();
    if (2 * onGrid.store.tileCount * BLOCK_SIDE ** 2 > this.maxMemory) throw outOfMemory(this.maxMemory);
    this.board.clear();
    this.scheduler.reset();
    this.setGeneration(generation);
    const { x, y, width, height } = cells.bounds;
    this.placeOriginNear(x + width / 2n, y + height / 2n);

    const tiles = realigned(onGrid, this.origin.x, this.origin.y);
    const [dx, dy] = [Number(tiles.originX - this.origin.x), Number(tiles.originY - this.origin.y)];
    const block = tiles.newBlock();
    tiles.store.offsets.forEach((column, row, offset) => {
      if (tiles.readTile(offset, block).every((word) => word === 0)) return;
      this.edit(column * BLOCK_SIDE + dx, row * BLOCK_SIDE + dy, BLOCK_SIDE, (square, left, top) =>
        this.board.copyIn(block, square, left, top),
      );
    });
  }

  dispose(): void {
    this.heap.release();
  }

  private setGeneration(generation: bigint): void {
    this.generation = generation;
    this.parity = Number(generation & 1n);
  }

  /** Puts a cell near the middle of a tile, so that a small pattern around it needs no other. */
  private placeOriginNear(x: bigint, y: bigint): void {
    const half = BigInt(this.board.side / 2);
    this.origin = gridBox(this.grid, box((x & -BigInt(BLOCK_SIDE)) - half, (y & -BigInt(BLOCK_SIDE)) - half, 1, 1));
  }

  /** Has `write` change some of the cells from (x, y), `size` each way. They lie in one tile. */
  private edit(x: number, y: number, size: number, write: (square: Square, left: number, top: number) => void): void {
    const { side } = this.board;
    const tile = this.board.ensureTile(Math.floor(x / side), Math.floor(y / side));
    const [left, top] = [x & (side - 1), y & (side - 1)];
    const area = new Rectangle();
    area.cover(
      left,
      top,
      Math.min(left + size, tile.columnsOnGrid),
      Math.min(top + size, this.board.down.cellsIn(tile.row)),
    );
    write(tile.squares[this.parity], left, top);
    tile.squares[this.parity].noteChange(area);
    this.scheduler.noteEdit(tile, area);
  }

  private cellsOf(tiles: Iterable<Tile>): Cells {
    const builder = new TileBuilder();
    for (const tile of tiles) this.board.copyOut(tile, this.parity, this.rule.bitPlanes, builder);
    return builder.build(this.origin.x, this.origin.y);
  }
}

/** A patch has a border as wide as the range, so tiles and patches grow with that. */
function sizesFor({ reachX, reachY }: Weights): PatchSizes {
  let tileSide = MIN_TILE_SIDE;
  while (tileSide < 2 * reachX && tileSide < MAX_TILE_SIDE) tileSide *= 2;
  const maxSide = Math.min(Math.max(1, Math.floor((16 * reachX) / tileSide)) * tileSide, MAX_PATCH_SIDE);
  return { tileSide, maxSide, reachX, reachY };
}

function checkGrid(grid: Grid, { reachX }: Weights): void {
  const refuse = (cause: string) =>
    new LifeError("conflict", `cannot run on this grid (${describeGrid(grid)}): ${cause}`);
  if (!["infinite", "dead", "wrap"].includes(grid.edge) || grid.shiftX || grid.shiftY) {
    throw refuse(
      "its edges say what lies one cell beyond them, and a Larger than Life rule looks further\n" +
        "use --edge infinite, dead or wrap, with no shift",
    );
  }
  if (Math.min(grid.width, grid.height) < 2 * reachX) {
    throw refuse(`the rule looks ${reachX} cells away, so it needs at least ${2 * reachX} cells a side; raise --size`);
  }
}

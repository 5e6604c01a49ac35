// The engine for Larger than Life, on the plane, strips, and bounded grids of any size. Cells are bytes in sparse
// tiles (board.ts, layout.ts), and neighbourhoods are counted by running sums (plan.ts).
//
// A step writes over the generation before last. If nothing that a cell can see differs from two generations ago,
// then its next state is already there. So only the cells around changes are stepped, and still lifes, period 2
// and empty space cost nothing, even under a B0 rule whose two transitions alternate.
//
// Invariants:
// - Every tile with a `changed`, `changing` or `pending` part is awake.
// - A step never writes to the current generation, so cells can be read, and the step begun again, at any time.
// - Cells off a bounded grid are empty.
import { lowestBit } from "../../base/bits.js";
import { LifeError } from "../../base/error.js";
import { type Box, box, EMPTY_BOX, intersection, isEmpty, moveBox } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { MAX_REACH, TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE as BLOCK_SIDE, type TileCells } from "../../cells/tiles/tile-cells.js";
import { areaOf, type Viewport } from "../../cells/viewport.js";
import { describeGrid, type Grid, gridBox } from "../../pattern/grid.js";
import type { RangeTransition, Weights } from "../../rules/range/transition.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { Heap, instantiate, MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import { addDigests, type Digest, movedDigest } from "../cycles/digest.js";
import type { Cell, EngineOptions, Snapshot, Universe } from "../universe.js";
import { Axis } from "./axis.js";
import { Board, outOfReach, type Tile } from "./board.js";
import { MAX_TILE_SIDE, type RangeKernel } from "./layout.js";
import { Rectangle } from "./rectangle.js";
import { Stepper } from "./stepper.js";

const MIN_TILE_SIDE = 128;
/** Work is counted in vector additions, of which a core does one or two thousand million a second. */
const WORK_BETWEEN_PAUSES = 2 ** 19;
const MAX_WORK_PER_GENERATION = 2 ** 35;

export class RangeUniverse implements Universe {
  readonly engine = "range";
  readonly speciesCounts = [];
  generation = 0n;

  private readonly heap: Heap;
  private readonly across: Axis;
  private readonly down: Axis;
  private readonly stepper: Stepper;
  private readonly board: Board;
  private readonly maxMemory: number;
  private readonly awake = new Set<Tile>();
  /** The board's (0, 0): a bounded axis's first cell, or else an even coordinate near the pattern. */
  private origin = { x: 0n, y: 0n };
  /** Which square of each tile holds this generation. */
  private parity = 0;
  /** The step that a deadline cut short. */
  private unfinished?: Iterator<void>;
  private workSincePause = 0;

  constructor(
    readonly rule: Rule,
    readonly grid: Grid,
    kernel: Kernel,
    options: EngineOptions,
  ) {
    const transitions = rule.transitions as readonly RangeTransition[];
    checkGrid(grid, transitions[0].weights);
    // Each tile is stepped with a border as wide as the range, which a large tile keeps in proportion.
    let side = MIN_TILE_SIDE;
    while (side < 4 * rule.range && side < MAX_TILE_SIDE) side *= 2;
    this.across = new Axis(grid.width, grid.edge === "wrap", side);
    this.down = new Axis(grid.height, grid.edge === "wrap", side);
    this.maxMemory = Math.min(options.maxMemory ?? MAX_HEAP_BYTES, MAX_HEAP_BYTES);
    this.heap = new Heap();
    const exports = instantiate<RangeKernel>(kernel(), this.heap.memory);
    this.stepper = new Stepper(this.heap, exports, transitions, side, this.across, this.down, this.maxMemory);
    this.board = new Board(this.heap, exports, side, this.stepper.end, this.maxMemory);
  }

  get population(): bigint {
    let population = 0;
    for (const { squares } of this.board.tiles) population += this.board.populationOf(squares[this.parity]);
    return BigInt(population);
  }

  get bounds(): Box {
    const { board } = this;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { column, row, squares } of board.tiles) {
      if (board.populationOf(squares[this.parity]) === 0) continue;
      const { extent } = squares[this.parity];
      left = Math.min(left, column * board.side + extent.left);
      top = Math.min(top, row * board.side + extent.top);
      right = Math.max(right, column * board.side + extent.right);
      bottom = Math.max(bottom, row * board.side + extent.bottom);
    }
    return left > right ? EMPTY_BOX : moveBox(box(left, top, right - left, bottom - top), this.origin.x, this.origin.y);
  }

  advance(target: bigint, deadline = Infinity): void {
    while (this.generation < target) {
      if (this.awake.size === 0) {
        this.generation = target;
        this.parity = Number(target & 1n);
        return;
      }
      const step = this.unfinished ?? this.step();
      this.unfinished = undefined;
      while (!step.next().done) {
        if (performance.now() < deadline) continue;
        this.unfinished = step;
        return;
      }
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
    this.edit((set) => {
      for (const cell of cells) {
        if (this.board.tiles.size === 0) this.placeOriginNear(cell.x, cell.y);
        const [x, y] = [Number(cell.x - this.origin.x), Number(cell.y - this.origin.y)];
        if (!this.across.has(x) || !this.down.has(y)) continue;
        if (Math.max(Math.abs(x), Math.abs(y)) > MAX_REACH) throw outOfReach();
        set(x, y, cell.state);
      }
    });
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
    const tiles = cells.toTiles();
    if (2 * tiles.store.tileCount * BLOCK_SIDE ** 2 > this.maxMemory) throw outOfMemory(this.maxMemory);
    this.board.clear();
    this.awake.clear();
    this.generation = generation;
    this.parity = Number(generation & 1n);
    const { x, y, width, height } = tiles.bounds;
    this.placeOriginNear(x + width / 2n, y + height / 2n);
    this.edit((set) => this.copyIn(tiles, set));
  }

  dispose(): void {
    this.heap.release();
  }

  /** Pauses now and then, so that `advance` can look at the clock. */
  private *step(): Generator<void> {
    const { awake, board, stepper, parity } = this;
    const { workPerCell } = stepper.plan;
    for (const tile of awake) if (!tile.changed.isEmpty) this.wakeAround(tile);
    this.checkWork();

    for (const tile of awake) {
      const { pending } = tile;
      if (pending.isEmpty) {
        awake.delete(tile);
        board.removeIfEmpty(tile);
        continue;
      }
      stepper.gather(board, tile, parity);
      const workPerRow = pending.width * workPerCell;
      const rowsAtOnce = Math.ceil(WORK_BETWEEN_PAUSES / workPerRow);
      for (let top = pending.top; top < pending.bottom; top += rowsAtOnce) {
        const bottom = Math.min(top + rowsAtOnce, pending.bottom);
        stepper.stepRows(tile, parity, top, bottom);
        const changes = board.found();
        if (!changes.isEmpty) tile.squares[1 - parity].noteChange(changes);
        tile.changing.include(changes);
        this.workSincePause += workPerRow * (bottom - top + 2 * stepper.reachY);
        if (this.workSincePause < WORK_BETWEEN_PAUSES) continue;
        this.workSincePause = 0;
        yield;
      }
    }

    for (const { changed, changing, pending } of awake) {
      changed.clear();
      changed.include(changing);
      changing.clear();
      pending.clear();
    }
    this.generation++;
    this.parity = 1 - parity;
  }

  /** Marks as pending all the cells that can see a tile's changes. */
  private wakeAround({ column, row, changed }: Tile): void {
    const { side } = this.board;
    const { reachX, reachY } = this.stepper;
    const columns = this.across.cut(column * side + changed.left - reachX, column * side + changed.right + reachX);
    for (const down of this.down.cut(row * side + changed.top - reachY, row * side + changed.bottom + reachY)) {
      for (const across of columns) {
        if (across.tile === undefined || down.tile === undefined) continue;
        const tile = this.board.ensureTile(across.tile, down.tile);
        tile.pending.cover(across.inTile, down.inTile, across.inTile + across.length, down.inTile + down.length);
        this.awake.add(tile);
      }
    }
  }

  private checkWork(): void {
    let cells = 0;
    for (const { pending } of this.awake) if (!pending.isEmpty) cells += pending.width * pending.height;
    const most = Math.floor(MAX_WORK_PER_GENERATION / this.stepper.plan.workPerCell);
    if (cells <= most) return;
    throw new LifeError(
      "limit",
      `the rule is too costly here: ${cells} cells can change at once, and its neighbourhood allows ${most}\n` +
        "use a smaller grid or range, or a neighbourhood with straight sides, such as NM",
    );
  }

  /** Puts a cell in the middle of a tile, so that a small pattern around it needs no other. */
  private placeOriginNear(x: bigint, y: bigint): void {
    const half = BigInt(this.board.side / 2);
    this.origin = gridBox(this.grid, box((x & -2n) - half, (y & -2n) - half, 1, 1));
  }

  /** Lends a function that sets a cell of the board. An edited cell did not come from a step, so it is stepped twice. */
  private edit(work: (set: (x: number, y: number, state: number) => void) => void): void {
    const { board, parity } = this;
    const { side } = board;
    const edited = new Rectangle();
    let tile: Tile | undefined;
    const finishTile = () => {
      tile?.squares[parity].noteChange(edited);
      tile?.changed.include(edited);
      tile?.changing.include(edited);
      edited.clear();
    };
    this.unfinished = undefined;
    try {
      work((x, y, state) => {
        const [column, row] = [Math.floor(x / side) | 0, Math.floor(y / side) | 0];
        if (tile?.column !== column || tile.row !== row) {
          finishTile();
          tile = board.ensureTile(column, row);
          this.awake.add(tile);
        }
        const [left, top] = [x & (side - 1), y & (side - 1)];
        this.heap.bytes[tile.squares[parity].address + top * side + left] = state;
        edited.cover(left, top, left + 1, top + 1);
      });
    } finally {
      finishTile();
    }
  }

  private copyIn(cells: TileCells, set: (x: number, y: number, state: number) => void): void {
    const [dx, dy] = [Number(cells.originX - this.origin.x), Number(cells.originY - this.origin.y)];
    if (isEmpty(intersection(cells.bounds, gridBox(this.grid, cells.bounds)))) return;
    cells.store.offsets.forEach((column, row, offset) => {
      for (let line = 0; line < BLOCK_SIDE; line++) {
        const y = row * BLOCK_SIDE + line + dy;
        if (!this.down.has(y)) continue;
        for (let word = cells.occupied(offset + line); word !== 0; word &= word - 1) {
          const bit = lowestBit(word);
          const x = column * BLOCK_SIDE + bit + dx;
          if (this.across.has(x)) set(x, y, cells.stateAt(offset + line, bit));
        }
      }
    });
  }

  private cellsOf(tiles: Iterable<Tile>): Cells {
    const builder = new TileBuilder();
    for (const tile of tiles) this.board.copyOut(tile, this.parity, this.rule.bitPlanes, builder);
    return builder.build(this.origin.x, this.origin.y);
  }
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
    throw refuse(`the rule looks ${reachX} cells away, so it needs at least ${2 * reachX} cells a side, as in Golly`);
  }
}

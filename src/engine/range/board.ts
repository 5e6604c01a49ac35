// The range engine's cells: tiles of a byte a cell, made wherever something lives or may be born.
// Coordinates count from the corner of the tile at column 0 and row 0.
import { LifeError } from "../../base/error.js";
import { MAX_REACH, type TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE as BLOCK_SIDE } from "../../cells/tiles/tile-cells.js";
import { TileMap } from "../../cells/tiles/tile-map.js";
import type { Grid } from "../../pattern/grid.js";
import { type Heap, outOfMemory } from "../compile/wasm/heap.js";
import { type Digest, digestOfStates, movedDigest } from "../cycles/digest.js";
import { Axis } from "./axis.js";
import { BLOCK, FOUND, type RangeKernel, VECTOR_BYTES } from "./layout.js";
import { Rectangle } from "./rectangle.js";

/** A part of the board. `right` and `bottom` are exclusive. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A tile's cells at the even generations, or at the odd ones. */
export class Square {
  /** Holds all its non-empty cells. It is the smallest such while `population` is known. */
  readonly extent = new Rectangle();
  population: number | undefined = 0;
  digest: Digest | undefined = 0;

  constructor(readonly address: number) {}

  noteChange(area: Rectangle): void {
    this.extent.include(area);
    this.population = undefined;
    this.digest = undefined;
  }
}

export class Tile {
  /** Holds the cells that may differ from two generations ago. */
  readonly changed = new Rectangle();
  /** The same for the next generation, so far. */
  readonly changing = new Rectangle();
  /** Holds the cells that can see a changed one, and so must be stepped. */
  readonly pending = new Rectangle();

  constructor(
    readonly column: number,
    readonly row: number,
    readonly columnsOnGrid: number,
    readonly squares: readonly [even: Square, odd: Square],
  ) {}
}

export class Board {
  readonly across: Axis;
  readonly down: Axis;
  readonly tiles = new Set<Tile>();
  private readonly places = new TileMap<Tile>();
  /** The squares of tiles that were removed. They are empty. */
  private readonly spares: Tile["squares"][] = [];
  private readonly lastFound = new Rectangle();

  /** Tiles take the memory from `end` on. */
  constructor(
    private readonly heap: Heap,
    private readonly kernel: RangeKernel,
    grid: Grid,
    readonly side: number,
    private end: number,
    private readonly maxMemory: number,
  ) {
    this.across = new Axis(grid.width, grid.edge === "wrap", side);
    this.down = new Axis(grid.height, grid.edge === "wrap", side);
  }

  tileAt(column: number | undefined, row: number | undefined): Tile | undefined {
    return column === undefined || row === undefined ? undefined : this.places.get(column, row);
  }

  /** The tile at a place, made if need be. */
  ensureTile(column: number, row: number): Tile {
    let tile = this.places.get(column, row);
    if (tile) return tile;
    if (Math.max(Math.abs(column), Math.abs(row)) * this.side > MAX_REACH) {
      throw new LifeError("limit", "the pattern reaches past the limit of 2^34 cells from where it began");
    }
    tile = new Tile(column | 0, row | 0, this.across.cellsIn(column), this.spares.pop() ?? this.allocate());
    this.places.set(column, row, tile);
    this.tiles.add(tile);
    return tile;
  }

  removeIfEmpty(tile: Tile): void {
    if (tile.squares.some((square) => this.populationOf(square) > 0)) return;
    this.places.delete(tile.column, tile.row);
    this.tiles.delete(tile);
    this.spares.push(tile.squares);
  }

  clear(): void {
    for (const tile of this.tiles) {
      for (const square of tile.squares) {
        const { address, extent } = square;
        this.heap.bytes.fill(0, address + extent.top * this.side, address + extent.bottom * this.side);
        extent.clear();
        square.population = 0;
        square.digest = 0;
      }
      this.removeIfEmpty(tile);
    }
  }

  /** What the kernel found in its last call. The one object is reused. */
  found(): Rectangle {
    const { words } = this.heap;
    this.lastFound.clear();
    this.lastFound.cover(words[FOUND / 4], words[FOUND / 4 + 1], words[FOUND / 4 + 2], words[FOUND / 4 + 3]);
    return this.lastFound;
  }

  populationOf(square: Square): number {
    if (square.population !== undefined) return square.population;
    const { left, top, right, bottom } = square.extent;
    square.population = this.kernel.measure(square.address, this.side, left & -VECTOR_BYTES, top, right, bottom);
    square.extent.clear();
    square.extent.include(this.found());
    return square.population;
  }

  /** The smallest area around the cells in the squares of some parities. If there are none, `left` is Infinity. */
  boundsOf(parities: readonly number[]): Area {
    const { side } = this;
    const area = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const { column, row, squares } of this.tiles) {
      for (const parity of parities) {
        if (this.populationOf(squares[parity]) === 0) continue;
        const { extent } = squares[parity];
        area.left = Math.min(area.left, column * side + extent.left);
        area.top = Math.min(area.top, row * side + extent.top);
        area.right = Math.max(area.right, column * side + extent.right);
        area.bottom = Math.max(area.bottom, row * side + extent.bottom);
      }
    }
    return area;
  }

  digestOf({ column, row, squares }: Tile, parity: number): Digest {
    const square = squares[parity];
    if (this.populationOf(square) === 0) return 0;
    const { side } = this;
    const { left, top, width, height } = square.extent;
    square.digest ??= movedDigest(
      digestOfStates(this.heap.bytes, square.address + top * side + left, width, height, side),
      column * side + left,
      row * side + top,
    );
    return square.digest;
  }

  /** Adds a block of 32×32 cells (see cells/blocks.ts) to an empty part of a square. */
  copyIn(block: Int32Array, { address }: Square, left: number, top: number): void {
    const { words } = this.heap;
    for (let at = 0; at < block.length; at++) {
      const bitPlane = at >> 5;
      let word = (address + (top + (at & 31)) * this.side + left) >>> 2;
      // The product has a copy of the four bits at each multiple of 7, which puts bit i at the start of byte i.
      for (let bits = block[at]; bits !== 0; bits >>>= 4)
        words[word++] |= (((bits & 15) * 0x204081) & 0x01010101) << bitPlane;
    }
  }

  /** Adds a tile's cells to a builder that has the board's origin. */
  copyOut({ column, row, squares }: Tile, parity: number, bitPlanes: number, builder: TileBuilder): void {
    const { side } = this;
    const { address, extent } = squares[parity];
    const block = this.heap.words.subarray(BLOCK / 4, BLOCK / 4 + bitPlanes * BLOCK_SIDE);
    for (let y = extent.top & -BLOCK_SIDE; y < extent.bottom; y += BLOCK_SIDE) {
      for (let x = extent.left & -BLOCK_SIDE; x < extent.right; x += BLOCK_SIDE) {
        this.kernel.pack(address + y * side + x, side, bitPlanes);
        builder.addBlock((column * side + x) / BLOCK_SIDE, (row * side + y) / BLOCK_SIDE, block);
      }
    }
  }

  private allocate(): Tile["squares"] {
    const [address, area] = [this.end, this.side ** 2];
    // The kernel reads a vector past a row's end, and its loops need an address past that to stop at.
    const needed = address + 2 * area + 2 * VECTOR_BYTES;
    if (needed > this.maxMemory) throw outOfMemory(this.maxMemory);
    this.heap.reserve(needed > this.heap.bytes.length ? Math.min(1.25 * needed, this.maxMemory) : needed);
    this.end += 2 * area;
    return [new Square(address), new Square(address + area)];
  }
}

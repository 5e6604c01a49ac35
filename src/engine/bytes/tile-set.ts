import type { Box } from "../../cells/box.js";
import { TILE_SIDE, tileOf } from "../../cells/tiles/tile-cells.js";
import { TileMap } from "../../cells/tiles/tile-map.js";
import { type Heap, MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import type { Digest } from "../cycles/digest.js";
import type { GridGeometry, Lines } from "./geometry.js";
import { BUFFER_BYTES, type ByteKernel, TILE_BYTES } from "./layout.js";

/** About what a Tile and its entry in the map take, outside the kernel's memory. */
const OBJECT_BYTES = 400;
const FEWEST_TILES_TO_SWEEP = 64;

/** What has been worked out from a buffer's cells. */
interface Known {
  digest?: Digest;
  bounds?: Box;
}

/** A cell of a tile. */
export interface TileCell {
  readonly tile: Tile;
  readonly x: number;
  readonly y: number;
}

export class Tile {
  /** Bit b is set while the tile is in the list of awake tiles for buffer b. */
  awakeBits = 0;
  /** For each buffer. A change to its cells clears this. */
  readonly known: (Known | undefined)[] = [undefined, undefined];
  /** What the tile's place multiplies its digest by. */
  weight?: Digest;
  /** Those of the 3×3 tiles around this one that have been asked for, row by row. */
  neighbours?: Tile[];
  /** For those of its cells on a joined edge that have been asked about, by 32 × y + x: the places that copy it. */
  copies?: Map<number, TileCell[]>;

  constructor(
    readonly column: number,
    readonly row: number,
    readonly address: number,
    readonly columns: Lines,
    readonly rows: Lines,
  ) {}

  /** The address of buffer 0 or 1. */
  buffer(index: number): number {
    return this.address + index * BUFFER_BYTES;
  }

  knownOf(buffer: number): Known {
    this.known[buffer] ??= {};
    return this.known[buffer];
  }
}

/** The tiles that exist, and the memory that they take. A tile is made when it is first asked for. */
export class TileSet {
  all: Tile[] = [];

  /** Indexes into `all`. */
  private indexes = new TileMap();
  private readonly freeAddresses: number[] = [];
  private readonly mostTiles: number;
  private reserved = 0;
  private sweepAt = 0;

  /** Tiles take the memory from `end` on. */
  constructor(
    private readonly kernel: ByteKernel,
    private readonly heap: Heap,
    private end: number,
    private readonly geometry: GridGeometry,
    private readonly maxMemory: number,
  ) {
    this.mostTiles = Math.min(maxMemory, MAX_HEAP_BYTES - end) / (TILE_BYTES + OBJECT_BYTES);
  }

  at(column: number, row: number): Tile {
    const index = this.indexes.get(column, row);
    return index === undefined ? this.make(column, row) : this.all[index];
  }

  neighbour(tile: Tile, dx: number, dy: number): Tile {
    const place = 3 * (dy + 1) + dx + 1;
    tile.neighbours ??= new Array(9);
    tile.neighbours[place] ??= this.at(tile.column + dx, tile.row + dy);
    return tile.neighbours[place];
  }

  /** The places just outside the grid that stand for a cell on its edge. */
  copiesOf(tile: Tile, x: number, y: number): TileCell[] {
    tile.copies ??= new Map();
    let places = tile.copies.get(TILE_SIDE * y + x);
    if (!places) {
      const points = this.geometry.copiesOf(tile.column * TILE_SIDE + x, tile.row * TILE_SIDE + y);
      places = points.map(([x, y]) => ({ tile: this.at(tileOf(x), tileOf(y)), x: x & 31, y: y & 31 }));
      tile.copies.set(TILE_SIDE * y + x, places);
    }
    return places;
  }

  /**
   * Frees unused tiles now and then, and throws if too many are left. Memory is checked only here, between
   * steps and edits, so that running out of it never leaves one half done.
   */
  makeRoom(): void {
    if (this.all.length <= this.sweepAt) return;
    this.sweep();
    this.checkRoomFor(this.all.length);
    const { length } = this.all;
    // Even near the limit, some tiles must be made between sweeps, or a run would spend all its time sweeping.
    this.sweepAt = Math.max(Math.min(2 * length + FEWEST_TILES_TO_SWEEP, this.mostTiles), 1.02 * length);
  }

  checkRoomFor(tileCount: number): void {
    if (tileCount > this.mostTiles) throw outOfMemory(this.maxMemory);
  }

  private make(column: number, row: number): Tile {
    const address = this.freeAddresses.pop() ?? this.extend();
    this.heap.words.fill(0, address / 4, (address + TILE_BYTES) / 4);
    const tile = new Tile(column, row, address, this.geometry.columnsOf(column), this.geometry.rowsOf(row));
    this.add(tile);
    return tile;
  }

  private extend(): number {
    // Growing the memory is slow, and pages cost nothing until they are touched.
    if (this.end + TILE_BYTES > this.reserved) {
      const size = Math.min(1.5 * this.end + TILE_BYTES, MAX_HEAP_BYTES);
      this.heap.reserve(Math.max(size, this.end + TILE_BYTES));
      this.reserved = size;
    }
    this.end += TILE_BYTES;
    return this.end - TILE_BYTES;
  }

  private add(tile: Tile): void {
    this.indexes.set(tile.column, tile.row, this.all.length);
    this.all.push(tile);
  }

  private sweep(): void {
    const { all, kernel } = this;
    this.all = [];
    this.indexes = new TileMap();
    for (const tile of all) {
      tile.neighbours = tile.copies = undefined;
      if (tile.awakeBits || kernel.hasCells(tile.buffer(0)) || kernel.hasCells(tile.buffer(1))) this.add(tile);
      else this.freeAddresses.push(tile.address);
    }
  }
}

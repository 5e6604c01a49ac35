import { lowestBit } from "../../base/arithmetic.js";
import { TILE_SIDE, type TileCells, tileOf } from "../../cells/tiles/tile-cells.js";
import type { Heap } from "../compile/wasm/heap.js";
import { BufferField, type ByteKernel, MASK_BYTES, MAX_BIT_PLANES, ROW_BYTES, Scratch } from "./layout.js";
import type { Tile, TileSet } from "./tile-set.js";

const LAST = TILE_SIDE - 1;
/** A tile's first and last line. */
const OUTER_LINES = 1 | (1 << LAST);
const [CHANGED, CHOSEN, BIT_PLANES] = [Scratch.changed / 4, Scratch.chosen / 4, Scratch.bitPlanes / 4];
const BIT_PLANES_END = BIT_PLANES + (MAX_BIT_PLANES * MASK_BYTES) / 4;

/** Steps and edits the tiles, and passes each change on to the halos and edges that hold a copy of the cell. */
export class Board {
  /** The buffer that holds this generation. */
  current = 0;

  private readonly populations = [0, 0];
  /** For each buffer, the tiles that have due cells in it. */
  private readonly awake: Tile[][] = [[], []];
  /** Whether an edit may have put cells on the ring that a `border` edge keeps empty. */
  private hasCellsOnBorder = false;

  constructor(
    private readonly kernel: ByteKernel,
    private readonly heap: Heap,
    readonly tiles: TileSet,
  ) {}

  get population(): number {
    return this.populations[this.current];
  }

  /** How many tiles the next step will look at. */
  get awakeTiles(): number {
    return this.awake[this.current].length;
  }

  /** How many cells the last step worked out, and edits since then have set. */
  get recentWork(): number {
    return this.heap.words[Scratch.cellsSet / 4] >>> 0;
  }

  /** Whether every later generation equals one of the two that are stored. */
  get isAsleep(): boolean {
    return this.awake[0].length + this.awake[1].length === 0;
  }

  step(): void {
    this.tiles.makeRoom();
    this.heap.words[Scratch.cellsSet / 4] = 0;
    const from = this.current;
    const to = 1 - from;
    const awake = this.awake[from];
    for (let tile = awake.pop(); tile; tile = awake.pop()) {
      tile.awakeBits &= ~(1 << from);
      const rows = this.kernel.step(tile.buffer(from), tile.buffer(to), tile.columns.stepped, tile.rows.stepped);
      if (rows !== 0) this.passOn(tile, to, rows);
    }
    this.takePopulationChange(to);
    if (this.hasCellsOnBorder) this.clearBorder();
    this.current = to;
  }

  /** Takes in cells, whose origin must be the tiles'. The board must be empty. */
  load(cells: TileCells): void {
    const block = cells.newBlock();
    this.heap.words[Scratch.cellsSet / 4] = 0;
    this.tiles.checkRoomFor(cells.store.tileCount);
    this.heap.words.fill(0, BIT_PLANES, BIT_PLANES_END);
    cells.store.offsets.forEach((column, row, offset) => {
      const { words } = this.heap;
      words.set(cells.readTile(offset, block), BIT_PLANES);
      for (let y = 0; y < TILE_SIDE; y++) words[CHOSEN + y] = cells.occupied(offset + y);
      this.write(this.tiles.at(column, row), -1);
    });
    this.tiles.makeRoom();
  }

  set(x: number, y: number, state: number): void {
    this.tiles.makeRoom();
    const { words } = this.heap;
    words[CHOSEN + (y & LAST)] = 1 << (x & LAST);
    for (let bitPlane = 0; bitPlane < MAX_BIT_PLANES; bitPlane++) {
      words[BIT_PLANES + bitPlane * TILE_SIDE + (y & LAST)] = -((state >> bitPlane) & 1);
    }
    this.write(this.tiles.at(tileOf(x), tileOf(y)), 1 << (y & LAST));
  }

  /** Sets the chosen cells of some rows from the scratch, as far as they are in the grid. */
  private write(tile: Tile, rows: number): void {
    const { current } = this;
    const { words } = this.heap;
    for (let left = rows; left !== 0; left &= left - 1) words[CHOSEN + lowestBit(left)] &= tile.columns.inGrid;
    const changedRows = this.kernel.write(tile.buffer(current), tile.buffer(1 - current), rows & tile.rows.inGrid);
    if (changedRows === 0) return;
    this.wake(tile, 1 - current);
    this.passOn(tile, current, changedRows);
    this.takePopulationChange(current);
    this.hasCellsOnBorder ||= hasBorder(tile);
  }

  /** A `border` edge's ring is never stepped, so cells drawn on it would come back two generations on. This erases them. */
  private clearBorder(): void {
    this.heap.words.fill(0, BIT_PLANES, BIT_PLANES_END);
    for (const tile of this.tiles.all.filter(hasBorder)) {
      for (let y = 0; y < TILE_SIDE; y++) {
        this.heap.words[CHOSEN + y] = (tile.rows.stepped >>> y) & 1 ? ~tile.columns.stepped : -1;
      }
      this.write(tile, -1);
    }
    this.hasCellsOnBorder = false;
  }

  /** Follows up the changes that the kernel has just made to some rows of a tile. */
  private passOn(tile: Tile, buffer: number, changedRows: number): void {
    this.wake(tile, buffer);
    tile.known[buffer] = undefined;
    const { words, bytes } = this.heap;
    const joinedColumns = tile.columns.joined;
    const joinedRows = tile.rows.joined;
    for (let rows = changedRows; rows !== 0; rows &= rows - 1) {
      const y = lowestBit(rows);
      const copied = ((OUTER_LINES | joinedRows) >>> y) & 1 ? -1 : OUTER_LINES | joinedColumns;
      for (let cells = words[CHANGED + y] & copied; cells !== 0; cells &= cells - 1) {
        const x = lowestBit(cells);
        const state = bytes[tile.buffer(buffer) + BufferField.cells + y * ROW_BYTES + x];
        this.copyToHalos(tile, buffer, x, y, state);
        if (((joinedColumns >>> x) | (joinedRows >>> y)) & 1) this.copyAcrossEdges(tile, buffer, x, y, state);
      }
    }
  }

  private copyToHalos(tile: Tile, buffer: number, x: number, y: number, state: number): void {
    const dx = x === 0 ? -1 : x === LAST ? 1 : 0;
    const dy = y === 0 ? -1 : y === LAST ? 1 : 0;
    const across = x - dx * TILE_SIDE;
    const down = y - dy * TILE_SIDE;
    if (dx) this.writeCopy(this.tiles.neighbour(tile, dx, 0), buffer, across, y, state);
    if (dy) this.writeCopy(this.tiles.neighbour(tile, 0, dy), buffer, x, down, state);
    if (dx && dy) this.writeCopy(this.tiles.neighbour(tile, dx, dy), buffer, across, down, state);
  }

  private copyAcrossEdges(tile: Tile, buffer: number, x: number, y: number, state: number): void {
    for (const copy of this.tiles.copiesOf(tile, x, y)) {
      this.writeCopy(copy.tile, buffer, copy.x, copy.y, state);
      this.copyToHalos(copy.tile, buffer, copy.x, copy.y, state);
    }
  }

  private writeCopy(tile: Tile, buffer: number, x: number, y: number, state: number): void {
    this.kernel.writeCopy(tile.buffer(buffer), x, y, state);
    this.wake(tile, buffer);
  }

  private wake(tile: Tile, buffer: number): void {
    if (tile.awakeBits & (1 << buffer)) return;
    tile.awakeBits |= 1 << buffer;
    this.awake[buffer].push(tile);
  }

  private takePopulationChange(buffer: number): void {
    const { words } = this.heap;
    this.populations[buffer] += words[Scratch.populationChange / 4];
    words[Scratch.populationChange / 4] = 0;
  }
}

function hasBorder({ columns, rows }: Tile): boolean {
  return columns.stepped !== columns.inGrid || rows.stepped !== rows.inGrid;
}

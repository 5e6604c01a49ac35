// Reads and writes the cells in one buffer of the tiles. Coordinates count from that buffer's origin.
import { highestBit, lowBits, lowestBit } from "../../base/arithmetic.js";
import { inStages, type Stages } from "../../base/stages.js";
import { type Box, box, EMPTY_BOX, intersection, isEmpty } from "../../cells/box.js";
import { areaOf, locateDot, type Viewport } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE, type TileStore } from "../../cells/tiles/tile-cells.js";
import type { Heap } from "../compile/wasm/heap.js";
import type { TileAllocator } from "./allocator.js";
import { BIT_PLANE_BYTES, TILE, TILE_HEIGHT, TILE_WIDTH, type TileKernel, wordOfRow } from "./layout.js";

const BIT_PLANE_WORDS = BIT_PLANE_BYTES / 4;
const TILES_PER_STAGE = 2048;
/** Holds every tile, and has sides that are exact as numbers. */
const WITHIN_REACH = box(-(2 ** 40), -(2 ** 40), 2 ** 41, 2 ** 41);

/** One of a pattern's square tiles is two of the engine's, one above the other. */
export class TileBuffers {
  constructor(
    private readonly tiles: TileAllocator,
    private readonly kernel: TileKernel,
    private readonly heap: Heap,
    private readonly bitPlanes: number,
  ) {}

  /** Writes cells when there are no tiles yet. It yields after every few tiles. */
  *write(buffer: number, store: TileStore): Stages {
    const bitPlanes = store.bitPlanes.slice(0, this.bitPlanes);
    const written: number[] = [];
    let nextStage = TILES_PER_STAGE;
    for (const [row, squares] of store.offsets.sortedRows()) {
      for (let half = 0; half < 2; half++) {
        for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
          for (const square of squares) {
            const first = square[1] + half * TILE_HEIGHT;
            if (!hasCells(bitPlanes[bitPlane], first)) continue;
            const tile = this.tiles.at(square[0], 2 * row + half);
            this.copyIn(bitPlanes[bitPlane], first, this.cellsOf(tile, buffer, bitPlane));
            written.push(tile);
          }
        }
      }
      if (written.length < nextStage) continue;
      nextStage = written.length + TILES_PER_STAGE;
      yield;
    }
    yield* inStages(0, written.length, TILES_PER_STAGE, (from, to) => {
      for (const tile of written.slice(from, to)) this.tiles.touch(tile, buffer);
    });
  }

  /** The state of a cell, which must lie in the tile. */
  stateIn(tile: number, buffer: number, x: number, y: number): number {
    return this.stateAt(this.cellsOf(tile, buffer, 0) + wordOfRow(y & 15), x);
  }

  private stateAt(at: number, x: number): number {
    const { words } = this.heap;
    let state = 0;
    for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
      state |= ((words[at + bitPlane * BIT_PLANE_WORDS] >>> x) & 1) << bitPlane;
    }
    return state;
  }

  /** Sets a cell and wakes the tiles around it, unless it is in that state already. */
  set(buffer: number, x: number, y: number, state: number): void {
    const column = Math.floor(x / TILE_WIDTH) | 0;
    const row = Math.floor(y / TILE_HEIGHT) | 0;
    if (this.stateIn(this.kernel.find(column, row), buffer, x, y) === state) return;
    const tile = this.tiles.at(column, row);
    this.tiles.touch(tile, buffer);
    const { words } = this.heap;
    const bit = 1 << (x & 31);
    for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
      const at = this.cellsOf(tile, buffer, bitPlane) + wordOfRow(y & 15);
      words[at] = (state >> bitPlane) & 1 ? words[at] | bit : words[at] & ~bit;
    }
  }

  read(buffer: number): TileBuilder {
    const { words } = this.heap;
    const builder = new TileBuilder();
    for (let tile = 1; tile < this.tiles.end; tile++) {
      const column = words[this.tiles.field(tile, TILE.column)];
      const row = words[this.tiles.field(tile, TILE.row)];
      const cells = this.visibleCells(tile, buffer);
      for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
        const at = cells + bitPlane * BIT_PLANE_WORDS;
        if (!hasCells(words, at)) continue;
        const first = builder.tile(column, row >> 1) + ((row * TILE_HEIGHT) & (TILE_SIDE - 1));
        const bits = builder.bitPlane(bitPlane);
        for (let y = 0; y < TILE_HEIGHT; y++) bits[first + y] = words[at + wordOfRow(y)];
      }
    }
    return builder;
  }

  /** As `Cells.raster`. The rows under a row of dots are merged first, so the work goes by dots and not by cells. */
  raster(buffer: number, viewport: Viewport, dots: Uint8Array): void {
    dots.fill(0);
    const area = intersection(areaOf(viewport), WITHIN_REACH);
    if (isEmpty(area)) return;
    const { words } = this.heap;
    const [left, top, right, bottom] = [area.x, area.y, area.x + area.width, area.y + area.height].map(Number);
    const [dotX, restX, side] = locateDot(area.x - viewport.x, viewport.zoom);
    const [dotY, restY] = locateDot(area.y - viewport.y, viewport.zoom);
    for (let tile = 1; tile < this.tiles.end; tile++) {
      const x = words[this.tiles.field(tile, TILE.column)] * TILE_WIDTH;
      const tileTop = words[this.tiles.field(tile, TILE.row)] * TILE_HEIGHT;
      if (x >= right || x + TILE_WIDTH <= left || tileTop >= bottom || tileTop + TILE_HEIGHT <= top) continue;
      const cells = this.visibleCells(tile, buffer);
      const inView = lowBits(right - x) & ~lowBits(Math.max(left - x, 0));
      for (let y = Math.max(top, tileTop), end = Math.min(bottom, tileTop + TILE_HEIGHT); y < end; ) {
        const down = Math.floor((restY + y - top) / side);
        const next = Math.min(end, top - restY + (down + 1) * side);
        const [first, last] = [(y - tileTop) | 0, (next - tileTop) | 0];
        for (let word = this.merged(cells, first, last) & inView; word !== 0; ) {
          const bit = lowestBit(word);
          const along = restX + x + bit - left;
          const dot = Math.floor(along / side);
          dots[(dotY + down) * viewport.width + dotX + dot] ||= this.firstStateDown(cells, first, bit);
          word &= ~lowBits(bit + (dot + 1) * side - along);
        }
        y = next;
      }
    }
  }

  /** A bit for each column of a tile that holds a cell in the rows from `first` to before `end`. */
  private merged(cells: number, first: number, end: number): number {
    const { words } = this.heap;
    let word = 0;
    for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
      for (let row = first; row < end; row++) word |= words[cells + bitPlane * BIT_PLANE_WORDS + wordOfRow(row)];
    }
    return word;
  }

  /** The column must hold a cell at or below the row. */
  private firstStateDown(cells: number, row: number, bit: number): number {
    if (this.bitPlanes === 1) return 1;
    return this.stateAt(cells + wordOfRow(row), bit) || this.firstStateDown(cells, row + 1, bit);
  }

  bounds(buffer: number): Box {
    const { words } = this.heap;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let tile = 1; tile < this.tiles.end; tile++) {
      const x = words[this.tiles.field(tile, TILE.column)] * TILE_WIDTH;
      const y = words[this.tiles.field(tile, TILE.row)] * TILE_HEIGHT;
      if (x >= left && x + TILE_WIDTH <= right && y >= top && y + TILE_HEIGHT <= bottom) continue;
      let columns = 0;
      let rows = 0;
      const cells = this.visibleCells(tile, buffer);
      for (let bitPlane = 0; bitPlane < this.bitPlanes; bitPlane++) {
        const at = cells + bitPlane * BIT_PLANE_WORDS;
        for (let row = 0; row < TILE_HEIGHT; row++) {
          const word = words[at + wordOfRow(row)];
          columns |= word;
          if (word !== 0) rows |= 1 << row;
        }
      }
      if (columns === 0) continue;
      left = Math.min(left, x + lowestBit(columns));
      right = Math.max(right, x + highestBit(columns));
      top = Math.min(top, y + lowestBit(rows));
      bottom = Math.max(bottom, y + highestBit(rows));
    }
    return left > right ? EMPTY_BOX : box(left, top, right - left + 1, bottom - top + 1);
  }

  private copyIn(bits: Int32Array, first: number, at: number): void {
    const { words } = this.heap;
    for (let y = 0; y < TILE_HEIGHT; y++) words[at + wordOfRow(y)] = bits[first + y];
  }

  private visibleCells(tile: number, buffer: number): number {
    return this.tiles.isAtEdge(tile) ? this.kernel.visibleCells(tile, buffer) >>> 2 : this.cellsOf(tile, buffer, 0);
  }

  private cellsOf(tile: number, buffer: number, bitPlane: number): number {
    return this.tiles.field(tile, TILE.cells(this.bitPlanes, buffer, bitPlane));
  }
}

function hasCells(words: Int32Array, first: number): boolean {
  for (let at = first; at < first + TILE_HEIGHT; at++) if (words[at] !== 0) return true;
  return false;
}

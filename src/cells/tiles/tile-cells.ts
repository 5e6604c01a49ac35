// Cells as sparse bit planes. The plane is cut into tiles of 32×32 cells, counted from an origin that
// may lie anywhere, and only tiles that have been written to are stored.
//
// The cell (x, y) from the origin is in the tile at column floor(x / 32) and row floor(y / 32). If that
// tile's offset is t, bit p of the cell's state is bit (x & 31) of bitPlanes[p][t + (y & 31)].
import { bitCount, highestBit, lowBits, lowestBit } from "../../base/bits.js";
import { countStates } from "../blocks.js";
import { type Box, box, EMPTY_BOX, intersection, isEmpty, moveBox } from "../box.js";
import { areaOf, locateDot, type Row, type Viewport } from "../viewport.js";
import type { TileMap } from "./tile-map.js";

export const TILE_SIDE = 32;

const BYTES_PER_MAP_ENTRY = 48;

/** What tiles hold, wherever their origin is. The fields after `bitPlanes` are filled in when first asked for. */
export interface TileStore {
  readonly offsets: TileMap;
  readonly tileCount: number;
  /** There is always at least one. */
  readonly bitPlanes: readonly Int32Array[];
  bounds?: Box;
  population?: bigint;
  highestState?: number;
  /** Indexed by state. */
  counts?: Float64Array;
}

/** `Cells` as tiles. */
export class TileCells {
  constructor(
    readonly store: TileStore,
    readonly originX: bigint,
    readonly originY: bigint,
  ) {}

  get bounds(): Box {
    this.store.bounds ??= this.measure();
    return moveBox(this.store.bounds, this.originX, this.originY);
  }

  get population(): bigint {
    this.store.population ??= this.countOccupied();
    return this.store.population;
  }

  get highestState(): number {
    this.store.highestState ??= this.findHighestState();
    return this.store.highestState;
  }

  get byteSize(): number {
    const { bitPlanes, tileCount } = this.store;
    return bitPlanes.length * bitPlanes[0].byteLength + tileCount * BYTES_PER_MAP_ENTRY;
  }

  count(state: number): bigint {
    if (this.store.bitPlanes.length === 1) return state === 1 ? this.population : 0n;
    this.store.counts ??= this.countEachState();
    return BigInt(this.store.counts[state] ?? 0);
  }

  moved(dx: bigint, dy: bigint): TileCells {
    return new TileCells(this.store, this.originX + dx, this.originY + dy);
  }

  toTiles(): TileCells {
    return this;
  }

  *rows(area: Box): Iterable<Row> {
    const window = this.windowOn(area);
    if (!window) return;
    const { left, right, top, bottom } = window;
    const dx = Number(this.originX - area.x);
    const dy = Number(this.originY - area.y);
    for (const [row, all] of this.store.offsets.sortedRows(tileOf(top), tileOf(bottom - 1))) {
      const tiles = all.filter(([column]) => column >= tileOf(left) && column <= tileOf(right - 1));
      for (let y = Math.max(top, row * TILE_SIDE); y < Math.min(bottom, (row + 1) * TILE_SIDE); y++) {
        const runs: number[] = [];
        for (const [column, offset] of tiles) {
          const x = column * TILE_SIDE;
          this.appendRuns(runs, offset + (y & 31), spanMask(left - x, right - x), x + dx);
        }
        if (runs.length > 0) yield { y: y + dy, runs };
      }
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    dots.fill(0);
    const window = this.windowOn(areaOf(viewport));
    if (!window) return;
    const { left, right, top, bottom } = window;
    const [dotX, restX, side] = locateDot(this.originX + BigInt(left) - viewport.x, viewport.zoom);
    const [dotY, restY] = locateDot(this.originY + BigInt(top) - viewport.y, viewport.zoom);
    this.store.offsets.forEach((column, row, offset) => {
      const x = column * TILE_SIDE;
      const visible = spanMask(left - x, right - x);
      if (visible === 0) return;
      // The rows that share a row of dots are merged first, so the work goes by dots and not by cells.
      for (let y = Math.max(top, row * TILE_SIDE), end = Math.min(bottom, (row + 1) * TILE_SIDE); y < end; ) {
        const down = Math.floor((restY + y - top) / side);
        const rows = Math.min(end - y, (down + 1) * side - (restY + y - top)) | 0;
        const first = offset + (y & 31);
        let word = 0;
        for (let at = first; at < first + rows; at++) word |= this.occupied(at);
        for (word &= visible; word !== 0; ) {
          const bit = lowestBit(word);
          const along = restX + x + bit - left;
          const dot = Math.floor(along / side);
          dots[(dotY + down) * viewport.width + dotX + dot] ||= this.firstStateDown(first, bit);
          word &= ~lowBits(bit + (dot + 1) * side - along);
        }
        y += rows;
      }
    });
  }

  /** The non-empty cells of the word at an offset. */
  occupied(at: number): number {
    const { bitPlanes } = this.store;
    let word = bitPlanes[0][at];
    for (let bitPlane = 1; bitPlane < bitPlanes.length; bitPlane++) word |= bitPlanes[bitPlane][at];
    return word;
  }

  /** The cells in a state, of the word at an offset. */
  inState(at: number, state: number): number {
    const { bitPlanes } = this.store;
    let word = state >> bitPlanes.length === 0 ? -1 : 0;
    for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
      word &= (state >> bitPlane) & 1 ? bitPlanes[bitPlane][at] : ~bitPlanes[bitPlane][at];
    }
    return word;
  }

  /** The state of one cell of the word at an offset. */
  stateAt(at: number, bit: number): number {
    const { bitPlanes } = this.store;
    let state = 0;
    for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++)
      state |= ((bitPlanes[bitPlane][at] >>> bit) & 1) << bitPlane;
    return state;
  }

  /** An empty block (see blocks.ts) with room for a tile. */
  newBlock(): Int32Array {
    return new Int32Array(this.store.bitPlanes.length * TILE_SIDE);
  }

  /** Copies the tile at an offset into a block from `newBlock`. */
  readTile(offset: number, block: Int32Array): Int32Array {
    const { bitPlanes } = this.store;
    for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
      const words = bitPlanes[bitPlane];
      for (let y = 0; y < TILE_SIDE; y++) block[bitPlane * TILE_SIDE + y] = words[offset + y];
    }
    return block;
  }

  /** Copies any 32×32 cells, from (x, y) past the origin, into a block that has at least as many bit planes. */
  readSquare(x: number, y: number, block: Int32Array): void {
    const { offsets, bitPlanes } = this.store;
    const [intoX, intoY] = [x & 31, y & 31];
    block.fill(0);
    for (let south = 0; south <= Math.sign(intoY); south++) {
      for (let east = 0; east <= Math.sign(intoX); east++) {
        const offset = offsets.get(tileOf(x) + east, tileOf(y) + south);
        if (offset === undefined) continue;
        const [first, end] = south ? [TILE_SIDE - intoY, TILE_SIDE] : [0, TILE_SIDE - intoY];
        for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
          for (let line = first; line < end; line++) {
            const word = bitPlanes[bitPlane][offset + ((line + intoY) & 31)];
            block[bitPlane * TILE_SIDE + line] |= east ? word << (TILE_SIDE - intoX) : word >>> intoX;
          }
        }
      }
    }
  }

  /** The state of the first cell in a bit's column, from the word at an offset down. There must be one. */
  private firstStateDown(first: number, bit: number): number {
    if (this.store.bitPlanes.length === 1) return 1;
    let at = first;
    while (((this.occupied(at) >>> bit) & 1) === 0) at++;
    return this.stateAt(at, bit);
  }

  private appendRuns(runs: number[], at: number, mask: number, x: number): void {
    const isTwoState = this.store.bitPlanes.length === 1;
    for (let word = this.occupied(at) & mask; word !== 0; ) {
      const start = lowestBit(word);
      const state = isTwoState ? 1 : this.stateAt(at, start);
      const others = ~(isTwoState ? word : word & this.inState(at, state)) & (-1 << start);
      const end = others === 0 ? TILE_SIDE : lowestBit(others);
      const last = runs.length - 3;
      if (start === 0 && last >= 0 && runs[last] + runs[last + 1] === x && runs[last + 2] === state) {
        runs[last + 1] += end;
      } else {
        runs.push(x + start, end - start, state);
      }
      word &= ~lowBits(end);
    }
  }

  /** The part of an area that can hold cells, measured from the origin. */
  private windowOn(area: Box): { left: number; right: number; top: number; bottom: number } | undefined {
    const part = intersection(area, this.bounds);
    if (isEmpty(part)) return undefined;
    const left = Number(part.x - this.originX);
    const top = Number(part.y - this.originY);
    return { left, top, right: left + Number(part.width), bottom: top + Number(part.height) };
  }

  private countOccupied(): bigint {
    let total = 0;
    for (let at = 0; at < this.store.tileCount * TILE_SIDE; at++) total += bitCount(this.occupied(at));
    return BigInt(total);
  }

  private countEachState(): Float64Array {
    const counts = new Float64Array(2 ** this.store.bitPlanes.length);
    const block = this.newBlock();
    for (let tile = 0; tile < this.store.tileCount; tile++) {
      countStates(this.readTile(tile * TILE_SIDE, block), TILE_SIDE, counts);
    }
    return counts;
  }

  private findHighestState(): number {
    const { bitPlanes, tileCount } = this.store;
    if (bitPlanes.length === 1) return isEmpty(this.bounds) ? 0 : 1;
    let highest = 0;
    for (let at = 0; at < tileCount * TILE_SIDE; at++) {
      let candidates = -1;
      let state = 0;
      for (let bitPlane = bitPlanes.length - 1; bitPlane >= 0; bitPlane--) {
        if ((candidates & bitPlanes[bitPlane][at]) === 0) continue;
        candidates &= bitPlanes[bitPlane][at];
        state |= 1 << bitPlane;
      }
      highest = Math.max(highest, state);
    }
    return highest;
  }

  private measure(): Box {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    this.store.offsets.forEach((column, row, offset) => {
      let columns = 0;
      let rows = 0;
      for (let y = 0; y < TILE_SIDE; y++) {
        const word = this.occupied(offset + y);
        columns |= word;
        if (word !== 0) rows |= 1 << y;
      }
      if (columns === 0) return;
      left = Math.min(left, column * TILE_SIDE + lowestBit(columns));
      right = Math.max(right, column * TILE_SIDE + highestBit(columns));
      top = Math.min(top, row * TILE_SIDE + lowestBit(rows));
      bottom = Math.max(bottom, row * TILE_SIDE + highestBit(rows));
    });
    return left > right ? EMPTY_BOX : box(left, top, right - left + 1, bottom - top + 1);
  }
}

/** The column or row of the tile that holds a coordinate. */
export function tileOf(coordinate: number): number {
  return Math.floor(coordinate / TILE_SIDE) | 0;
}

/** The bits of a word from `start` up to `end`; either may lie outside it. */
export function spanMask(start: number, end: number): number {
  return end <= 0 ? 0 : lowBits(end) & ~lowBits(Math.max(start, 0));
}

import { lowBits, lowestBit } from "../../base/arithmetic.js";
import { type Box, intersection, isEmpty, moveBox } from "../box.js";
import { areaOf, locateDot, type Row, type Viewport } from "../viewport.js";
import { boundsOf, cellCountOf, highestStateOf, stateCountsOf } from "./measure.js";
import { occupiedAt, readTile, TILE_SIDE, type TileStore, tileOf } from "./store.js";

export { TILE_SIDE, type TileStore, tileOf } from "./store.js";

const BYTES_PER_MAP_ENTRY = 48;

/** `Cells` as tiles (see store.ts). */
export class TileCells {
  constructor(
    readonly store: TileStore,
    readonly originX: bigint,
    readonly originY: bigint,
  ) {}

  get bounds(): Box {
    this.store.bounds ??= boundsOf(this.store);
    return moveBox(this.store.bounds, this.originX, this.originY);
  }

  get population(): bigint {
    this.store.population ??= cellCountOf(this.store);
    return this.store.population;
  }

  get highestState(): number {
    this.store.highestState ??= highestStateOf(this.store);
    return this.store.highestState;
  }

  get byteSize(): number {
    const { bitPlanes, tileCount } = this.store;
    return bitPlanes.length * bitPlanes[0].byteLength + tileCount * BYTES_PER_MAP_ENTRY;
  }

  count(state: number): bigint {
    if (this.store.bitPlanes.length === 1) return state === 1 ? this.population : 0n;
    this.store.counts ??= stateCountsOf(this.store);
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
    return occupiedAt(this.store, at);
  }

  /** The cells in a state, of the word at an offset. */
  private inState(at: number, state: number): number {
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
    return readTile(this.store, offset, block);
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
}

/** The bits of a word from `start` up to `end`; either may lie outside it. */
export function spanMask(start: number, end: number): number {
  return end <= 0 ? 0 : lowBits(end) & ~lowBits(Math.max(start, 0));
}

// Reads and writes a board's cells. In bulk they pass through a band of 32 plain rows, where cell x is bit x.
import { highestBit, lowBits, lowestBit } from "../../base/arithmetic.js";
import { type Box, box, contains, EMPTY_BOX, intersection, isEmpty } from "../../cells/box.js";
import { areaOf, locateDot, type Viewport } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE, type TileCells } from "../../cells/tiles/tile-cells.js";
import type { Heap } from "../compile/wasm/heap.js";
import type { Cell } from "../universe.js";
import { bitPosition, type GridKernel, type GridLayout, SHAPE, VECTOR_BYTES } from "./layout.js";

/** A plain row has a spare vector at each end, for tiles that overhang the grid and for wide reads. */
function plainRowBytes({ vectors }: GridLayout): number {
  return (vectors + 2) * VECTOR_BYTES;
}

/** The working space that GridCells needs: the mask row, a row for finding bounds, and the plain rows. */
export function workspaceBytes(layout: GridLayout): number {
  return 2 * layout.stride + TILE_SIDE * plainRowBytes(layout);
}

export class GridCells {
  private readonly unionRow: number;
  /** In words: where cell 0 of the first plain row is, and the distance to the next row. */
  private readonly plain: number;
  private readonly plainStride: number;

  constructor(
    private readonly layout: GridLayout,
    private readonly area: Box,
    private readonly kernel: GridKernel,
    private readonly heap: Heap,
    private readonly maskRow: number,
  ) {
    this.unionRow = maskRow + layout.stride;
    this.plain = (this.unionRow + layout.stride + VECTOR_BYTES) / 4;
    this.plainStride = plainRowBytes(layout) / 4;

    heap.words[SHAPE.vectors >> 2] = layout.vectors;
    heap.words[SHAPE.stride >> 2] = layout.stride;
    heap.words[SHAPE.maskRow >> 2] = maskRow;
    heap.words[SHAPE.indent >> 2] = layout.indent ?? 0;
    for (let x = 0; x < layout.width; x += 32) heap.words[this.plain + x / 32] = lowBits(layout.width - x);
    kernel.interleave(this.plain * 4, maskRow);
  }

  /** Writes cells onto an empty board. */
  write(board: number, { store, originX, originY }: TileCells): void {
    const { height, stride } = this.layout;
    const [dx, dy] = [Number(originX - this.area.x), Number(originY - this.area.y)];
    for (const [row, tiles] of store.offsets.sortedRows()) {
      store.bitPlanes.slice(0, this.layout.bitPlanes).forEach((bits, bitPlane) => {
        this.clearPlainRows(TILE_SIDE);
        for (const tile of tiles) this.addTile(bits, tile[1], tile[0] * TILE_SIDE + dx);
        const top = row * TILE_SIDE + dy;
        for (let y = Math.max(0, top); y < Math.min(height, top + TILE_SIDE); y++) {
          this.kernel.interleave(this.plainRow(y - top), board + y * stride + bitPlane * VECTOR_BYTES);
        }
      });
    }
  }

  read(board: number): TileCells {
    const { width, height, stride, bitPlanes } = this.layout;
    const builder = new TileBuilder();
    for (let row = 0; row * TILE_SIDE < height; row++) {
      for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++) {
        this.clearPlainRows(TILE_SIDE);
        for (let y = row * TILE_SIDE; y < Math.min(height, (row + 1) * TILE_SIDE); y++) {
          this.kernel.deinterleave(board + y * stride + bitPlane * VECTOR_BYTES, this.plainRow(y & 31));
        }
        for (let column = 0; column * TILE_SIDE < width; column++) this.keepTile(builder, column, row, bitPlane);
      }
    }
    return builder.build(this.area.x, this.area.y);
  }

  /** The rows under a row of dots are merged while still interleaved, so a zoomed-out view costs little. */
  raster(board: number, viewport: Viewport, dots: Uint8Array): void {
    dots.fill(0);
    const part = intersection(areaOf(viewport), this.area);
    if (isEmpty(part)) return;
    const [left, top] = [Number(part.x - this.area.x), Number(part.y - this.area.y)];
    const [right, bottom] = [left + Number(part.width), top + Number(part.height)];
    const [dotX, restX, side] = locateDot(part.x - viewport.x, viewport.zoom);
    const [dotY, restY] = locateDot(part.y - viewport.y, viewport.zoom);
    for (let y = top, row = dotY, end = top - restY + side; y < bottom; y = end, row++, end += side) {
      if (!this.merge(board + y * this.layout.stride, Math.min(end, bottom) - y)) continue;
      for (
        let x = left, dot = row * viewport.width + dotX, next = left - restX + side;
        x < right;
        x = next, next += side
      ) {
        dots[dot++] = this.firstMergedState(x, Math.min(next, right));
      }
    }
  }

  set(board: number, { x, y, state }: Cell): void {
    const { width, height, stride, bitPlanes } = this.layout;
    const [column, row] = [Number(x - this.area.x), Number(y - this.area.y)];
    if (column < 0 || column >= width || row < 0 || row >= height) return;
    const position = bitPosition(this.layout, column);
    const bit = 1 << (position & 7);
    for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++) {
      const at = board + row * stride + bitPlane * VECTOR_BYTES + (position >> 3);
      this.heap.bytes[at] = (state >> bitPlane) & 1 ? this.heap.bytes[at] | bit : this.heap.bytes[at] & ~bit;
    }
  }

  bounds(board: number): Box {
    const { height } = this.layout;
    if (!this.merge(board, height)) return EMPTY_BOX;
    let [top, bottom] = [0, height - 1];
    while (!this.anyInRows(board, top, 1)) top++;
    while (!this.anyInRows(board, bottom, 1)) bottom--;

    const columns = this.mergedColumns();
    const [first, last] = [columns.findIndex(Boolean), columns.findLastIndex(Boolean)];
    const [left, right] = [first * 32 + lowestBit(columns[first]), last * 32 + highestBit(columns[last])];
    return box(this.area.x + BigInt(left), this.area.y + BigInt(top), right - left + 1, bottom - top + 1);
  }

  anyInRows(board: number, first: number, count: number): boolean {
    return this.kernel.gather(board + first * this.layout.stride, count, this.unionRow) !== 0;
  }

  /** Whether some draw would change a cell. Within a border, births on the outermost cells do not count. */
  canChange(board: number, hasBorder: boolean): boolean {
    const { width, height, stride } = this.layout;
    if (!hasBorder) return this.kernel.canChange(board, height) !== 0;
    const inside = box(this.area.x + 1n, this.area.y + 1n, Math.max(0, width - 2), Math.max(0, height - 2));
    const bounds = this.bounds(board);
    if (!isEmpty(bounds) && (isEmpty(inside) || !contains(inside, bounds))) return true;
    const toggleSides = () => {
      for (const position of new Set([0, width - 1].map((x) => bitPosition(this.layout, x))))
        this.heap.bytes[this.maskRow + (position >> 3)] ^= 1 << (position & 7);
    };
    toggleSides();
    const canChange = this.kernel.canChange(board + stride, Number(inside.height)) !== 0;
    toggleSides();
    return canChange;
  }

  /** How many columns of tiles differ between some rows of two boards. The second board's rows are spoilt. */
  tilesThatDiffer(first: number, second: number, rows: number): number {
    this.kernel.xorRows(first, second, rows);
    return this.merge(second, rows) ? this.mergedColumns().reduce((sum, word) => sum + (word ? 1 : 0), 0) : 0;
  }

  /** Lays rows over each other, into a plain row for each bit plane and one more of the cells that are not empty. */
  private merge(firstRow: number, count: number): boolean {
    const { kernel, unionRow } = this;
    const { stride, bitPlanes } = this.layout;
    this.heap.words.fill(0, unionRow / 4, (unionRow + stride) / 4);
    if (!kernel.gather(firstRow, count, unionRow)) return false;
    this.clearPlainRows(bitPlanes + 1);
    for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++) {
      for (const row of [bitPlane, bitPlanes])
        kernel.deinterleave(unionRow + bitPlane * VECTOR_BYTES, this.plainRow(row));
    }
    return true;
  }

  /** After `merge`: a bit for each column that holds a cell. */
  private mergedColumns(): Int32Array {
    const start = this.plainRow(this.layout.bitPlanes) / 4;
    return this.heap.words.subarray(start, start + Math.ceil(this.layout.width / 32));
  }

  /** The state of the first cell from `start` up to `end` in the merged rows that is not empty, if any is. */
  private firstMergedState(start: number, end: number): number {
    const { words } = this.heap;
    const { bitPlanes } = this.layout;
    for (let x = start; x < end; x = (x | 31) + 1) {
      const at = this.plain + (x >> 5);
      const occupied = (words[at + bitPlanes * this.plainStride] >>> x) & lowBits(end - x);
      if (occupied === 0) continue;
      const bit = x + lowestBit(occupied);
      let state = 0;
      for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++)
        state |= ((words[at + bitPlane * this.plainStride] >>> bit) & 1) << bitPlane;
      return state;
    }
    return 0;
  }

  /** Adds a tile's bit plane to the plain rows, from column x. Tiles must come from left to right. */
  private addTile(bits: Int32Array, offset: number, x: number): void {
    if (x <= -TILE_SIDE || x >= this.layout.width) return;
    const { words } = this.heap;
    const shift = x & 31;
    for (let y = 0, at = this.plain + (x >> 5); y < TILE_SIDE; y++, at += this.plainStride) {
      words[at] |= bits[offset + y] << shift;
      if (shift !== 0) words[at + 1] = bits[offset + y] >>> (32 - shift);
    }
  }

  private keepTile(builder: TileBuilder, column: number, row: number, bitPlane: number): void {
    const { words } = this.heap;
    const first = this.plain + column;
    let y = 0;
    while (y < TILE_SIDE && words[first + y * this.plainStride] === 0) y++;
    if (y === TILE_SIDE) return;
    const offset = builder.tile(column, row);
    const bits = builder.bitPlane(bitPlane);
    for (; y < TILE_SIDE; y++) bits[offset + y] = words[first + y * this.plainStride];
  }

  private plainRow(index: number): number {
    return (this.plain + index * this.plainStride) * 4;
  }

  private clearPlainRows(count: number): void {
    const start = this.plain - VECTOR_BYTES / 4;
    this.heap.words.fill(0, start, start + count * this.plainStride);
  }
}

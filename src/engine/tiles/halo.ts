// Keeps the halo of a grid whose edges are joined: the ring of cells just outside it, each a copy of the cell
// that lies across the join. Only tiles that have changed are copied from, so what sleeps at an edge is free.
import { cellBeyondEdge, type Grid, modulo } from "../../pattern/grid.js";
import type { TileAllocator } from "./allocator.js";
import type { TileBuffers } from "./buffers.js";
import { TILE, TILE_HEIGHT, TILE_WIDTH } from "./layout.js";

/** In clockwise order, so that a side's opposite is two places on. */
const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3];
const isHorizontal = (side: number) => side === TOP || side === BOTTOM;

/** Cell t along a side is copied to the halo beyond `target`, at `sign × t + offset` modulo the side's length. */
interface Join {
  readonly target: number;
  readonly sign: number;
  readonly offset: number;
}

/** The inverse of `cellBeyondEdge`, but for the corners. */
function joinOf({ edge, width, height, shiftX = 0, shiftY = 0, twist }: Grid, side: number): Join {
  if (edge === "mirror") return { target: side, sign: 1, offset: 0 };
  if (edge === "sphere") return { target: [LEFT, BOTTOM, RIGHT, TOP][side], sign: 1, offset: 0 };
  const target = (side + 2) % 4;
  const [length, shift, axis] = isHorizontal(side) ? [width, shiftX, "x"] : [height, shiftY, "y"];
  if (edge === "cross" || twist === axis) return { target, sign: -1, offset: length - 1 - shift };
  return { target, sign: 1, offset: side === TOP || side === LEFT ? -shift : shift };
}

export class Halo {
  private readonly joins: Join[];
  /** Each corner of the halo, and the cell that it copies. A strip has none. */
  private readonly corners: number[][] = [];
  /** The grid's top-left cell, in the coordinates of the buffer being worked on. 0 along an infinite axis. */
  private left = 0;
  private top = 0;
  private buffer = 0;

  constructor(
    private readonly grid: Grid,
    private readonly tiles: TileAllocator,
    private readonly buffers: TileBuffers,
  ) {
    const { width, height } = grid;
    this.joins = [TOP, RIGHT, BOTTOM, LEFT].map((side) => joinOf(grid, side));
    if (width === Infinity || height === Infinity) return;
    for (const x of [-1, width]) {
      for (const y of [-1, height]) this.corners.push([x, y, ...(cellBeyondEdge(grid, x, y) ?? [])]);
    }
  }

  /** Copies from some tiles of a buffer, in which the grid begins at (left, top). It does no harm to repeat it. */
  update(sources: Iterable<number>, buffer: number, left: number, top: number): void {
    this.buffer = buffer;
    this.left = left;
    this.top = top;
    for (const tile of sources) this.copyTile(tile);
  }

  private copyTile(tile: number): void {
    const { width, height } = this.grid;
    const x = this.tiles.read(tile, TILE.column) * TILE_WIDTH - this.left;
    const y = this.tiles.read(tile, TILE.row) * TILE_HEIGHT - this.top;
    const hasColumn = (column: number) => column >= x && column < x + TILE_WIDTH;
    const hasRow = (row: number) => row >= y && row < y + TILE_HEIGHT;
    if (height !== Infinity && hasRow(0)) this.copySide(tile, TOP, 0, x);
    if (hasRow(height - 1)) this.copySide(tile, BOTTOM, height - 1, x);
    if (width !== Infinity && hasColumn(0)) this.copySide(tile, LEFT, 0, y);
    if (hasColumn(width - 1)) this.copySide(tile, RIGHT, width - 1, y);
    for (const corner of this.corners) {
      if (hasColumn(corner[2]) && hasRow(corner[3])) this.copy(tile, corner[2], corner[3], corner[0], corner[1]);
    }
  }

  /** `line` is the side's row or column, and `start` is where the tile begins along it. */
  private copySide(tile: number, side: number, line: number, start: number): void {
    const { width, height } = this.grid;
    const { target, sign, offset } = this.joins[side];
    const length = isHorizontal(side) ? width : height;
    const end = Math.min(length, start + (isHorizontal(side) ? TILE_WIDTH : TILE_HEIGHT));
    const beyond = target === RIGHT ? width : target === BOTTOM ? height : -1;
    for (let from = length === Infinity ? start : Math.max(0, start); from < end; from++) {
      let to = sign * from + offset;
      if (length !== Infinity && (to < 0 || to >= length)) to = modulo(to, length);
      const x = isHorizontal(target) ? to : beyond;
      const y = isHorizontal(target) ? beyond : to;
      if (isHorizontal(side)) this.copy(tile, from, line, x, y);
      else this.copy(tile, line, from, x, y);
    }
  }

  private copy(tile: number, fromX: number, fromY: number, toX: number, toY: number): void {
    const { buffers, buffer, left, top } = this;
    buffers.set(buffer, toX + left, toY + top, buffers.stateIn(tile, buffer, fromX + left, fromY + top));
  }
}

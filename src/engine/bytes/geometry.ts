// Where a grid lies among the tiles, and which cells its edges join. Coordinates count from the tiles' origin.
import { spanMask, TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import { cellBeyondEdge, type Grid } from "../../pattern/grid.js";

type Point = [x: number, y: number];

/** Masks of the columns of a tile, or of its rows. */
export interface Lines {
  readonly inGrid: number;
  /** All that are in the grid, but for the ring that a `border` edge keeps empty. */
  readonly stepped: number;
  /** Those along an edge of the grid that is joined to something. */
  readonly joined: number;
}

// biome-ignore format: one line of offsets
const DIRECTIONS = [[0, -1], [1, 0], [0, 1], [-1, 0]] as const;

export class GridGeometry {
  /** The grid's top-left cell; 0 along an axis where it is infinite. */
  private readonly left: number;
  private readonly top: number;
  /** The four cells diagonally outside the corners, if the grid has any. */
  private readonly outerCorners: Point[];

  constructor(
    private readonly grid: Grid,
    originX: bigint,
    originY: bigint,
  ) {
    const start = (length: number, origin: bigint) =>
      Number.isFinite(length) ? -Math.floor(length / 2) - Number(origin) : 0;
    this.left = start(grid.width, originX);
    this.top = start(grid.height, originY);
    const corners = [-1, grid.width].flatMap((x) => [-1, grid.height].map((y): Point => [x, y]));
    this.outerCorners = Number.isFinite(grid.width + grid.height) ? corners : [];
  }

  columnsOf(tileColumn: number): Lines {
    return this.linesOf(this.left - tileColumn * TILE_SIDE, this.grid.width);
  }

  rowsOf(tileRow: number): Lines {
    return this.linesOf(this.top - tileRow * TILE_SIDE, this.grid.height);
  }

  /** The places just outside the grid that stand for a cell on its edge. One may be listed twice. */
  copiesOf(x: number, y: number): Point[] {
    const cell: Point = [x - this.left, y - this.top];
    // Joins go both ways: a place that stands for this cell lies beside a cell that this one sees across an edge.
    const candidates = [...this.outerCorners];
    for (const outside of this.outsideOf(cell)) candidates.push(...this.outsideOf(this.sourceOf(outside)));
    const copies: Point[] = [];
    for (const candidate of candidates) {
      const source = this.sourceOf(candidate);
      if (source[0] === cell[0] && source[1] === cell[1])
        copies.push([candidate[0] + this.left, candidate[1] + this.top]);
    }
    return copies;
  }

  /** `start` is where the grid begins, counted from the tile's first line. */
  private linesOf(start: number, length: number): Lines {
    if (!Number.isFinite(length)) return { inGrid: -1, stepped: -1, joined: 0 };
    const inGrid = spanMask(start, start + length);
    const inner = spanMask(start + 1, start + length - 1);
    const { edge } = this.grid;
    const isJoined = edge !== "dead" && edge !== "border";
    return { inGrid, stepped: edge === "border" ? inner : inGrid, joined: isJoined ? inGrid & ~inner : 0 };
  }

  /** A cell's orthogonal neighbours that are outside the grid. Here coordinates count from its top-left cell. */
  private outsideOf([x, y]: Point): Point[] {
    const { width, height } = this.grid;
    const outside: Point[] = [];
    for (const [dx, dy] of DIRECTIONS) {
      if (isPastEnd(x + dx, width) || isPastEnd(y + dy, height)) outside.push([x + dx, y + dy]);
    }
    return outside;
  }

  private sourceOf([x, y]: Point): Point {
    const { width, height } = this.grid;
    if (!Number.isFinite(width)) return [x, y < 0 ? height - 1 : 0];
    if (!Number.isFinite(height)) return [x < 0 ? width - 1 : 0, y];
    return cellBeyondEdge(this.grid, x, y) as Point;
  }
}

function isPastEnd(coordinate: number, length: number): boolean {
  return Number.isFinite(length) && (coordinate < 0 || coordinate >= length);
}

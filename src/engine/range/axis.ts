import { modulo } from "../../pattern/grid.js";

/** Cells in a line that lie together in one tile. */
export interface Stretch {
  /** The tile's column or row; undefined beyond a dead edge. */
  readonly tile: number | undefined;
  /** Where it starts in the tile, and in the line that was cut. */
  readonly inTile: number;
  readonly inLine: number;
  readonly length: number;
}

/** One direction of a grid, cut into tiles. A bounded one runs from 0, and its last tile may be only partly on it. */
export class Axis {
  constructor(
    readonly length: number,
    readonly wraps: boolean,
    private readonly tileSide: number,
  ) {}

  has(coordinate: number): boolean {
    return this.length === Infinity || (coordinate >= 0 && coordinate < this.length);
  }

  /** How many of a tile's columns or rows are on the grid. */
  cellsIn(tile: number): number {
    return Math.min(this.tileSide, this.length - tile * this.tileSide) | 0;
  }

  /** Cuts the line from `start` up to `end`, which may cross the grid's edges, wherever it enters another tile. */
  cut(start: number, end: number): Stretch[] {
    // `| 0` keeps these numbers small integers, which cost no allocation.
    const stretches: Stretch[] = [];
    for (let at = start; at < end; at += stretches[stretches.length - 1].length) {
      const inLine = (at - start) | 0;
      if (!this.wraps && !this.has(at)) {
        const length = Math.min((at < 0 ? Math.min(end, 0) : end) - at, this.tileSide) | 0;
        stretches.push({ tile: undefined, inTile: 0, inLine, length });
        continue;
      }
      const place = this.has(at) ? at : modulo(at, this.length);
      const tile = Math.floor(place / this.tileSide) | 0;
      const inTile = (place - tile * this.tileSide) | 0;
      stretches.push({ tile, inTile, inLine, length: Math.min(end - at, this.cellsIn(tile) - inTile) | 0 });
    }
    return stretches;
  }
}

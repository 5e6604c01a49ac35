import { LifeError } from "../../base/error.js";
import { bitPlanesFor } from "../../cells/blocks.js";
import { MAX_TILES, type TileBuilder, tooManyTiles } from "../../cells/tiles/builder.js";
import { TILE_SIDE, tileOf } from "../../cells/tiles/tile-cells.js";

const BYTES_PER_BIT_PLANE = TILE_SIDE ** 2 / 8;
const BYTES_TO_FIND_A_TILE = 64;

/**
 * Holds back long runs of live cells, given in reading order, and counts the tiles that they will need.
 * A few bytes can declare billions of cells, so a pattern past a limit is refused before any of them is stored.
 */
export class LongRuns {
  /** The x, y, length and state of each. */
  private readonly runs: number[] = [];
  private highestState = 1;
  private tilesAbove = 0;
  /** The current row of tiles, and the stretches of columns that its runs cover. */
  private tileRow = 0;
  private stretches: [start: number, end: number][] = [];
  private cellsInTileRow = 0;

  constructor(private readonly maxMemory = Infinity) {}

  add(x: number, y: number, length: number, state: number): void {
    if (tileOf(y) !== this.tileRow) this.finishTileRow();
    this.tileRow = tileOf(y);
    this.runs.push(x, y, length, state);
    this.stretches.push([tileOf(x), tileOf(x + length - 1) + 1]);
    this.highestState = Math.max(this.highestState, state);
    this.cellsInTileRow += length;
    this.check(this.tilesAbove + this.cellsInTileRow / TILE_SIDE ** 2);
  }

  fillInto(builder: TileBuilder): void {
    this.finishTileRow();
    const { runs } = this;
    for (let at = 0; at < runs.length; at += 4) builder.fill(runs[at], runs[at + 1], runs[at + 2], runs[at + 3]);
  }

  private finishTileRow(): void {
    let reached = 0;
    for (const [start, end] of this.stretches.sort(([a], [b]) => a - b)) {
      this.tilesAbove += Math.max(0, end - Math.max(start, reached));
      reached = Math.max(reached, end);
    }
    this.stretches = [];
    this.cellsInTileRow = 0;
    this.check(this.tilesAbove);
  }

  private check(tiles: number): void {
    if (tiles > MAX_TILES) throw tooManyTiles();
    if (tiles * (bitPlanesFor(this.highestState) * BYTES_PER_BIT_PLANE + BYTES_TO_FIND_A_TILE) > this.maxMemory) {
      throw new LifeError("limit", "the pattern is too large for the memory allowed; raise --max-memory");
    }
  }
}

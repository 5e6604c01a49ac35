import { bitCount, highestBit, lowestBit } from "../../base/arithmetic.js";
import { type Box, box, EMPTY_BOX, union } from "../../cells/box.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import type { Heap } from "../compile/wasm/heap.js";
import { type Digest, digestOfStates, multiplyAdd, weightAt } from "../cycles/digest.js";
import type { Board } from "./board.js";
import { BufferField, type ByteKernel, ROW_BYTES, Scratch } from "./layout.js";
import type { Tile } from "./tile-set.js";

/** Reads a board's current generation. Coordinates count from the tiles' origin. */
export class BoardReader {
  /** The scratch bit planes that the rule's states can fill. */
  private readonly block: Int32Array;

  constructor(
    private readonly kernel: ByteKernel,
    private readonly heap: Heap,
    private readonly board: Board,
    bitPlanes: number,
  ) {
    this.block = heap.words.subarray(Scratch.bitPlanes / 4, Scratch.bitPlanes / 4 + bitPlanes * TILE_SIDE);
  }

  /** The cells of every tile, or of those that touch an area. */
  cells(area?: Box): TileBuilder {
    const { all } = this.board.tiles;
    const tiles = area ? all.filter(touches(area)) : all;
    const builder = new TileBuilder(tiles.length);
    for (const tile of tiles) if (this.read(tile)) builder.addBlock(tile.column, tile.row, this.block);
    return builder;
  }

  bounds(): Box {
    let bounds = EMPTY_BOX;
    for (const tile of this.board.tiles.all) {
      const known = tile.knownOf(this.board.current);
      known.bounds ??= this.boundsOf(tile);
      bounds = union(bounds, known.bounds);
    }
    return bounds;
  }

  digest(): Digest {
    let sum = 0;
    for (const tile of this.board.tiles.all) {
      const { columns, rows } = tile;
      if (!columns.inGrid || !rows.inGrid) continue;
      const [x, y] = [lowestBit(columns.inGrid), lowestBit(rows.inGrid)];
      const start = tile.buffer(this.board.current) + BufferField.cells + y * ROW_BYTES + x;
      const known = tile.knownOf(this.board.current);
      known.digest ??= digestOfStates(
        this.heap.bytes,
        start,
        bitCount(columns.inGrid),
        bitCount(rows.inGrid),
        ROW_BYTES,
      );
      tile.weight ??= weightAt(tile.column * TILE_SIDE + x, tile.row * TILE_SIDE + y);
      sum = multiplyAdd(known.digest, tile.weight, sum);
    }
    return sum;
  }

  /** Fills `block`, and gives the columns that have cells. */
  private read(tile: Tile): number {
    return this.kernel.read(tile.buffer(this.board.current), tile.columns.inGrid, tile.rows.inGrid);
  }

  private boundsOf(tile: Tile): Box {
    const columns = this.read(tile);
    if (columns === 0) return EMPTY_BOX;
    const rows = this.block.reduce((rows, word, index) => (word ? rows | (1 << (index % TILE_SIDE)) : rows), 0);
    const [x, y] = [lowestBit(columns), lowestBit(rows)];
    const [width, height] = [highestBit(columns) - x + 1, highestBit(rows) - y + 1];
    return box(tile.column * TILE_SIDE + x, tile.row * TILE_SIDE + y, width, height);
  }
}

function touches({ x, y, width, height }: Box): (tile: Tile) => boolean {
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) => Number(edge) / TILE_SIDE);
  return ({ column, row }) => column + 1 > left && column < right && row + 1 > top && row < bottom;
}

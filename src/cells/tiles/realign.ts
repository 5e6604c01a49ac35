import { TileBuilder } from "./builder.js";
import { TILE_SIDE, type TileCells, tileOf } from "./tile-cells.js";
import { TileMap } from "./tile-map.js";

/** The same cells, in tiles whose corners are at (x, y) and whole tiles away from it. */
export function realigned(cells: TileCells, x: bigint, y: bigint): TileCells {
  const [dx, dy] = [cells.originX - x, cells.originY - y].map((distance) => Number(distance & BigInt(TILE_SIDE - 1)));
  if (dx === 0 && dy === 0) return cells;
  const builder = new TileBuilder(cells.store.tileCount);
  const block = cells.newBlock();
  const done = new TileMap<true>();
  cells.store.offsets.forEach((left, top) => {
    for (let row = top; row <= top + tileOf(dy + TILE_SIDE - 1); row++) {
      for (let column = left; column <= left + tileOf(dx + TILE_SIDE - 1); column++) {
        if (done.get(column, row)) continue;
        done.set(column, row, true);
        cells.readSquare(column * TILE_SIDE - dx, row * TILE_SIDE - dy, block);
        builder.addBlock(column, row, block);
      }
    }
  });
  return builder.build(cells.originX - BigInt(dx), cells.originY - BigInt(dy));
}

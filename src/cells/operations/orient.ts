import { type Orientation, UNCHANGED } from "../../base/orientation.js";
import { orientRows } from "../blocks.js";
import type { Box } from "../box.js";
import type { Cells } from "../cells.js";
import { mapLeaves } from "../quadtree/map-leaves.js";
import { addToRow, LEAF_SIDE, leafRow, type Quadtree } from "../quadtree/nodes.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { TileBuilder } from "../tiles/builder.js";
import { TILE_SIDE, type TileCells } from "../tiles/tile-cells.js";

/** From the top-left corner of one box to that of another, once both have been turned or mirrored together. */
export function offsetOnceOriented(
  from: Box,
  to: Box,
  { swapsAxes, negatesX, negatesY }: Orientation,
): [bigint, bigint] {
  const across = [to.x - from.x, from.x + from.width - to.x - to.width];
  const down = [to.y - from.y, from.y + from.height - to.y - to.height];
  return [(swapsAxes ? down : across)[Number(negatesX)], (swapsAxes ? across : down)[Number(negatesY)]];
}

/** The cells turned or mirrored. The top-left corner of their bounding box stays where it is. */
export function oriented(cells: Cells, orientation: Orientation): Cells {
  if (orientation === UNCHANGED) return cells;
  const turned =
    cells instanceof TreeCells
      ? new TreeCells(orientedTree(cells.tree, orientation))
      : orientedTiles(cells.toTiles(), orientation);
  return turned.moved(cells.bounds.x - turned.bounds.x, cells.bounds.y - turned.bounds.y);
}

/** Where a square of a grid goes when the grid turns about the top-left corner of the square at (0, 0). */
function orientSquare({ swapsAxes, negatesX, negatesY }: Orientation, column: number, row: number): [number, number] {
  const [across, down] = swapsAxes ? [row, column] : [column, row];
  return [negatesX ? ~across : across, negatesY ? ~down : down];
}

function orientedTiles(cells: TileCells, orientation: Orientation): TileCells {
  const builder = new TileBuilder(cells.store.tileCount);
  const block = cells.newBlock();
  const bitPlanes = cells.store.bitPlanes.map((_, index) => block.subarray(index * TILE_SIDE, (index + 1) * TILE_SIDE));
  cells.store.offsets.forEach((column, row, offset) => {
    cells.readTile(offset, block);
    for (const rows of bitPlanes) orientRows(rows, orientation);
    builder.addBlock(...orientSquare(orientation, column, row), block);
  });
  return builder.build();
}

function orientedTree(tree: Quadtree, orientation: Orientation): Quadtree {
  const sources = [0, 0, 0, 0];
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const [column, row] = orientSquare(orientation, quadrant & 1, quadrant >> 1);
    sources[(column & 1) + 2 * (row & 1)] = quadrant;
  }
  const rows = new Int32Array(LEAF_SIDE);
  const orientLeaf = (leaf: number, result: Int32Array): void => {
    for (let bitPlane = 0; bitPlane < tree.bitPlanes; bitPlane++) {
      for (let y = 0; y < LEAF_SIDE; y++) rows[y] = leafRow(tree, leaf, y, bitPlane);
      orientRows(rows, orientation);
      for (let y = 0; y < LEAF_SIDE; y++) addToRow(result, y, bitPlane, rows[y]);
    }
  };
  return mapLeaves(tree, tree.bitPlanes, orientLeaf, sources);
}

// Parts of cells: those in an area, those outside it, or just one.

import { type Box, box, contains, intersection, isEmpty } from "../box.js";
import type { Cells } from "../cells.js";
import { LEAF_LEVEL, nodeAt, stateAt as stateInLeaf } from "../quadtree/nodes.js";
import { cropped as croppedTree } from "../quadtree/reframe.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { NO_CELLS, TileBuilder } from "../tiles/builder.js";
import { spanMask, TILE_SIDE, type TileCells, tileOf } from "../tiles/tile-cells.js";
import { combined } from "./combine.js";

/** Only the cells within an area. */
export function cropped(cells: Cells, area: Box): Cells {
  if (contains(area, cells.bounds)) return cells;
  const part = intersection(area, cells.bounds);
  if (isEmpty(part)) return NO_CELLS;
  return cells instanceof TreeCells
    ? new TreeCells(croppedTree(cells.tree, part))
    : croppedTiles(cells.toTiles(), part);
}

/** Only the cells outside an area. */
export function cleared(cells: Cells, area: Box): Cells {
  return combined(cells, cropped(cells, area), "minus");
}

function croppedTiles(cells: TileCells, area: Box): TileCells {
  const [left, top] = [Number(area.x - cells.originX), Number(area.y - cells.originY)];
  const [right, bottom] = [left + Number(area.width), top + Number(area.height)];
  const builder = new TileBuilder();
  const block = cells.newBlock();
  cells.store.offsets.forEach((column, row, offset) => {
    const columns = spanMask(left - column * TILE_SIDE, right - column * TILE_SIDE);
    const rows = spanMask(top - row * TILE_SIDE, bottom - row * TILE_SIDE);
    if (columns === 0 || rows === 0) return;
    cells.readTile(offset, block);
    for (let at = 0; at < block.length; at++) block[at] &= (rows >>> (at & 31)) & 1 ? columns : 0;
    builder.addBlock(column, row, block);
  });
  return builder.build(cells.originX, cells.originY);
}

/** The state of one cell; 0 if it is empty. */
export function stateAt(cells: Cells, x: bigint, y: bigint): number {
  if (!contains(cells.bounds, box(x, y, 1, 1))) return 0;
  if (cells instanceof TreeCells) {
    const { tree } = cells;
    const [across, down] = [x - tree.x, y - tree.y];
    const leaf = nodeAt(tree, LEAF_LEVEL, across >> BigInt(LEAF_LEVEL), down >> BigInt(LEAF_LEVEL));
    const intoLeaf = (distance: bigint) => Number(BigInt.asUintN(LEAF_LEVEL, distance));
    return stateInLeaf(tree, leaf, intoLeaf(across), intoLeaf(down));
  }
  const tiles = cells.toTiles();
  const [across, down] = [Number(x - tiles.originX), Number(y - tiles.originY)];
  const offset = tiles.store.offsets.get(tileOf(across), tileOf(down));
  return offset === undefined ? 0 : tiles.stateAt(offset + (down & 31), across & 31);
}

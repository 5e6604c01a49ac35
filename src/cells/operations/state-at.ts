import { box, contains } from "../box.js";
import type { Cells } from "../cells.js";
import { LEAF_LEVEL, nodeAt, stateAt as stateInLeaf } from "../quadtree/nodes.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { tileOf } from "../tiles/tile-cells.js";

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

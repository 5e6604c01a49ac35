import { bitPlanesFor, mapBlock } from "../blocks.js";
import type { Cells } from "../cells.js";
import { mapLeaves } from "../quadtree/map-leaves.js";
import { LEAF_WORDS, readLeaf } from "../quadtree/nodes.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { TileBuilder } from "../tiles/builder.js";
import { TILE_SIDE } from "../tiles/tile-cells.js";

/** Replaces each state, which empties a cell if the new one is 0. `map` is asked about 1 up to the highest state. */
export function mapStates(cells: Cells, map: (state: number) => number): Cells {
  const table = Uint8Array.from({ length: cells.highestState + 1 }, (_, state) => state && map(state));
  if (table.every((mapped, state) => mapped === state)) return cells;
  const bitPlanes = bitPlanesFor(Math.max(...table));

  if (cells instanceof TreeCells) {
    const { tree } = cells;
    const block = new Int32Array(tree.bitPlanes * LEAF_WORDS);
    return new TreeCells(
      mapLeaves(tree, bitPlanes, (leaf, result) => mapBlock(readLeaf(tree, leaf, block), LEAF_WORDS, table, result)),
    );
  }
  const tiles = cells.toTiles();
  const builder = new TileBuilder(tiles.store.tileCount);
  const [block, result] = [tiles.newBlock(), new Int32Array(bitPlanes * TILE_SIDE)];
  tiles.store.offsets.forEach((column, row, offset) => {
    mapBlock(tiles.readTile(offset, block), TILE_SIDE, table, result);
    builder.addBlock(column, row, result);
  });
  return builder.build(tiles.originX, tiles.originY);
}

// Between quadtrees and tiles. A tile is a node of level 5: four leaves.
import type { Stages } from "../../base/stages.js";
import type { Box } from "../box.js";
import { MAX_REACH, MAX_TILES, TileBuilder, tooManyTiles, tooWide } from "../tiles/builder.js";
import { TILE_SIDE, type TileCells } from "../tiles/tile-cells.js";
import { TileMap } from "../tiles/tile-map.js";
import { sumOver } from "./measure.js";
import { childOf, LEAF_SIDE, LEAF_WORDS, leafRow, type NodeMaker, type Quadtree, type Root } from "./nodes.js";
import { bandsOf } from "./rows.js";

const TILE_LEVEL = 5;
const TILES_PER_STAGE = 2048;

/** How many tiles the tree's cells would fill. */
export function tileCountOf(tree: Quadtree): bigint {
  return sumOver(tree, TILE_LEVEL, () => 1);
}

/** `bounds` are the tree's. The tiles' origin is near their middle, which leaves room to grow every way. */
export function tilesOfTree(tree: Quadtree, bounds: Box): TileCells {
  const tileCount = tileCountOf(tree);
  if (tileCount > MAX_TILES) throw tooManyTiles();
  if (bounds.width > MAX_REACH || bounds.height > MAX_REACH) throw tooWide();
  const builder = new TileBuilder(Number(tileCount));
  const level = Math.min(TILE_LEVEL, tree.level);
  const [middleColumn, middleRow] = [bounds.width, bounds.height].map((side) => Number(side / BigInt(2 * TILE_SIDE)));
  const { x, y, bands } = bandsOf(tree, bounds, level);
  for (const { row, nodes } of bands) {
    for (let index = 0; index < nodes.length; index += 2) {
      const offset = builder.tile(nodes[index] - middleColumn, row - middleRow);
      const node = nodes[index + 1];
      const leaves =
        level === TILE_LEVEL ? [0, 1, 2, 3].map((quadrant) => childOf(tree, node, quadrant)) : [node, 0, 0, 0];
      for (let bitPlane = 0; bitPlane < tree.bitPlanes; bitPlane++) {
        const words = builder.bitPlane(bitPlane);
        for (let line = 0; line < TILE_SIDE; line++) {
          const west = line < LEAF_SIDE ? 0 : 2;
          const within = line % LEAF_SIDE;
          words[offset + line] =
            leafRow(tree, leaves[west], within, bitPlane) |
            (leafRow(tree, leaves[west + 1], within, bitPlane) << LEAF_SIDE);
        }
      }
    }
  }
  return builder.build(x + BigInt(middleColumn * TILE_SIDE), y + BigInt(middleRow * TILE_SIDE));
}

/** Makes the nodes for tiles, in a place that has enough bit planes for their states. */
export function* treeOfTiles({ store, originX, originY }: TileCells, maker: NodeMaker): Stages<Root> {
  const leaf = new Int32Array(maker.bitPlanes * LEAF_WORDS);
  const bitPlanes = store.bitPlanes.slice(0, maker.bitPlanes);
  const leafAt = (offset: number, shift: number): number => {
    for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
      const words = bitPlanes[bitPlane];
      for (let word = 0, at = offset; word < LEAF_WORDS; word++, at += 2) {
        leaf[bitPlane * LEAF_WORDS + word] =
          ((words[at] >>> shift) & 0xffff) | ((words[at + 1] >>> shift) << LEAF_SIDE);
      }
    }
    return maker.leaf(leaf, 0);
  };

  let nodes = new TileMap();
  let reach = 1;
  let made = 0;
  for (const [row, tiles] of store.offsets.sortedRows()) {
    for (const [column, north] of tiles) {
      const south = north + LEAF_SIDE;
      const node = maker.branch(leafAt(north, 0), leafAt(north, LEAF_SIDE), leafAt(south, 0), leafAt(south, LEAF_SIDE));
      nodes.set(column, row, node);
      reach = Math.max(reach, column + 1, -column, row + 1, -row);
      if (++made % TILES_PER_STAGE === 0) yield;
    }
  }

  // Join nodes in fours until only the four around the origin are left.
  let level = TILE_LEVEL;
  for (; reach > 1; reach = Math.ceil(reach / 2), level++) {
    const [children, parents] = [nodes, new TileMap()];
    children.forEach((column, row) => {
      if (parents.get(column >> 1, row >> 1) !== undefined) return;
      parents.set(column >> 1, row >> 1, join(children, column & ~1, row & ~1, maker));
    });
    nodes = parents;
    yield;
  }
  const half = 1n << BigInt(level);
  return { root: join(nodes, -1, -1, maker), level: level + 1, x: originX - half, y: originY - half };
}

function join(nodes: TileMap, left: number, top: number, maker: NodeMaker): number {
  return maker.branch(
    nodes.get(left, top) ?? 0,
    nodes.get(left + 1, top) ?? 0,
    nodes.get(left, top + 1) ?? 0,
    nodes.get(left + 1, top + 1) ?? 0,
  );
}

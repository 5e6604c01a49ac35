import { maxOf } from "../../base/arithmetic.js";
import { type Combination, combineBlocks } from "../blocks.js";
import { type Box, intersection, isEmpty, union } from "../box.js";
import type { Cells } from "../cells.js";
import { TreeBuilder } from "../quadtree/builder.js";
import {
  checkLevel,
  childOf,
  LEAF_LEVEL,
  LEAF_WORDS,
  levelFor,
  pairKey,
  type Quadtree,
  readLeaf,
} from "../quadtree/nodes.js";
import { reframed } from "../quadtree/reframe.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { MAX_REACH, NO_CELLS, realigned, TileBuilder } from "../tiles/builder.js";
import { TILE_SIDE, TileCells, tileOf } from "../tiles/tile-cells.js";

export { COMBINATIONS, type Combination } from "../blocks.js";

/** The result is a tree if either part is one, or if the parts are too far apart for tiles. */
export function combined(base: Cells, other: Cells, operation: Combination): Cells {
  if (addsCells(operation)) {
    if (isEmpty(other.bounds)) return base;
    if (isEmpty(base.bounds)) return other;
  } else if (isEmpty(intersection(base.bounds, other.bounds))) {
    return operation === "and" ? NO_CELLS : base;
  }
  const area = addsCells(operation) ? union(base.bounds, other.bounds) : base.bounds;
  if (base instanceof TileCells && other instanceof TileCells && maxOf(area.width, area.height) <= MAX_REACH) {
    return combinedTiles(base, other, operation, area);
  }
  return new TreeCells(combinedTrees(TreeCells.from(base).tree, TreeCells.from(other).tree, operation, area));
}

const addsCells = (operation: Combination): boolean => operation === "or" || operation === "xor";

/** The result's origin is near the middle of `area`, which holds it. */
function combinedTiles(base: TileCells, other: TileCells, operation: Combination, area: Box): Cells {
  const originX = base.originX + ((area.x + area.width / 2n - base.originX) & -BigInt(TILE_SIDE));
  const originY = base.originY + ((area.y + area.height / 2n - base.originY) & -BigInt(TILE_SIDE));
  const [first, second] = [base, realigned(other, originX, originY)].map((cells) => ({
    cells,
    dx: Number(cells.originX - originX),
    dy: Number(cells.originY - originY),
  }));
  const parts = addsCells(operation) ? [first, second] : [first];
  const block = new Int32Array(TILE_SIDE * Math.max(...parts.map(({ cells }) => cells.store.bitPlanes.length)));
  const otherBlock = second.cells.newBlock();
  const builder = new TileBuilder(base.store.tileCount);
  for (const part of parts) {
    part.cells.store.offsets.forEach((column, row) => {
      const [x, y] = [column * TILE_SIDE + part.dx, row * TILE_SIDE + part.dy];
      const isDone =
        part === second && base.store.offsets.get(tileOf(x - first.dx), tileOf(y - first.dy)) !== undefined;
      if (isDone) return;
      base.readSquare(x - first.dx, y - first.dy, block);
      second.cells.readSquare(x - second.dx, y - second.dy, otherBlock);
      combineBlocks(block, otherBlock, TILE_SIDE, operation);
      builder.addBlock(tileOf(x), tileOf(y), block);
    });
  }
  return builder.build(originX, originY);
}

function combinedTrees(base: Quadtree, other: Quadtree, operation: Combination, area: Box): Quadtree {
  // Shifting a tree multiplies its nodes, so the new root lines up with those of the larger one.
  const larger = base.words.length >= other.words.length ? base : other;
  const alignment = BigInt(Math.min(larger.level, levelFor(maxOf(area.width, area.height))));
  const x = larger.x + (((area.x - larger.x) >> alignment) << alignment);
  const y = larger.y + (((area.y - larger.y) >> alignment) << alignment);
  const level = levelFor(maxOf(area.x + area.width - x, area.y + area.height - y));
  checkLevel(level);
  const [first, second] = [base, other].map((tree) => reframed(tree, x, y, level));

  const builder = new TreeBuilder(addsCells(operation) ? Math.max(base.bitPlanes, other.bitPlanes) : base.bitPlanes);
  const block = new Int32Array(builder.bitPlanes * LEAF_WORDS);
  const otherBlock = new Int32Array(other.bitPlanes * LEAF_WORDS);
  const made = new Map<number, number>();
  const combine = (one: number, another: number, level: number): number => {
    if (one === 0 && (another === 0 || !addsCells(operation))) return 0;
    if (level === LEAF_LEVEL) {
      combineBlocks(readLeaf(first, one, block), readLeaf(second, another, otherBlock), LEAF_WORDS, operation);
      return builder.leaf(block, 0);
    }
    const pair = pairKey(one, another, second);
    let node = made.get(pair);
    if (node !== undefined) return node;
    node = builder.branch(
      combine(childOf(first, one, 0), childOf(second, another, 0), level - 1),
      combine(childOf(first, one, 1), childOf(second, another, 1), level - 1),
      combine(childOf(first, one, 2), childOf(second, another, 2), level - 1),
      combine(childOf(first, one, 3), childOf(second, another, 3), level - 1),
    );
    made.set(pair, node);
    return node;
  };
  return builder.build({ root: combine(first.root, second.root, level), level, x, y });
}

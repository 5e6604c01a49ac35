// New quadtrees from old ones, without expanding them.
import { type Box, contains, intersection, isEmpty } from "../box.js";
import { TreeBuilder } from "./builder.js";
import {
  addToRow,
  childOf,
  copyNodes,
  LEAF_LEVEL,
  LEAF_SIDE,
  LEAF_WORDS,
  leafRow,
  nodeAt,
  type Quadtree,
  sideOf,
  slotOf,
  squareOf,
} from "./nodes.js";
import { visibleColumns } from "./rows.js";

/** The cells that lie in another square, as a tree whose root is that square. */
export function reframed(tree: Quadtree, x: bigint, y: bigint, level: number): Quadtree {
  if (tree.x === x && tree.y === y && tree.level === level) return tree;
  const builder = new TreeBuilder(tree.bitPlanes);
  let root = copyNodes(tree, builder);
  for (let height = tree.level; height < level; height++) root = builder.branch(root, 0, 0, 0);
  const source = { ...tree, words: builder.words, root, level: Math.max(tree.level, level) };

  // Each new node straddles two by two old ones, and at the same offset as every other of its level.
  const [dx, dy] = [x - tree.x, y - tree.y];
  const offsets = Array.from({ length: level + 1 }, (_, height) => ({
    isAligned: BigInt.asUintN(height, dx | dy) === 0n,
    east: Number((dx >> BigInt(height - 1)) & 1n),
    south: Number((dy >> BigInt(height - 1)) & 1n),
  }));
  const [intoLeafX, intoLeafY] = [dx, dy].map((offset) => Number(BigInt.asUintN(LEAF_LEVEL, offset)));
  const made = new Map<number, number>([[0, 0]]);
  const leaf = new Int32Array(tree.bitPlanes * LEAF_WORDS);

  const shiftedLeaf = (block: number): number => {
    leaf.fill(0);
    for (let bitPlane = 0; bitPlane < tree.bitPlanes; bitPlane++) {
      for (let line = 0; line < LEAF_SIDE; line++) {
        const from = line + intoLeafY;
        const west = from < LEAF_SIDE ? 0 : 2;
        const left = leafRow(builder, childOf(builder, block, west), from % LEAF_SIDE, bitPlane);
        const right = leafRow(builder, childOf(builder, block, west + 1), from % LEAF_SIDE, bitPlane);
        addToRow(leaf, line, bitPlane, ((left | (right << LEAF_SIDE)) >>> intoLeafX) & 0xffff);
      }
    }
    return builder.leaf(leaf, 0);
  };

  /** The new node that lies across the four children of `block`. */
  const shifted = (block: number, level: number): number => {
    const { isAligned, east, south } = offsets[level];
    if (isAligned) return childOf(builder, block, 0);
    let node = made.get(block);
    if (node !== undefined) return node;
    node =
      level === LEAF_LEVEL
        ? shiftedLeaf(block)
        : builder.branch(
            shifted(blockWithin(builder, block, east, south), level - 1),
            shifted(blockWithin(builder, block, east + 1, south), level - 1),
            shifted(blockWithin(builder, block, east, south + 1), level - 1),
            shifted(blockWithin(builder, block, east + 1, south + 1), level - 1),
          );
    made.set(block, node);
    return node;
  };

  const at = (across: bigint, down: bigint) =>
    nodeAt(source, level, (dx >> BigInt(level)) + across, (dy >> BigInt(level)) + down);
  return builder.build({
    root: shifted(builder.branch(at(0n, 0n), at(1n, 0n), at(0n, 1n), at(1n, 1n)), level),
    level,
    x,
    y,
  });
}

/** Of the four by four grandchildren of a block, the two by two from a column and row. */
export function blockWithin(builder: TreeBuilder, block: number, column: number, row: number): number {
  const at = (x: number, y: number) =>
    childOf(builder, childOf(builder, block, (x >> 1) + (y & 2)), (x & 1) + 2 * (y & 1));
  return builder.branch(at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1));
}

/** Only the cells within an area. */
export function cropped(tree: Quadtree, area: Box): Quadtree {
  if (contains(area, squareOf(tree))) return tree;
  const builder = new TreeBuilder(tree.bitPlanes);
  const whole = copyNodes(tree, builder);
  const made = new Map<number, number>();

  const cropLeaf = (node: number, x: bigint, y: bigint): number => {
    const part = intersection(area, squareOf({ root: node, level: LEAF_LEVEL, x, y }));
    const columns = visibleColumns(Number(x - part.x), Number(part.width));
    const leaf = new Int32Array(tree.bitPlanes * LEAF_WORDS);
    for (let bitPlane = 0; bitPlane < tree.bitPlanes; bitPlane++) {
      for (let line = Number(part.y - y); line < part.y - y + part.height; line++) {
        addToRow(leaf, line, bitPlane, leafRow(builder, node, line, bitPlane) & columns);
      }
    }
    return builder.leaf(leaf, 0);
  };

  const crop = (node: number, level: number, x: bigint, y: bigint): number => {
    if (node === 0 || isEmpty(intersection(area, squareOf({ root: node, level, x, y })))) return 0;
    // An edge of the area crosses all nodes of a level at one place, so the result depends only on which edges cross.
    const edges = crossingEdges(area, x, y, sideOf(level));
    if (edges === 0) return node;
    const key = slotOf(node) * 16 + edges;
    let result = made.get(key);
    if (result !== undefined) return result;
    const half = sideOf(level - 1);
    result =
      level === LEAF_LEVEL
        ? cropLeaf(node, x, y)
        : builder.branch(
            crop(childOf(builder, node, 0), level - 1, x, y),
            crop(childOf(builder, node, 1), level - 1, x + half, y),
            crop(childOf(builder, node, 2), level - 1, x, y + half),
            crop(childOf(builder, node, 3), level - 1, x + half, y + half),
          );
    made.set(key, result);
    return result;
  };
  return builder.build({ ...tree, root: crop(whole, tree.level, tree.x, tree.y) });
}

/** A bit for each edge of the area that runs through a square which it touches. */
function crossingEdges(area: Box, x: bigint, y: bigint, side: bigint): number {
  const crossings = [area.x > x, area.y > y, area.x + area.width < x + side, area.y + area.height < y + side];
  return crossings.reduce((bits, crosses) => 2 * bits + Number(crosses), 0);
}

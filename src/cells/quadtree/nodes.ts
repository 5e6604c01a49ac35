// A quadtree in one array of words. A node of level k is a square of 2^k cells a side, and equal
// squares are one node, so a tree can stand for far more cells than memory holds.
//
// A node is named by its byte offset, a multiple of 16. Node 0 is the empty square of every level, and
// its words are zero, so reading needs no check for it. Any other node belongs to one level.
//
// A branch is four words: its north-west, north-east, south-west and south-east children. A leaf has
// level 4 and is eight words for each bit plane: sixteen rows of 16 bits, with bit 0 leftmost.
import { LifeError } from "../../base/error.js";
import type { Box } from "../box.js";

export const LEAF_LEVEL = 4;
export const LEAF_SIDE = 16;
export const LEAF_WORDS = 8;
/** Walks of a tree recurse once a level, and the stack has room for this many. */
export const MAX_LEVEL = 2048;

export interface Nodes {
  readonly words: Int32Array;
  readonly bitPlanes: number;
}

export interface Root {
  readonly root: number;
  readonly level: number;
  /** The root's top-left cell. */
  readonly x: bigint;
  readonly y: bigint;
}

export interface Quadtree extends Nodes, Root {}

/** Somewhere to put nodes. Making one may replace `words`. */
export interface NodeMaker extends Nodes {
  /** The leaf whose words start at `source[start]`. */
  leaf(source: Int32Array, start: number): number;
  branch(nw: number, ne: number, sw: number, se: number): number;
}

/** Bit 0 of a quadrant means east, and bit 1 south. */
export function childOf({ words }: Nodes, branch: number, quadrant: number): number {
  return words[(branch >>> 2) + quadrant];
}

/** One row of one bit plane of a leaf. */
export function leafRow({ words }: Nodes, leaf: number, y: number, bitPlane: number): number {
  return (words[(leaf >>> 2) + bitPlane * LEAF_WORDS + (y >> 1)] >>> ((y & 1) * LEAF_SIDE)) & 0xffff;
}

/** The non-empty cells in a row of a leaf. */
export function occupiedRow(nodes: Nodes, leaf: number, y: number): number {
  let row = 0;
  for (let bitPlane = 0; bitPlane < nodes.bitPlanes; bitPlane++) row |= leafRow(nodes, leaf, y, bitPlane);
  return row;
}

export function stateAt(nodes: Nodes, leaf: number, x: number, y: number): number {
  let state = 0;
  for (let bitPlane = 0; bitPlane < nodes.bitPlanes; bitPlane++)
    state |= ((leafRow(nodes, leaf, y, bitPlane) >> x) & 1) << bitPlane;
  return state;
}

/** Copies a leaf into a block (see blocks.ts) that has at least as many bit planes. */
export function readLeaf({ words, bitPlanes }: Nodes, leaf: number, block: Int32Array): Int32Array {
  for (let at = 0; at < block.length; at++) block[at] = at < bitPlanes * LEAF_WORDS ? words[(leaf >>> 2) + at] : 0;
  return block;
}

/** Adds cells to a row of a leaf that is being made in `words`. */
export function addToRow(words: Int32Array, y: number, bitPlane: number, cells: number): void {
  words[bitPlane * LEAF_WORDS + (y >> 1)] |= cells << ((y & 1) * LEAF_SIDE);
}

/** A node's place in an array that has a slot for each; the array's length is `slotCount`. */
export const slotOf = (node: number): number => node >>> 4;
export const slotCount = ({ words }: Nodes): number => words.length >>> 2;

/** One number for a node of any tree together with a node of `others`. */
export const pairKey = (one: number, other: number, others: Nodes): number =>
  slotOf(one) * slotCount(others) + slotOf(other);

/** The lowest level of a node that is at least so many cells a side. */
export const levelFor = (side: bigint): number => Math.max(LEAF_LEVEL, (side - 1n).toString(2).length);

export const sideOf = (level: number): bigint => 1n << BigInt(level);

export function squareOf({ x, y, level }: Root): Box {
  return { x, y, width: sideOf(level), height: sideOf(level) };
}

/** The node of a level at a column and row of such nodes, counted from the root's corner; 0 outside it. */
export function nodeAt(tree: Quadtree, level: number, column: bigint, row: bigint): number {
  const depth = BigInt(tree.level - level);
  if ((column | row) >> depth !== 0n) return 0;
  let node = tree.root;
  for (let bit = depth - 1n; bit >= 0n && node !== 0; bit--) {
    node = childOf(tree, node, Number(((column >> bit) & 1n) + 2n * ((row >> bit) & 1n)));
  }
  return node;
}

/**
 * Makes a tree's nodes again in another place with as many bit planes, and gives the new root. `copies` is zero
 * before and after, so that one array can serve many small trees in a large store.
 */
export function copyNodes(tree: Quadtree, maker: NodeMaker, copies = new Int32Array(slotCount(tree))): number {
  const { words } = tree;
  const copy = (node: number, level: number): number => {
    if (node === 0) return 0;
    const at = node >>> 2;
    const below = level - 1;
    copies[slotOf(node)] ||=
      level === LEAF_LEVEL
        ? maker.leaf(words, at)
        : maker.branch(
            copy(words[at], below),
            copy(words[at + 1], below),
            copy(words[at + 2], below),
            copy(words[at + 3], below),
          );
    return copies[slotOf(node)];
  };
  const forget = (node: number, level: number): void => {
    if (copies[slotOf(node)] === 0) return;
    copies[slotOf(node)] = 0;
    if (level === LEAF_LEVEL) return;
    for (let quadrant = 0; quadrant < 4; quadrant++) forget(childOf(tree, node, quadrant), level - 1);
  };
  const root = copy(tree.root, tree.level);
  forget(tree.root, tree.level);
  return root;
}

export function checkLevel(level: number): void {
  if (level > MAX_LEVEL) throw new LifeError("limit", `the pattern spans more than the limit of 2^${MAX_LEVEL} cells`);
}

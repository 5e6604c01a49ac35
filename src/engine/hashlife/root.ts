// The root of a HashLife universe is a branch whose middle stays in one place as it grows and shrinks.
import {
  checkLevel,
  childOf,
  LEAF_LEVEL,
  LEAF_SIDE,
  LEAF_WORDS,
  type NodeMaker,
  readLeaf,
  sideOf,
} from "../../cells/quadtree/nodes.js";
import type { Cell } from "../universe.js";
import type { TreeView } from "./leaves.js";

export interface Square {
  readonly node: number;
  readonly level: number;
}

export const EMPTY_SQUARE: Square = { node: 0, level: LEAF_LEVEL + 1 };

/** The same cells with empty space around them, in a square of a level at least as high. */
export function padded(nodes: NodeMaker, square: Square, level: number): Square {
  checkLevel(level);
  let { node } = square;
  for (let height = square.level; height < level; height++) {
    node = nodes.branch(
      nodes.branch(0, 0, 0, childOf(nodes, node, 0)),
      nodes.branch(0, 0, childOf(nodes, node, 1), 0),
      nodes.branch(0, childOf(nodes, node, 2), 0, 0),
      nodes.branch(childOf(nodes, node, 3), 0, 0, 0),
    );
  }
  return { node, level };
}

/** The smallest square with the same cells, which makes equal cells equal roots. */
export function trimmed(nodes: NodeMaker, { node, level }: Square): Square {
  while (level > EMPTY_SQUARE.level && isRingEmpty(nodes, node)) {
    node = nodes.branch(
      innermost(nodes, node, 0),
      innermost(nodes, node, 1),
      innermost(nodes, node, 2),
      innermost(nodes, node, 3),
    );
    level--;
  }
  return { node, level };
}

function innermost(nodes: NodeMaker, branch: number, quadrant: number): number {
  return childOf(nodes, childOf(nodes, branch, quadrant), 3 - quadrant);
}

function isRingEmpty(nodes: NodeMaker, branch: number): boolean {
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    for (let inner = 0; inner < 4; inner++) {
      if (inner !== 3 - quadrant && childOf(nodes, childOf(nodes, branch, quadrant), inner) !== 0) return false;
    }
  }
  return true;
}

/** Changes to one leaf, whose column and row count leaves from the root's middle. */
export interface LeafEdit {
  readonly column: bigint;
  readonly row: bigint;
  /** Each cell's x and y within the leaf, and its state, in order. */
  readonly cells: [x: number, y: number, state: number][];
}

/** Gathers cells by leaf, since each edit makes a new path from the root. */
export function leafEdits(cells: Iterable<Cell>, middleX: bigint, middleY: bigint): Iterable<LeafEdit> {
  const edits = new Map<string, LeafEdit>();
  for (const cell of cells) {
    const [x, y] = [cell.x - middleX, cell.y - middleY];
    const [column, row] = [x >> BigInt(LEAF_LEVEL), y >> BigInt(LEAF_LEVEL)];
    const key = `${column},${row}`;
    const edit = edits.get(key) ?? { column, row, cells: [] };
    edits.set(key, edit);
    edit.cells.push([Number(BigInt.asUintN(LEAF_LEVEL, x)), Number(BigInt.asUintN(LEAF_LEVEL, y)), cell.state]);
  }
  return edits.values();
}

export function edited(nodes: NodeMaker, view: TreeView, square: Square, { column, row, cells }: LeafEdit): Square {
  let { level } = square;
  const reach = () => sideOf(level - 1 - LEAF_LEVEL);
  while ([column, row].some((place) => place < -reach() || place >= reach())) level++;
  const [x, y] = [column + reach(), row + reach()];

  const edit = (node: number, depth: bigint): number => {
    if (depth === 0n) {
      const block = readLeaf(...view.leafOf(node), new Int32Array(nodes.bitPlanes * LEAF_WORDS));
      for (const cell of cells) setCell(block, ...cell);
      return nodes.leaf(block, 0);
    }
    const below = depth - 1n;
    const children = [0, 1, 2, 3].map((quadrant) => childOf(nodes, node, quadrant));
    const quadrant = Number(((x >> below) & 1n) + 2n * ((y >> below) & 1n));
    children[quadrant] = edit(children[quadrant], below);
    return nodes.branch(children[0], children[1], children[2], children[3]);
  };
  return trimmed(nodes, { node: edit(padded(nodes, square, level).node, BigInt(level - LEAF_LEVEL)), level });
}

function setCell(leaf: Int32Array, x: number, y: number, state: number): void {
  const bit = 1 << (x + (y & 1) * LEAF_SIDE);
  for (let at = y >> 1, bits = state; at < leaf.length; at += LEAF_WORDS, bits >>= 1) {
    leaf[at] = bits & 1 ? leaf[at] | bit : leaf[at] & ~bit;
  }
}

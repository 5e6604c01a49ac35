// Measures of a quadtree. Each looks at a node once, however often it occurs.
import { bitCount, highestBit, lowestBit } from "../../base/arithmetic.js";
import { countStates, highestStateIn } from "../blocks.js";
import { type Box, EMPTY_BOX } from "../box.js";
import {
  childOf,
  LEAF_LEVEL,
  LEAF_SIDE,
  LEAF_WORDS,
  type Nodes,
  occupiedRow,
  type Quadtree,
  readLeaf,
  sideOf,
  slotCount,
  slotOf,
} from "./nodes.js";

/** A square of this level has 2^52 cells, so a count of them is exact as a number. */
const EXACT_LEVEL = 26;

/** Adds up a count, at most one a cell, over every non-empty square of a level. */
export function sumOver(tree: Quadtree, baseLevel: number, countOf: (node: number) => number): bigint {
  const sumsPlusOne = new Float64Array(slotCount(tree));
  const small = (node: number, level: number): number => {
    if (node === 0) return 0;
    if (sumsPlusOne[slotOf(node)] === 0) {
      let sum = 0;
      if (level <= baseLevel) sum = countOf(node);
      else for (let quadrant = 0; quadrant < 4; quadrant++) sum += small(childOf(tree, node, quadrant), level - 1);
      sumsPlusOne[slotOf(node)] = sum + 1;
    }
    return sumsPlusOne[slotOf(node)] - 1;
  };
  return sumExactly(tree, (node, level) => (level <= EXACT_LEVEL ? small(node, level) : undefined));
}

/** Adds up what `countOf` gives, splitting each node for which it has no answer. It must answer for leaves. */
export function sumExactly(tree: Quadtree, countOf: (node: number, level: number) => number | undefined): bigint {
  const sums = new Map<number, bigint>([[0, 0n]]);
  const total = (node: number, level: number): bigint => {
    const known = sums.get(node) ?? countOf(node, level);
    if (known !== undefined) return BigInt(known);
    let sum = 0n;
    for (let quadrant = 0; quadrant < 4; quadrant++) sum += total(childOf(tree, node, quadrant), level - 1);
    sums.set(node, sum);
    return sum;
  };
  return total(tree.root, tree.level);
}

export function cellCountOf(tree: Quadtree): bigint {
  return sumOver(tree, LEAF_LEVEL, (leaf) => {
    let count = 0;
    for (let y = 0; y < LEAF_SIDE; y++) count += bitCount(occupiedRow(tree, leaf, y));
    return count;
  });
}

/** How many cells are in each state other than 0, indexed by state. */
export function stateCountsOf(tree: Quadtree): bigint[] {
  const totals = new Array<bigint>(2 ** tree.bitPlanes).fill(0n);
  const counts = new Float64Array(totals.length);
  const block = new Int32Array(tree.bitPlanes * LEAF_WORDS);
  for (const [occurrences, leaves] of leavesByOccurrences(tree)) {
    counts.fill(0);
    for (const leaf of leaves) countStates(readLeaf(tree, leaf, block), LEAF_WORDS, counts);
    counts.forEach((count, state) => {
      if (count > 0) totals[state] += occurrences * BigInt(count);
    });
  }
  return totals;
}

/** The different non-empty leaves, grouped by how often each occurs in the tree. */
function leavesByOccurrences(tree: Quadtree): Map<bigint, number[]> {
  const [leaves, ...branches] = nodesByLevel(tree);
  const occurrences = new Array<bigint>(slotCount(tree)).fill(0n);
  occurrences[slotOf(tree.root)] = 1n;
  for (const level of branches.reverse()) {
    for (const node of level) {
      for (let quadrant = 0; quadrant < 4; quadrant++) {
        occurrences[slotOf(childOf(tree, node, quadrant))] += occurrences[slotOf(node)];
      }
    }
  }
  const groups = new Map<bigint, number[]>();
  for (const leaf of leaves) {
    const group = groups.get(occurrences[slotOf(leaf)]);
    if (group) group.push(leaf);
    else groups.set(occurrences[slotOf(leaf)], [leaf]);
  }
  return groups;
}

export function highestStateOf(tree: Quadtree): number {
  if (tree.bitPlanes === 1) return tree.root === 0 ? 0 : 1;
  const block = new Int32Array(tree.bitPlanes * LEAF_WORDS);
  const [leaves] = nodesByLevel(tree);
  return leaves.reduce(
    (highest, leaf) => Math.max(highest, highestStateIn(readLeaf(tree, leaf, block), LEAF_WORDS)),
    0,
  );
}

/** The different non-empty nodes of each level, from the leaves up to the root. */
export function nodesByLevel(tree: Quadtree): number[][] {
  const isSeen = new Uint8Array(slotCount(tree));
  isSeen[0] = 1;
  const levels = [tree.root === 0 ? [] : [tree.root]];
  for (let level = tree.level; level > LEAF_LEVEL; level--) {
    const children: number[] = [];
    for (const node of levels[0]) {
      for (let quadrant = 0; quadrant < 4; quadrant++) {
        const child = childOf(tree, node, quadrant);
        if (!isSeen[slotOf(child)]) children.push(child);
        isSeen[slotOf(child)] = 1;
      }
    }
    levels.unshift(children);
  }
  return levels;
}

export function boundsOf(tree: Quadtree): Box {
  if (tree.root === 0) return EMPTY_BOX;
  const columns = (leaf: number) => occupiedLines(tree, leaf, "columns");
  const rows = (leaf: number) => occupiedLines(tree, leaf, "rows");
  const fromEnd = (lines: number) => LEAF_SIDE - 1 - highestBit(lines);
  const left = margin(tree, [0, 2], columns, lowestBit);
  const right = margin(tree, [1, 3], columns, fromEnd);
  const top = margin(tree, [0, 1], rows, lowestBit);
  const bottom = margin(tree, [2, 3], rows, fromEnd);
  const side = sideOf(tree.level);
  return { x: tree.x + left, y: tree.y + top, width: side - left - right, height: side - top - bottom };
}

/** The empty lines along one side of the root. It follows the non-empty nodes nearest that side down to the leaves. */
function margin(
  tree: Quadtree,
  nearQuadrants: readonly number[],
  linesOf: (leaf: number) => number,
  emptyLines: (lines: number) => number,
): bigint {
  const farQuadrants = nearQuadrants.map((quadrant) => 3 - quadrant);
  let nearest = new Set([tree.root]);
  let distance = 0n;
  for (let level = tree.level; level > LEAF_LEVEL; level--) {
    const near = childrenOf(tree, nearest, nearQuadrants);
    if (near.size === 0) distance += sideOf(level - 1);
    nearest = near.size > 0 ? near : childrenOf(tree, nearest, farQuadrants);
  }
  let lines = 0;
  for (const leaf of nearest) lines |= linesOf(leaf);
  return distance + BigInt(emptyLines(lines));
}

function childrenOf(nodes: Nodes, parents: Set<number>, quadrants: readonly number[]): Set<number> {
  const children = new Set<number>();
  for (const parent of parents) for (const quadrant of quadrants) children.add(childOf(nodes, parent, quadrant));
  children.delete(0);
  return children;
}

function occupiedLines(nodes: Nodes, leaf: number, direction: "rows" | "columns"): number {
  let lines = 0;
  for (let y = 0; y < LEAF_SIDE; y++) {
    const row = occupiedRow(nodes, leaf, y);
    if (row !== 0) lines |= direction === "rows" ? 1 << y : row;
  }
  return lines;
}

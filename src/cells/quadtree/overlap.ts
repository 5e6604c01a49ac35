import { bitCount } from "../../base/arithmetic.js";
import { occupiedIn } from "../blocks.js";
import { childOf, LEAF_LEVEL, LEAF_WORDS, pairKey, readLeaf } from "./nodes.js";
import { reframed } from "./reframe.js";
import type { TreeCells } from "./tree-cells.js";

/** How many places are non-empty in both. */
export function commonCount(a: TreeCells, b: TreeCells): bigint {
  return sumOverPairs(
    a,
    b,
    (one, other, word) => occupiedIn(one, LEAF_WORDS, word) & occupiedIn(other, LEAF_WORDS, word),
  );
}

/** How many places are non-empty and have the same state in both. */
export function matchingCount(a: TreeCells, b: TreeCells): bigint {
  return sumOverPairs(a, b, (one, other, word) => {
    let cells = occupiedIn(one, LEAF_WORDS, word);
    for (let at = word; at < one.length; at += LEAF_WORDS) cells &= ~(one[at] ^ other[at]);
    return cells;
  });
}

/** Counts the cells that `pick` gives for each word of two non-empty leaves in one place. Each pair is visited once. */
function sumOverPairs(
  a: TreeCells,
  b: TreeCells,
  pick: (one: Int32Array, other: Int32Array, word: number) => number,
): bigint {
  const first = a.tree;
  const second = reframed(b.tree, first.x, first.y, first.level);
  const blocks = [0, 1].map(() => new Int32Array(Math.max(first.bitPlanes, second.bitPlanes) * LEAF_WORDS));
  const counts = new Map<number, bigint>();
  const count = (one: number, other: number, level: number): bigint => {
    if (one === 0 || other === 0) return 0n;
    if (level === LEAF_LEVEL) {
      readLeaf(first, one, blocks[0]);
      readLeaf(second, other, blocks[1]);
      let cells = 0;
      for (let word = 0; word < LEAF_WORDS; word++) cells += bitCount(pick(blocks[0], blocks[1], word));
      return BigInt(cells);
    }
    const pair = pairKey(one, other, second);
    let sum = counts.get(pair);
    if (sum !== undefined) return sum;
    sum = 0n;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      sum += count(childOf(first, one, quadrant), childOf(second, other, quadrant), level - 1);
    }
    counts.set(pair, sum);
    return sum;
  };
  return count(first.root, second.root, first.level);
}

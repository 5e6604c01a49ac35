import { countStates } from "../../cells/blocks.js";
import { sumExactly } from "../../cells/quadtree/measure.js";
import {
  childOf,
  LEAF_LEVEL,
  LEAF_WORDS,
  type Quadtree,
  readLeaf,
  slotCount,
  slotOf,
} from "../../cells/quadtree/nodes.js";
import { type Digest, digestOfNode, multiplyAdd, weightAt } from "../cycles/digest.js";

/** A square of this level has 2^52 cells, so a count of them is exact as a number. */
const EXACT_LEVEL = 26;

/** Measures the trees that a `TreeView` gives. It remembers each node's, so a new root costs only what is new in it. */
export class Measures {
  /** The words whose nodes the memos are about. */
  private words?: Int32Array;
  /** A number for each node, by what is measured: a state's count, or the digest. 0 is not yet known. */
  private readonly memos = new Map<number | "digest", Float64Array>();
  private corner = { x: 0n, y: 0n, weight: weightAt(0, 0) };

  digest(tree: Quadtree): Digest {
    const { root, level, x, y } = tree;
    if (x !== this.corner.x || y !== this.corner.y) this.corner = { x, y, weight: weightAt(x, y) };
    return multiplyAdd(digestOfNode(tree, root, level, this.memo(tree, "digest")), this.corner.weight);
  }

  /** How many cells are in a state other than 0. */
  count(tree: Quadtree, state: number): bigint {
    const countsPlusOne = this.memo(tree, state);
    const block = new Int32Array(tree.bitPlanes * LEAF_WORDS);
    const byState = new Float64Array(2 ** tree.bitPlanes);
    const countAfresh = (node: number, level: number): number => {
      if (level === LEAF_LEVEL) {
        countStates(readLeaf(tree, node, block), LEAF_WORDS, byState.fill(0));
        return byState[state];
      }
      let sum = 0;
      for (let quadrant = 0; quadrant < 4; quadrant++) sum += count(childOf(tree, node, quadrant), level - 1);
      return sum;
    };
    const count = (node: number, level: number): number => {
      if (node === 0) return 0;
      countsPlusOne[slotOf(node)] ||= countAfresh(node, level) + 1;
      return countsPlusOne[slotOf(node)] - 1;
    };
    return sumExactly(tree, (node, level) => (level <= EXACT_LEVEL ? count(node, level) : undefined));
  }

  private memo(tree: Quadtree, measure: number | "digest"): Float64Array {
    if (tree.words !== this.words) this.memos.clear();
    this.words = tree.words;
    const memo = this.memos.get(measure) ?? new Float64Array(slotCount(tree));
    this.memos.set(measure, memo);
    return memo;
  }
}

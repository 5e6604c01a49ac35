import { TreeBuilder } from "./builder.js";
import { childOf, LEAF_LEVEL, LEAF_WORDS, type Quadtree, slotCount, slotOf } from "./nodes.js";

/**
 * A tree in the same square with other leaves. `change` writes the new form of a non-empty leaf into an empty
 * block, once for each different leaf. Each quadrant of every branch comes from the one that `sources` names.
 */
export function mapLeaves(
  tree: Quadtree,
  bitPlanes: number,
  change: (leaf: number, result: Int32Array) => void,
  sources: readonly number[] = [0, 1, 2, 3],
): Quadtree {
  const builder = new TreeBuilder(bitPlanes);
  const block = new Int32Array(bitPlanes * LEAF_WORDS);
  const made = new Int32Array(slotCount(tree)).fill(-1, 1);
  const map = (node: number, level: number): number => {
    if (made[slotOf(node)] >= 0) return made[slotOf(node)];
    if (level === LEAF_LEVEL) change(node, block.fill(0));
    made[slotOf(node)] =
      level === LEAF_LEVEL
        ? builder.leaf(block, 0)
        : builder.branch(
            map(childOf(tree, node, sources[0]), level - 1),
            map(childOf(tree, node, sources[1]), level - 1),
            map(childOf(tree, node, sources[2]), level - 1),
            map(childOf(tree, node, sources[3]), level - 1),
          );
    return made[slotOf(node)];
  };
  return builder.build({ ...tree, root: map(tree.root, tree.level) });
}

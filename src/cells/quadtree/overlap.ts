import { bitCount } from "../../base/bits.js";
import { childOf, LEAF_LEVEL, LEAF_SIDE, occupiedRow, slotCount, slotOf } from "./nodes.js";
import { reframed } from "./reframe.js";
import type { TreeCells } from "./tree-cells.js";

/** How many places are non-empty in both. It costs the different pairs of nodes that share a place. */
export function commonCount(a: TreeCells, b: TreeCells): bigint {
  const first = a.tree;
  const second = reframed(b.tree, first.x, first.y, first.level);
  const counts = new Map<number, bigint>();
  const count = (one: number, other: number, level: number): bigint => {
    if (one === 0 || other === 0) return 0n;
    if (level === LEAF_LEVEL) {
      let cells = 0;
      for (let y = 0; y < LEAF_SIDE; y++) cells += bitCount(occupiedRow(first, one, y) & occupiedRow(second, other, y));
      return BigInt(cells);
    }
    const pair = slotOf(one) * slotCount(second) + slotOf(other);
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

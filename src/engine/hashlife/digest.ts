import { childOf, LEAF_LEVEL, LEAF_WORDS } from "../../cells/quadtree/nodes.js";
import { RECORD_BYTES, RECORD_SHIFT } from "./layout.js";
import type { NodeStore } from "./node-store.js";

/** Hashes nodes by their cells. An address would not do: a node that is collected may come back elsewhere. */
export class Digests {
  /** Two words for each record; both 0 until worked out. */
  private halves = new Int32Array();
  private epoch = -1;

  constructor(private readonly store: NodeStore) {}

  /** 53 bits. */
  of(node: number, level: number): number {
    if (this.epoch !== this.store.epoch) {
      this.halves = new Int32Array((2 * this.store.words.byteLength) / RECORD_BYTES);
      this.epoch = this.store.epoch;
    }
    const at = this.hash(node, level);
    return (this.halves[at] >>> 11) * 2 ** 32 + (this.halves[at + 1] >>> 0);
  }

  /** Gives the place of the node's hash. */
  private hash(node: number, level: number): number {
    const { halves, store } = this;
    const at = 2 * (node >>> RECORD_SHIFT);
    if (node === 0 || (halves[at] | halves[at + 1]) !== 0) return at;
    const isLeaf = level === LEAF_LEVEL;
    const source = isLeaf ? store.words : halves;
    let [high, low] = [level, 0];
    for (let part = 0; part < LEAF_WORDS / 2; part++) {
      const from = isLeaf ? (node >>> 2) + 2 * part : this.hash(childOf(store, node, part), level - 1);
      high = scramble((high + source[from] + 1) ^ low);
      low = scramble((low + source[from + 1]) ^ high);
      high = (high + low) | 0;
    }
    halves[at] = high;
    halves[at + 1] = low;
    return at;
  }
}

function scramble(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

import { LifeError } from "../../base/error.js";
import { LEAF_WORDS, type NodeMaker, type Quadtree, type Root } from "./nodes.js";

const BRANCH_WORDS = 4;
const FIRST_WORDS = 2 ** 10;
const MAX_WORDS = 2 ** 29;
const IS_LEAF = 1;

/** Gathers the nodes of a quadtree, children first, keeping one of each. */
export class TreeBuilder implements NodeMaker {
  words: Int32Array;
  private readonly leafWords: number;
  private used: number;
  /** Open addressing, at most half full. An entry is a node, plus IS_LEAF for a leaf. */
  private table: Int32Array;

  /** It starts with room for so many leaves and branches, and grows if more come. */
  constructor(
    readonly bitPlanes: number,
    leaves = 0,
    branches = 0,
  ) {
    this.leafWords = bitPlanes * LEAF_WORDS;
    this.used = this.leafWords;
    const wanted = (leaves + 2) * this.leafWords + branches * BRANCH_WORDS;
    this.words = new Int32Array(Math.min(Math.max(2 ** Math.ceil(Math.log2(wanted)), FIRST_WORDS), MAX_WORDS));
    this.table = new Int32Array(this.words.length / 2);
  }

  leaf(source: Int32Array, start: number): number {
    const { words, used } = this;
    let any = 0;
    for (let index = 0; index < this.leafWords; index++) {
      words[used + index] = source[start + index];
      any |= source[start + index];
    }
    return any === 0 ? 0 : this.keep(IS_LEAF);
  }

  branch(nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    const { words, used } = this;
    words[used] = nw;
    words[used + 1] = ne;
    words[used + 2] = sw;
    words[used + 3] = se;
    return this.keep(0);
  }

  build({ root, level, x, y }: Root): Quadtree {
    return { words: this.words.slice(0, this.used), bitPlanes: this.bitPlanes, root, level, x, y };
  }

  /** Finds the node that has been written just past the used words, or else takes it in. */
  private keep(kind: number): number {
    const candidate = (this.used << 2) | kind;
    const slot = this.slotFor(candidate);
    if (this.table[slot] !== 0) return this.table[slot] & ~IS_LEAF;
    this.table[slot] = candidate;
    this.used += kind === IS_LEAF ? this.leafWords : BRANCH_WORDS;
    if (this.used + this.leafWords > this.words.length) this.grow();
    return candidate & ~IS_LEAF;
  }

  /** Where an entry with the same content is, or would go. */
  private slotFor(entry: number): number {
    const { words, table } = this;
    const start = entry >> 2;
    const length = entry & IS_LEAF ? this.leafWords : BRANCH_WORDS;
    let hash = 0;
    for (let index = 0; index < length; index++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[start + index], 0x9e3779b1);
    }
    for (let slot = hash >>> (Math.clz32(table.length) + 1); ; slot = (slot + 1) & (table.length - 1)) {
      const other = table[slot];
      if (other === 0) return slot;
      if ((other ^ entry) & IS_LEAF) continue;
      let same = 0;
      while (same < length && words[start + same] === words[(other >> 2) + same]) same++;
      if (same === length) return slot;
    }
  }

  private grow(): void {
    const { words, table } = this;
    if (words.length === MAX_WORDS) {
      throw new LifeError("limit", "the pattern is too large: its tree takes more than the limit of 2 GiB");
    }
    this.words = new Int32Array(words.length * 2);
    this.words.set(words);
    this.table = new Int32Array(table.length * 2);
    for (let slot = 0; slot < table.length; slot++) {
      if (table[slot] !== 0) this.table[this.slotFor(table[slot])] = table[slot];
    }
  }
}

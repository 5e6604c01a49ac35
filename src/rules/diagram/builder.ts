// Builds decision diagrams from the bottom up, without ever listing every neighbourhood.
//
// A branch is a function of the inputs that are still to be read. It is one of:
//   0 to 255             that next state, whatever those inputs are;
//   NO_MATCH             no next state, so that `firstOf` may take one from another branch;
//   FIRST_NODE + n       node n, which reads one input: `children[n * states + input]` is the branch for the rest.
// Invariant: equal functions are equal branches. So no two nodes have the same children, and no node has
// one state, or NO_MATCH, for all its children.
import type { Offset } from "../../base/orientation.js";
import type { Diagram } from "./diagram.js";

export type Branch = number;

export const NO_MATCH: Branch = 256;
const FIRST_NODE = 257;

/** The most children, over all nodes, that building one diagram may make. */
export const MAX_ENTRIES = 2 ** 25;
/** A bound on time: looking a node up costs its children and a fixed amount, whether it is new or not. */
const MAX_WORK = 3 * MAX_ENTRIES;
const WORK_PER_NODE = 24;
const MAX_INPUTS = 9;

const OR_ELSE = 1;
const AND_THEN = -1;
type Operation = typeof OR_ELSE | typeof AND_THEN;

export class DiagramTooLarge extends Error {}

/** Whether so many calls of `node` are sure to give a diagram. `finish` may add a node for each state at each depth. */
export function canBuild(nodes: number, states: number): boolean {
  return nodes * (states + WORK_PER_NODE) <= MAX_WORK && (nodes + MAX_INPUTS * states) * states <= MAX_ENTRIES;
}

export class DiagramBuilder {
  readonly states: number;
  #children: Int32Array;
  #nodeCount = 0;
  #work = 0;
  /** A hash table of the nodes, with linear probing, at most half full. 0 is a free slot. */
  #slots = new Int32Array(1024);
  /** Recent merges, as triples: the operation times the first branch, the second, and the result. A collision overwrites. */
  #recent = new Int32Array(3 * 1024);
  /** Room for the children of one node at each depth of a recursion. */
  readonly #rows: Int32Array[];

  constructor(states: number) {
    this.states = states;
    this.#children = new Int32Array((this.#slots.length / 2) * states);
    this.#rows = Array.from({ length: MAX_INPUTS }, () => new Int32Array(states));
  }

  /** The branch that reads one input, and goes on to `row[input]`. */
  node(row: Int32Array): Branch {
    const { states } = this;
    this.#work += states + WORK_PER_NODE;
    if (this.#work > MAX_WORK) throw new DiagramTooLarge();
    if (row[0] < FIRST_NODE && isUniform(row)) return row[0];

    if (2 * this.#nodeCount === this.#slots.length) this.#grow();
    const slot = this.#slotOf(row, 0);
    if (this.#slots[slot] === 0) {
      if ((this.#nodeCount + 1) * states > MAX_ENTRIES) throw new DiagramTooLarge();
      this.#children.set(row, this.#nodeCount * states);
      this.#slots[slot] = FIRST_NODE + this.#nodeCount++;
    }
    return this.#slots[slot];
  }

  /** The branch that goes on to `next` if its input is one of `accepted`, and otherwise does not match. */
  when(accepted: readonly number[], next: Branch): Branch {
    const row = this.#rows[0].fill(NO_MATCH);
    for (let index = 0; index < accepted.length; index++) row[accepted[index]] = next;
    return this.node(row);
  }

  /** The branch that follows the first of these to match. Merging by halves keeps most of the merges small. */
  firstOf(branches: readonly Branch[], start = 0, end = branches.length): Branch {
    if (end - start <= 1) return start < end ? branches[start] : NO_MATCH;
    const middle = (start + end) >> 1;
    return this.#merge(OR_ELSE, this.firstOf(branches, start, middle), this.firstOf(branches, middle, end), 0);
  }

  /** The branch that follows `branch` where `condition` matches, and elsewhere does not match. */
  where(condition: Branch, branch: Branch): Branch {
    return this.#merge(AND_THEN, condition, branch, 0);
  }

  /** Copies out what a branch reaches, a depth at a time. The branch must match every neighbourhood. */
  finish(root: Branch, inputs: readonly Offset[]): Diagram {
    const { states } = this;
    const levels: Uint32Array[] = [];
    let branches = [root];
    let size = 0;
    for (let depth = 0; depth < inputs.length; depth++) {
      size += branches.length * states;
      if (size > MAX_ENTRIES) throw new DiagramTooLarge();
      const level = new Uint32Array(branches.length * states);
      for (const [index, branch] of branches.entries()) {
        const start = (branch - FIRST_NODE) * states;
        if (branch < FIRST_NODE) level.fill(branch, index * states, (index + 1) * states);
        else level.set(this.#children.subarray(start, start + states), index * states);
      }
      if (depth < inputs.length - 1) branches = this.#renumber(level, size);
      levels.push(level);
    }
    const nodes = new Uint32Array(size);
    for (const level of levels.reverse()) {
      size -= level.length;
      nodes.set(level, size);
    }
    return { states, inputs, nodes, root: 0 };
  }

  /** Replaces each branch in a level by its place in the next level, which begins at `start`. Returns those branches. */
  #renumber(level: Uint32Array, start: number): Branch[] {
    const places = new Uint32Array(FIRST_NODE + this.#nodeCount);
    const branches: Branch[] = [];
    for (let index = 0; index < level.length; index++) {
      const branch = level[index];
      places[branch] ||= start + (branches.push(branch) - 1) * this.states;
      level[index] = places[branch];
    }
    return branches;
  }

  #merge(operation: Operation, first: Branch, second: Branch, depth: number): Branch {
    if (operation === OR_ELSE) {
      if (first === NO_MATCH) return second;
      if (first < FIRST_NODE || second === NO_MATCH || first === second) return first;
    } else {
      if (first === NO_MATCH || second === NO_MATCH) return NO_MATCH;
      if (first < FIRST_NODE) return second;
    }
    const key = operation * first;
    const hash = mix(mix(0, key), second);
    const seen = 3 * (hash & (this.#slots.length - 1));
    if (this.#recent[seen] === key && this.#recent[seen + 1] === second) return this.#recent[seen + 2];

    const { states } = this;
    const row = this.#rows[depth];
    for (let input = 0; input < states; input++) {
      const ofFirst = this.#children[(first - FIRST_NODE) * states + input];
      const ofSecond = second < FIRST_NODE ? second : this.#children[(second - FIRST_NODE) * states + input];
      row[input] = this.#merge(operation, ofFirst, ofSecond, depth + 1);
    }
    const result = this.node(row);
    // The tables may have grown meanwhile.
    const place = 3 * (hash & (this.#slots.length - 1));
    this.#recent[place] = key;
    this.#recent[place + 1] = second;
    this.#recent[place + 2] = result;
    return result;
  }

  /** The slot of the node whose children are those at `start` in `source`, or the free slot where it belongs. */
  #slotOf(source: Int32Array, start: number): number {
    const { states } = this;
    const slots = this.#slots;
    const children = this.#children;
    let hash = 0;
    for (let input = 0; input < states; input++) hash = mix(hash, source[start + input]);
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) return slot;
      const other = (slots[slot] - FIRST_NODE) * states;
      let input = 0;
      while (input < states && children[other + input] === source[start + input]) input++;
      if (input === states) return slot;
    }
  }

  #grow(): void {
    const children = new Int32Array(Math.min(2 * this.#children.length, MAX_ENTRIES));
    children.set(this.#children);
    this.#children = children;
    this.#slots = new Int32Array(2 * this.#slots.length);
    this.#recent = new Int32Array(3 * this.#slots.length);
    for (let node = 0; node < this.#nodeCount; node++) {
      this.#slots[this.#slotOf(children, node * this.states)] = FIRST_NODE + node;
    }
  }
}

function isUniform(row: Int32Array): boolean {
  for (let input = 1; input < row.length; input++) if (row[input] !== row[0]) return false;
  return true;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

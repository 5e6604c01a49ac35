import type { Offset } from "../../base/orientation.js";

/**
 * A decision diagram: the next state of a cell under a rule of range 1 with any number of states.
 *
 *   let at = root;
 *   for (const { dx, dy } of inputs) at = nodes[at + stateOf(x + dx, y + dy)];
 *   // `at` is now the next state.
 *
 * A node is `states` entries of `nodes`, and is named by the index of its first. Every path reads every
 * input, in order. Equal nodes of one depth are one node.
 */
export interface Diagram {
  readonly states: number;
  /** Cells of the 3×3 block, each at most once. The centre is among them. */
  readonly inputs: readonly Offset[];
  readonly nodes: Uint32Array;
  readonly root: number;
}

/** The next state of a cell, given the state at each offset from it. */
export function nextState({ inputs, nodes, root }: Diagram, stateAt: (offset: Offset) => number): number {
  return inputs.reduce((at, offset) => nodes[at + stateAt(offset)], root);
}

import type { Nodes, Quadtree, Root } from "../../cells/quadtree/nodes.js";
import { DIAGRAM } from "./layout.js";
import type { NodeStore } from "./node-store.js";
import type { Installer } from "./records.js";

/** The part of HashLife's driver that depends on how a leaf holds its cells. `LeafKernel` is the rest. */
export interface Leaves {
  readonly install: Installer;
  viewOf(store: NodeStore): TreeView;
}

/** The store's nodes as the rest of the program reads quadtrees, with leaves of 16×16 cells in bit planes. */
export interface TreeView {
  /** A node keeps its name in the trees that this gives for as long as their `words` are the same array. */
  treeOf(root: Root): Quadtree;
  /** Where a node of the store with 16×16 cells can be read as such a leaf, until the next call. */
  leafOf(node: number): [nodes: Nodes, leaf: number];
}

/** Two-state leaves are already in that form. */
export const BIT_LEAVES: Leaves = {
  install: () => DIAGRAM,
  viewOf: (store) => ({
    treeOf: (root) => ({ words: store.words, bitPlanes: 1, ...root }),
    leafOf: (node) => [store, node],
  }),
};

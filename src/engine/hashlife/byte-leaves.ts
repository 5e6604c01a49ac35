import { TreeBuilder } from "../../cells/quadtree/builder.js";
import { childOf, LEAF_LEVEL, type Nodes, type Quadtree, type Root } from "../../cells/quadtree/nodes.js";
import type { Rule } from "../../rules/rule.js";
import { diagramOf } from "../bytes/diagram-of.js";
import { storeDiagram } from "../bytes/stored-diagram.js";
import { BLOCK_SIDE, DIAGRAM, RECORD_SHIFT } from "./layout.js";
import type { Leaves, TreeView } from "./leaves.js";
import type { NodeStore } from "./node-store.js";

/** Leaves of byte cells, for a rule with any number of states. */
export function byteLeaves(rule: Rule): Leaves {
  return {
    install: (heap) => storeDiagram(heap, DIAGRAM, diagramOf(rule), rule.states, BLOCK_SIDE),
    viewOf: (store) => new CopiedView(store),
  };
}

/** Copies nodes as they are asked for, and keeps the copies, so that a later root costs only what is new in it. */
class CopiedView implements TreeView {
  private builder!: TreeBuilder;
  /** The copy of each record, or 0. */
  private copies!: Int32Array;
  /** The store's `words` when those were started. */
  private copiedFrom?: Int32Array;

  constructor(private readonly store: NodeStore) {}

  treeOf(root: Root): Quadtree {
    const { words, bitPlanes } = this.store;
    if (this.copiedFrom !== words) {
      this.copiedFrom = words;
      this.builder = new TreeBuilder(bitPlanes);
      this.copies = new Int32Array(words.byteLength >>> RECORD_SHIFT);
    }
    const copy = this.copy(root.root, root.level);
    return { ...root, words: this.builder.words, bitPlanes, root: copy };
  }

  leafOf(node: number): [nodes: Nodes, leaf: number] {
    return [this.store, this.store.toBitPlanes(node)];
  }

  private copy(node: number, level: number): number {
    if (node === 0) return 0;
    const { store, builder, copies } = this;
    copies[node >>> RECORD_SHIFT] ||=
      level === LEAF_LEVEL
        ? builder.leaf(store.words, store.toBitPlanes(node) >>> 2)
        : builder.branch(
            this.copy(childOf(store, node, 0), level - 1),
            this.copy(childOf(store, node, 1), level - 1),
            this.copy(childOf(store, node, 2), level - 1),
            this.copy(childOf(store, node, 3), level - 1),
          );
    return copies[node >>> RECORD_SHIFT];
  }
}

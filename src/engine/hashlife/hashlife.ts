import { finished, type Stages } from "../../base/stages.js";
import type { Box } from "../../cells/box.js";
import type { Viewport } from "../../cells/cells.js";
import { TreeBuilder } from "../../cells/quadtree/builder.js";
import { boundsOf, sumExactly } from "../../cells/quadtree/measure.js";
import {
  copyNodes,
  LEAF_LEVEL,
  LEAF_WORDS,
  type Quadtree,
  type Root,
  readLeaf,
  sideOf,
  slotCount,
} from "../../cells/quadtree/nodes.js";
import { rasterTree } from "../../cells/quadtree/raster.js";
import { treeOfTiles } from "../../cells/quadtree/tiles.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import { PLANE } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Kernel } from "../compile/kernels.js";
import { MAX_HEAP_BYTES } from "../compile/wasm/heap.js";
import type { Cell, EngineOptions, Snapshot, Universe } from "../universe.js";
import type { Leaves, TreeView } from "./leaves.js";
import { Measures } from "./measures.js";
import { type Jump, NodeStore } from "./node-store.js";
import { EMPTY_SQUARE, edited, leafEdits, padded, type Square, trimmed } from "./root.js";

/** The first jump is short, so that even a pattern that suits HashLife badly soon moves. */
const FIRST_EXPONENT = 3;
/** A jump that makes fewer nodes than this was easy, and the next may be much longer. */
const EASY_JUMP_NODES = 2000;
/** A run is given up if one jump fills the memory more than a few times, and at that rate the rest would take weeks. */
const FEW_OVERFLOWS = 200;
const MOST_OVERFLOWS_AHEAD = 2 ** 30;

/** With the store's counts when it began. */
interface StartedJump extends Jump {
  readonly usedBefore: number;
  readonly overflowsBefore: number;
}

/** HashLife, for any rule of range 1 on the plane (see layout.ts). It is empty until `restore`. */
export class HashLifeUniverse implements Universe {
  readonly engine = "hashlife";
  readonly grid = PLANE;
  generation = 0n;

  private readonly store: NodeStore;
  private readonly view: TreeView;
  private readonly measures = new Measures();
  /** Always trimmed. */
  private root = EMPTY_SQUARE;
  private middleX = 0n;
  private middleY = 0n;
  /** The jump in hand. It may outlast a deadline. */
  private unfinished?: StartedJump;
  /**
   * Jumps start short and lengthen as they are made, so that a long run shows progress. This costs little:
   * a long jump is made of the full steps of the shorter ones.
   */
  private longestExponent = FIRST_EXPONENT;
  private copies?: Int32Array<ArrayBuffer>;

  constructor(
    readonly rule: Rule,
    kernel: Kernel,
    leaves: Leaves,
    { maxMemory = MAX_HEAP_BYTES }: EngineOptions,
  ) {
    const roots = () => [this.root.node, this.unfinished?.node ?? 0];
    this.store = new NodeStore(kernel(), leaves.install, rule.bitPlanes, maxMemory, roots);
    this.view = leaves.viewOf(this.store);
  }

  get population(): bigint {
    const { store, rule } = this;
    // Two-state leaves count every cell, but a model's only state may be scenery.
    if (rule.states.length === 2 && !rule.states[1].isPopulation) return 0n;
    // The store's own nodes will do, since the kernel answers for every small one.
    const tree = { words: store.words, bitPlanes: store.bitPlanes, ...this.placedRoot };
    return sumExactly(tree, (node, level) => store.population(node, level));
  }

  count(state: number): bigint {
    return this.measures.count(this.tree, state);
  }

  get bounds(): Box {
    return boundsOf(this.tree);
  }

  advance(target: bigint, deadline = Infinity): void {
    while (this.generation < target) {
      if (this.root.node === 0) {
        this.generation = target;
        return;
      }
      const distance = target - this.generation;
      const jump = this.nextJump(distance);
      const result = this.store.workOn(jump);
      if (result !== undefined) this.finishJump(jump, result);
      else if (this.isHopeless(jump, distance)) throw this.store.outOfMemory();
      if (deadline !== Infinity && performance.now() >= deadline) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    rasterTree(this.tree, viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    for (const edit of leafEdits(cells, this.middleX, this.middleY)) {
      this.replaceRoot(() => edited(this.store, this.view, this.root, edit));
    }
  }

  digest(): number {
    return this.measures.digest(this.tree);
  }

  snapshot(): Snapshot {
    const { tree } = this;
    const builder = new TreeBuilder(tree.bitPlanes);
    // The scratch array is put back only after a whole copy, which leaves it clean.
    const copies = this.copies?.length === slotCount(tree) ? this.copies : new Int32Array(slotCount(tree));
    this.copies = undefined;
    const root = copyNodes(tree, builder, copies);
    this.copies = copies;
    return { generation: this.generation, cells: new TreeCells(builder.build({ ...tree, root })) };
  }

  restore(snapshot: Snapshot): void {
    this.store.making(() => finished(this.restoreInStages(snapshot)));
  }

  *restoreInStages({ generation, cells }: Snapshot): Stages {
    const { store } = this;
    this.root = EMPTY_SQUARE;
    this.unfinished = undefined;
    const { root, level, x, y } =
      cells instanceof TreeCells ? this.copyOf(cells.tree) : yield* treeOfTiles(cells.toTiles(), store);
    const square =
      level === LEAF_LEVEL ? { node: store.branch(root, 0, 0, 0), level: level + 1 } : { node: root, level };
    this.middleX = x + sideOf(square.level - 1);
    this.middleY = y + sideOf(square.level - 1);
    this.root = trimmed(store, square);
    this.generation = generation;
    this.longestExponent = FIRST_EXPONENT;
  }

  dispose(): void {
    this.store.dispose();
  }

  private get placedRoot(): Root {
    const { node, level } = this.root;
    const half = sideOf(level - 1);
    return { root: node, level, x: this.middleX - half, y: this.middleY - half };
  }

  private get tree(): Quadtree {
    return this.view.treeOf(this.placedRoot);
  }

  private copyOf(tree: Quadtree): Root {
    const { store } = this;
    // The tree may have fewer bit planes than the rule.
    const block = new Int32Array(store.bitPlanes * LEAF_WORDS);
    const leaf = (_: Int32Array, start: number) => store.leaf(readLeaf(tree, 4 * start, block), 0);
    return { ...tree, root: copyNodes(tree, { ...tree, leaf, branch: store.branch.bind(store) }) };
  }

  private nextJump(distance: bigint): StartedJump {
    if (this.unfinished && sideOf(this.unfinished.exponent) <= distance) return this.unfinished;
    const transition = this.rule.transitions.length === 1 ? 0 : Number(this.generation & 1n);
    // Full steps are remembered without their first transition, so a jump that starts with the second is a single step.
    const exponent = distance === 1n || transition === 1 ? 0 : this.exponentFor(distance);
    // With the cells in the middle quarter of each side, and an eighth to travel, the result holds them all.
    const level = Math.max(this.root.level + 2, exponent + 3);
    this.unfinished = undefined;
    const { store } = this;
    const { node } = store.making(() => padded(store, this.root, level));
    this.unfinished = { node, level, exponent, transition, usedBefore: store.used, overflowsBefore: store.overflows };
    return this.unfinished;
  }

  /** The distance's lowest binary digits go first. With two transitions, an odd generation is left until last. */
  private exponentFor(distance: bigint): number {
    const rest = this.rule.transitions.length === 1 ? distance : distance & ~1n;
    return Math.min((rest & -rest).toString(2).length - 1, this.longestExponent);
  }

  /** In too little memory results are forgotten before they are used again, and time grows with the generations. */
  private isHopeless({ exponent, overflowsBefore }: StartedJump, distance: bigint): boolean {
    const overflows = this.store.overflows - overflowsBefore;
    return overflows > FEW_OVERFLOWS && overflows * Number(distance >> BigInt(exponent)) > MOST_OVERFLOWS_AHEAD;
  }

  private finishJump({ level, exponent, usedBefore, overflowsBefore }: StartedJump, result: number): void {
    const wasEasy = this.store.overflows === overflowsBefore && this.store.used - usedBefore < EASY_JUMP_NODES;
    this.longestExponent = Math.max(this.longestExponent, exponent + (wasEasy ? 1 + (exponent >> 3) : 1));
    // The result must be a root before any other node is made.
    this.root = { node: result, level: level - 1 };
    this.generation += sideOf(exponent);
    this.replaceRoot(() => trimmed(this.store, this.root));
  }

  private replaceRoot(make: () => Square): void {
    this.unfinished = undefined;
    this.root = this.store.making(make);
  }
}

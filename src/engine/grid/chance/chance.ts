// Keeps the seed, the thresholds, the generation and the grid's place where the kernel reads them.
import type { ChanceTransition } from "../../../rules/counting/decisions.js";
import { isSameRule } from "../../../rules/definition.js";
import type { Rule } from "../../../rules/rule.js";
import { talliedStates } from "../../compile/tallies.js";
import { type Heap, outOfMemory } from "../../compile/wasm/heap.js";
import { chanceOf } from "../../engine.js";
import { type GridLayout, VECTOR_BYTES } from "../layout.js";
import { BLOCKS, HEADER, lookUpShapeOf } from "./layout.js";
import { lookUpTable, subsetTable } from "./tables.js";

const LANES = 4;

export class ChanceMemory {
  private transition: ChanceTransition;
  private readonly table: number;
  /** The header's i64 values, by their address over 8. Shared memory never moves, so the view lasts. */
  private readonly longs: BigInt64Array;

  /** It takes all the memory from the address `columns` on. `scratchBytes` is what the kernel needs for all its threads. */
  constructor(
    private readonly rule: Rule,
    private readonly layout: GridLayout,
    private readonly heap: Heap,
    private readonly columns: number,
    scratchBytes: number,
    private readonly maxMemory: number,
  ) {
    const transition = chanceOf(rule) as ChanceTransition;
    this.transition = transition;
    const scratch = columns + layout.vectors * 2 * VECTOR_BYTES;
    this.table = scratch + scratchBytes;
    this.longs = new BigInt64Array(heap.memory.buffer, 0, HEADER.columns / 8);
    heap.words[HEADER.columns / 4] = columns;
    heap.words[HEADER.scratch / 4] = scratch;
    heap.words[HEADER.table / 4] = this.table;
    this.writeTable(transition);
    this.adopt(rule);
  }

  /** As `Universe.adopt`. */
  adopt(rule: Rule): boolean {
    const transition = chanceOf(rule);
    if (!transition || !isSameRule(rule, this.rule)) return false;
    if (transition.table !== this.transition.table) {
      if (structureOf(rule, transition) !== structureOf(this.rule, this.transition)) return false;
      this.writeTable(transition);
    }
    this.transition = transition;
    this.longs[HEADER.seed / 8] = BigInt(transition.seed);
    return true;
  }

  /** Says where the grid's first cell lies. `left` less the layout's indent must be a multiple of 32. */
  placeAt(left: bigint, top: bigint): void {
    const { words } = this.heap;
    this.longs[HEADER.top / 8] = top;
    for (let lane = 0; lane < LANES * this.layout.vectors; lane++) {
      const counter = ((left >> 5n) + BigInt(lane)) * BigInt(BLOCKS);
      const at = this.columns / 4 + lane + LANES * Math.floor(lane / LANES);
      words[at] = Number(BigInt.asIntN(32, counter));
      words[at + LANES] = Number(BigInt.asIntN(32, counter >> 32n));
    }
  }

  /** Sets the generation that a step's `age` counts from. */
  countFrom(generation: bigint): void {
    this.longs[HEADER.generation / 8] = generation;
  }

  private writeTable({ table, decisions }: ChanceTransition): void {
    const { bytes, blocks } = decisions ? subsetTable(decisions) : lookUpTable(table, this.table);
    // A look-up reads a few outcomes at once, and so past the last.
    const end = this.table + bytes.length + 2 * VECTOR_BYTES;
    if (end > this.maxMemory) throw outOfMemory(this.maxMemory);
    this.heap.reserve(end);
    this.heap.bytes.set(bytes, this.table);
    this.heap.words[HEADER.blocks / 4] = blocks;
  }
}

/** All that a rule's kernel depends on, as text. */
export function structureOf(rule: Rule, { table, decisions }: ChanceTransition): string {
  const parts = [
    table.states,
    table.hasChance,
    table.fillsEmptySpace,
    talliedStates(rule),
    decisions ?? lookUpShapeOf(table),
  ];
  return JSON.stringify(parts, (key, value) => (key === "thresholds" ? value.length : value));
}

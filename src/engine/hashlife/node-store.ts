import { isLimit, type LifeError } from "../../base/error.js";
import type { Stages } from "../../base/stages.js";
import { LEAF_WORDS, type NodeMaker } from "../../cells/quadtree/nodes.js";
import { MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import { KEYS_PER_BRANCH, LARGEST_BATCH, MOST_LOAD, Register, Scratch, STACK, TOO_MANY, UNKNOWN } from "./layout.js";
import { capacityWithin, type Installer, Records } from "./records.js";

const FIRST_CAPACITY = MOST_LOAD * 2 ** 15;
/** Up to here (80 MiB), growing is cheaper than collecting. */
const MODEST_CAPACITY = 2 ** 21;
/** After this many jumps, most records belong to moments that have passed. */
const JUMPS_TO_GO_STALE = 8;
/** When the memory is full and cannot grow, a collection keeps this share of it. */
const SHARE_KEPT = 3 / 4;
/** If even the least that must be kept leaves less than this share free, a run would do little but collect. */
const LEAST_FREE_SHARE = 1 / 8;
/** The `clock` register ticks this often while the whole capacity of records is made. */
const TICKS_PER_CAPACITY = 16;
/** A collection must keep all that a batch needs, so in little memory batches are small: a branch for so many records. */
const RECORDS_PER_BATCHED_BRANCH = 1024;
/** More than a short step makes between one check for room and the next. */
const RECORDS_PER_SHORT_STEP = 27;
/** 16×16 cells as byte leaves, and the branches above them. */
const MOST_RECORDS_PER_LEAF = 16 + 4 + 1;
/** Making this many takes a few milliseconds. */
const RECORDS_PER_CALL = 2 ** 14;

/** A step of 2^exponent generations, of a branch with room around its cells. */
export interface Jump {
  readonly node: number;
  readonly level: number;
  readonly exponent: number;
  /** The index of the rule's transition that comes first. */
  readonly transition: number;
}

/** HashLife's nodes and their results, within a budget of memory. It decides when to grow and when to collect. */
export class NodeStore implements NodeMaker {
  /** How many times results have been forgotten because the memory was full. */
  overflows = 0;

  private readonly records: Records;
  private readonly maxCapacity: number;
  /** Growing or collecting that is under way. */
  private chore?: Stages;
  private jumpsSinceChore = 0;
  private ticks = 0;

  /** `roots` gives the nodes that a collection must keep. */
  constructor(
    module: WebAssembly.Module,
    install: Installer,
    readonly bitPlanes: number,
    private readonly maxMemory: number,
    private readonly roots: () => number[],
  ) {
    this.records = new Records(module, install);
    this.maxCapacity = capacityWithin(Math.min(maxMemory, MAX_HEAP_BYTES - 2 * this.records.start));
    this.finish(this.records.resize(Math.min(FIRST_CAPACITY, this.maxCapacity)));
  }

  /** It is a new array whenever a record may have been freed, or the capacity has changed. */
  get words(): Int32Array {
    return this.records.words;
  }

  /** How many records are in use. */
  get used(): number {
    return this.records.get(Register.used);
  }

  /**
   * Runs code that calls `leaf` and `branch`. The nodes that it makes are no roots, so nothing is
   * collected under it: if memory runs out, it is run again after a collection.
   */
  making<Made>(make: () => Made): Made {
    this.doChore();
    for (let hasCollected = false; ; hasCollected = true) {
      try {
        return make();
      } catch (error) {
        if (hasCollected || !isLimit(error)) throw error;
        this.records.clearStack();
        this.finish(this.records.collect(this.roots(), { results: "none" }));
      }
    }
  }

  /** The node with the cells of a quadtree's leaf. */
  leaf(source: Int32Array, start: number): number {
    this.needRecords(MOST_RECORDS_PER_LEAF);
    const { words } = this;
    for (let at = 0; at < this.bitPlanes * LEAF_WORDS; at++) words[Scratch.bitPlanes / 4 + at] = source[start + at];
    return this.records.kernel.fromBitPlanes();
  }

  branch(nw: number, ne: number, sw: number, se: number): number {
    this.needRecords(1);
    return this.records.kernel.branch(nw, ne, sw, se);
  }

  /** Lays a node of 16×16 byte cells out as a quadtree's leaf, until the next call. Gives its address. */
  toBitPlanes(node: number): number {
    this.records.kernel.toBitPlanes(node);
    return Scratch.bitPlanes;
  }

  /** A node's population, unless it is too great to be kept in its record. */
  population(node: number, level: number): number | undefined {
    const count = this.records.kernel.population(node, level) >>> 0;
    return count === TOO_MANY ? undefined : count;
  }

  /**
   * Works on a jump for a moment, and gives its result if that is now known. The node must be among the roots.
   * Returning often also lets V8 swap in optimised code, which it cannot do within a call.
   */
  workOn({ node, level, exponent, transition }: Jump): number | undefined {
    const { records, used } = this;
    if (!this.chore && used + this.spareRecords >= records.capacity) this.chore = this.makeRoom();
    if (this.chore) {
      this.doPieceOfChore();
      return undefined;
    }
    const recordsPerTick = Math.ceil(records.capacity / TICKS_PER_CAPACITY);
    const stopAt = used + Math.min(RECORDS_PER_CALL, recordsPerTick);
    records.clearStack();
    records.set(Register.batchBytes, 4 * this.batchSize);
    records.set(Register.fullLevel, exponent + 2);
    records.set(Register.transition, transition);
    records.set(Register.step, 2 * (exponent + 1) + transition);
    records.set(Register.clock, this.ticks);
    records.set(Register.stopAt, Math.min(stopAt, records.capacity - this.spareRecords));
    const result = records.kernel.step(node, level, STACK);
    if (records.capacity === this.maxCapacity) this.ticks += (this.used - used) / recordsPerTick;
    if (result === UNKNOWN) return undefined;
    this.jumpsSinceChore++;
    return result;
  }

  outOfMemory(): LifeError {
    return outOfMemory(this.maxMemory);
  }

  dispose(): void {
    this.records.dispose();
  }

  private get batchSize(): number {
    return Math.min(LARGEST_BATCH, Math.ceil(this.records.capacity / RECORDS_PER_BATCHED_BRANCH));
  }

  /** A step may make this many records after it has last checked for room. */
  private get spareRecords(): number {
    return RECORDS_PER_SHORT_STEP + KEYS_PER_BRANCH * this.batchSize;
  }

  private needRecords(count: number): void {
    while (this.used + count > this.records.capacity) {
      if (this.records.capacity === this.maxCapacity) throw this.outOfMemory();
      this.finish(this.grow());
    }
  }

  private finish(chore: Stages): void {
    this.chore = chore;
    this.doChore();
  }

  private doChore(): void {
    while (this.chore) this.doPieceOfChore();
  }

  /** Until a chore is done, nodes can be read but not made. */
  private doPieceOfChore(): void {
    if (this.chore?.next().done) this.chore = undefined;
  }

  private *makeRoom(): Stages {
    const { records } = this;
    const { capacity } = records;
    const isStale = capacity >= MODEST_CAPACITY && this.jumpsSinceChore >= JUMPS_TO_GO_STALE;
    this.jumpsSinceChore = 0;
    if (capacity < this.maxCapacity) {
      if (isStale) yield* records.collect(this.roots(), { results: "reachable" });
      if (this.used + this.spareRecords > capacity / 2) yield* this.grow();
      return;
    }
    const isTight = () => capacity - this.used - this.spareRecords <= capacity * LEAST_FREE_SHARE;
    this.overflows++;
    yield* records.collect(this.roots(), { results: "recent", records: capacity * SHARE_KEPT });
    if (isTight()) yield* records.collect(this.roots(), { results: "none" });
    if (isTight()) throw this.outOfMemory();
  }

  private grow(): Stages {
    const { capacity } = this.records;
    return this.records.resize(Math.min(2 * capacity, this.maxCapacity));
  }
}

import { LEAF_WORDS, type NodeMaker } from "../../cells/quadtree/nodes.js";
import { Heap, instantiate, MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import type { HashLifeKernel } from "./kernel/step.js";
import {
  ENTRY_BYTES,
  Field,
  FRAME_BYTES,
  FRAMES,
  Kind,
  LARGEST_BATCH,
  RECORD_BYTES,
  Register,
  Scratch,
  TOO_MANY,
  UNKNOWN,
} from "./layout.js";
import type { Leaves } from "./leaves.js";

const FIRST_CAPACITY = 2 ** 14;
/** Up to here (80 MiB), growing is cheaper than collecting, and it goes four times at once. */
const MODEST_CAPACITY = 2 ** 21;
/** After this many jumps, most records belong to moments that have passed. */
const JUMPS_TO_GO_STALE = 8;
/** With less than this share free after a collection, a run would do little but collect. */
const LEAST_FREE_SHARE = 1 / 8;
/** A larger batch keeps more nodes through a collection, so a small memory gets small batches. */
const RECORDS_PER_BATCH_PLACE = 2 ** 12;
/** 16×16 cells as byte leaves, and the branches above them. */
const MOST_RECORDS_PER_LEAF = 16 + 4 + 1;
/** Pieces of work that take about a millisecond. */
const RECORDS_PER_STEP = 2 ** 13;
const RECORDS_PER_CHORE = 2 ** 15;

/** A step of 2^exponent generations, of a branch with room around its cells. */
export interface Jump {
  readonly node: number;
  readonly level: number;
  readonly exponent: number;
  /** The index of the rule's transition that comes first. */
  readonly transition: number;
}

/** Work that can be put down after each piece. */
type Chore = Generator<void, void>;

class NoRoom extends Error {}

/** HashLife's nodes and what is known about them (see layout.ts), within a budget of memory. */
export class NodeStore implements NodeMaker {
  /** The memory up to the end of the records. It is a new array whenever a record may have been freed or added. */
  words = new Int32Array() as Int32Array;

  private readonly heap = new Heap();
  private readonly kernel: HashLifeKernel;
  private readonly firstRecord: number;
  private readonly maxCapacity: number;
  private capacity = 0;
  private chore?: Chore;
  private jumpsSinceChore = 0;
  /** The highest level whose frame may list nodes. */
  private topFrame = 0;

  /** `roots` gives the nodes that a collection must keep. */
  constructor(
    module: WebAssembly.Module,
    leaves: Leaves,
    readonly bitPlanes: number,
    private readonly maxMemory: number,
    private readonly roots: () => number[],
  ) {
    this.kernel = instantiate(module, this.heap.memory);
    this.firstRecord = leaves.install(this.heap);
    this.maxCapacity = capacityWithin(Math.min(maxMemory, MAX_HEAP_BYTES - 2 * this.firstRecord));
    this.chore = this.resize(Math.min(FIRST_CAPACITY, this.maxCapacity));
    this.doChore();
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
        if (!(error instanceof NoRoom)) throw error;
        if (hasCollected) throw outOfMemory(this.maxMemory);
        this.clearFrames();
        this.chore = this.collect(false);
        this.doChore();
      }
    }
  }

  /** The node with the cells of a quadtree's leaf. */
  leaf(source: Int32Array, start: number): number {
    this.needRecords(MOST_RECORDS_PER_LEAF);
    const { words } = this;
    for (let at = 0; at < this.bitPlanes * LEAF_WORDS; at++) words[Scratch.bitPlanes / 4 + at] = source[start + at];
    return this.kernel.fromBitPlanes();
  }

  branch(nw: number, ne: number, sw: number, se: number): number {
    this.needRecords(1);
    return this.kernel.branch(nw, ne, sw, se);
  }

  /** Lays a node of 16×16 byte cells out as a quadtree's leaf, until the next call. Gives its address. */
  toBitPlanes(node: number): number {
    this.kernel.toBitPlanes(node);
    return Scratch.bitPlanes;
  }

  /** A node's live cells, unless they are too many to be kept in its record. */
  population(node: number, level: number): number | undefined {
    const count = this.kernel.population(node, level) >>> 0;
    return count === TOO_MANY ? undefined : count;
  }

  /** The jump's result, or undefined if the deadline came first. The node must be among the roots. */
  jump({ node, level, exponent, transition }: Jump, deadline: number): number | undefined {
    const batchSize = Math.min(Math.ceil(this.maxCapacity / RECORDS_PER_BATCH_PLACE), LARGEST_BATCH);
    this.set(Register.batchSize, batchSize);
    const spare = 9 * batchSize;
    while (this.doChore(deadline)) {
      if (this.used + spare >= this.capacity) {
        this.chore = this.makeRoom(spare);
        continue;
      }
      this.topFrame = level;
      this.clearFrames();
      this.set(Register.fullLevel, exponent + 2);
      this.set(Register.transition, transition);
      this.set(Register.step, 2 * (exponent + 1) + transition);
      // Returning often also lets V8 swap in optimised code, which it cannot do within a call.
      this.set(Register.stopAt, Math.min(this.used + RECORDS_PER_STEP, this.capacity - spare));
      const result = this.kernel.step(node, level);
      if (result !== UNKNOWN) {
        this.jumpsSinceChore++;
        return result;
      }
      if (performance.now() >= deadline) break;
    }
    return undefined;
  }

  /** How many records are in use. */
  get used(): number {
    return this.get(Register.used);
  }

  dispose(): void {
    this.heap.release();
  }

  private needRecords(count: number): void {
    if (this.used + count <= this.capacity) return;
    if (this.capacity === this.maxCapacity) throw new NoRoom();
    this.chore = this.grow();
    this.doChore();
    this.needRecords(count);
  }

  /** Whether the chore in hand is done. Until it is, nodes can be read but not made. */
  private doChore(deadline = Infinity): boolean {
    while (this.chore) {
      if (this.chore.next().done) this.chore = undefined;
      else if (performance.now() >= deadline) return false;
    }
    return true;
  }

  private *makeRoom(spare: number): Chore {
    const isStale = this.capacity >= MODEST_CAPACITY && this.jumpsSinceChore >= JUMPS_TO_GO_STALE;
    const isTight = () => this.capacity - this.used - spare <= this.capacity * LEAST_FREE_SHARE;
    this.jumpsSinceChore = 0;
    if (isStale || this.capacity === this.maxCapacity) yield* this.collect(true);
    if (this.capacity < this.maxCapacity) {
      if (this.used + spare > this.capacity / 2) yield* this.grow();
      return;
    }
    if (isTight()) yield* this.collect(false);
    if (isTight()) throw outOfMemory(this.maxMemory);
  }

  private grow(): Chore {
    return this.resize(Math.min(this.capacity * (4 * this.capacity <= MODEST_CAPACITY ? 4 : 2), this.maxCapacity));
  }

  private *resize(capacity: number): Chore {
    const end = this.firstRecord + capacity * RECORD_BYTES;
    const table = end + Math.ceil(end / RECORD_BYTES / ENTRY_BYTES) * ENTRY_BYTES;
    const tableBytes = tableBytesFor(capacity);
    this.heap.reserve(table + tableBytes);
    const [oldKinds, oldCount] = [this.get(Register.kinds), this.end / RECORD_BYTES];
    const { bytes } = this.heap;
    // From the top down, since the old place and the new may overlap.
    yield* inPieces(0, oldCount, (near, far) => {
      bytes.copyWithin(end + oldCount - far, oldKinds + oldCount - far, oldKinds + oldCount - near);
    });
    yield* inPieces(end + oldCount, table, (from, to) => bytes.fill(Kind.free, from, to));
    this.words = this.heap.words.subarray(0, end / 4);
    this.capacity = capacity;
    this.set(Register.kinds, end);
    this.set(Register.table, table);
    this.set(Register.tableMask, tableBytes - ENTRY_BYTES);
    yield* this.index();
  }

  /** Frees what the roots and the jump in hand do not lead to. Without `keepResults`, only children lead anywhere. */
  private *collect(keepResults: boolean): Chore {
    const listed = [...this.frames()].filter((node) => node !== 0);
    const isBranch = (node: number) => this.heap.bytes[this.get(Register.kinds) + node / RECORD_BYTES] === Kind.branch;
    const results = listed
      .filter(isBranch)
      .flatMap((node) => [this.get(node + Field.fullResult) & ~UNKNOWN, this.get(node + Field.shortResult) & ~UNKNOWN]);
    for (const node of [0, ...this.roots(), ...listed, ...results]) {
      while (!this.mark(node, keepResults)) yield;
    }
    let survivors = 0;
    yield* inPieces(this.firstRecord, this.end, (start, end) => {
      survivors += this.kernel.sweep(start, end);
    });
    this.set(Register.used, survivors);
    yield* this.index();
  }

  private mark(node: number, keepResults: boolean): boolean {
    if (this.kernel.mark(node, Number(keepResults))) return true;
    this.set(Register.fuel, RECORDS_PER_CHORE);
    return false;
  }

  /** Builds the table afresh. */
  private *index(): Chore {
    const table = this.get(Register.table);
    yield* inPieces(table, table + tableBytesFor(this.capacity), (start, end) => this.heap.bytes.fill(0, start, end));
    yield* inPieces(this.firstRecord, this.end, this.kernel.index);
    this.set(Register.cursor, this.firstRecord);
    this.words = this.words.subarray();
  }

  private frames(): Int32Array {
    return this.words.subarray(FRAMES / 4, (FRAMES + (this.topFrame + 1) * FRAME_BYTES) / 4);
  }

  private clearFrames(): void {
    this.frames().fill(0);
  }

  private get end(): number {
    return this.firstRecord + this.capacity * RECORD_BYTES;
  }

  private get(address: number): number {
    return this.heap.words[address >>> 2] >>> 0;
  }

  private set(address: number, value: number): void {
    this.heap.words[address >>> 2] = value;
  }
}

function* inPieces(start: number, end: number, work: (start: number, end: number) => void): Chore {
  const piece = RECORDS_PER_CHORE * RECORD_BYTES;
  for (let from = start; from < end; from += piece) {
    work(from, Math.min(from + piece, end));
    yield;
  }
}

function tableBytesFor(capacity: number): number {
  return 2 * ENTRY_BYTES * 2 ** Math.ceil(Math.log2(Math.max(capacity, 1)));
}

/** The most records that fit in so many bytes, with their kinds and their table. */
function capacityWithin(bytes: number): number {
  let most = 0;
  for (let indexed = 1; tableBytesFor(indexed) < bytes; indexed *= 2) {
    most = Math.max(most, Math.min(indexed, Math.floor((bytes - tableBytesFor(indexed)) / (RECORD_BYTES + 1))));
  }
  return most;
}

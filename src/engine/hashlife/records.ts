import { inStages, type Stages } from "../../base/stages.js";
import { Heap, instantiate } from "../compile/wasm/heap.js";
import type { HashLifeKernel } from "./kernel/step.js";
import { BUCKET_BYTES, ENTRY_BYTES, Field, Kind, MOST_LOAD, RECORD_BYTES, Register, STACK, UNKNOWN } from "./layout.js";

/** Puts what a kernel needs into its memory, and gives the address at which the records may start. */
export type Installer = (heap: Heap) => number;

/** Which results a collection keeps, beyond those that the jump in hand is using. */
export type Keep =
  | { readonly results: "none" }
  /** Those of every node that is kept: the roots' futures, as far as they are known. */
  | { readonly results: "reachable" }
  /** Those that were asked for most lately, with their branches, up to so many records in all. */
  | { readonly results: "recent"; readonly records: number };

const RECORDS_PER_STAGE = 2 ** 15;
const STAGE_BYTES = RECORDS_PER_STAGE * RECORD_BYTES;
/** `Field.lastUse` has 16 bits. */
const MOST_TICKS = 2 ** 16;

/** HashLife's memory (see layout.ts): how it is resized and collected. `NodeStore` decides when. */
export class Records {
  readonly kernel: HashLifeKernel;
  /** The address of the first record. */
  readonly start: number;
  capacity = 0;
  /** The memory up to the end of the records. It is a new array after each resize or collection. */
  words = new Int32Array() as Int32Array;

  private readonly heap = new Heap();

  constructor(module: WebAssembly.Module, install: Installer) {
    this.kernel = instantiate(module, this.heap.memory);
    this.start = install(this.heap);
    this.heap.reserve(this.start);
  }

  get(address: number): number {
    return this.heap.words[address >>> 2] >>> 0;
  }

  set(address: number, value: number): void {
    this.heap.words[address >>> 2] = value;
  }

  clearStack(): void {
    this.set(Register.stackTop, STACK);
  }

  *resize(capacity: number): Stages {
    const end = this.start + capacity * RECORD_BYTES;
    const table = end + Math.ceil(end / RECORD_BYTES / BUCKET_BYTES) * BUCKET_BYTES;
    const tableBytes = tableBytesFor(capacity);
    this.heap.reserve(table + tableBytes);
    const [oldKinds, oldCount] = [this.get(Register.kinds), this.end / RECORD_BYTES];
    const { bytes } = this.heap;
    // From the top down, since the old place and the new may overlap.
    yield* inStages(0, oldCount, STAGE_BYTES, (near, far) => {
      bytes.copyWithin(end + oldCount - far, oldKinds + oldCount - far, oldKinds + oldCount - near);
    });
    yield* inStages(end + oldCount, table, STAGE_BYTES, (from, to) => bytes.fill(Kind.free, from, to));
    this.capacity = capacity;
    this.set(Register.kinds, end);
    this.set(Register.table, table);
    this.set(Register.tableMask, tableBytes - ENTRY_BYTES);
    this.set(Register.tagMask, ~(2 ** Math.ceil(Math.log2(end)) - RECORD_BYTES));
    yield* this.rebuildTable();
  }

  /** Frees every record but the roots, what the stack lists, the results to keep, and all their descendants. */
  *collect(roots: readonly number[], keep: Keep): Stages {
    const listed = Array.from(this.words.subarray(STACK / 4, this.get(Register.stackTop) / 4), (node) => node >>> 0);
    const results = listed.flatMap((branch) =>
      [Field.fullResult, Field.shortResult].map((field) => this.get(branch + field) & ~UNKNOWN),
    );
    this.set(Register.marked, 0);
    for (const node of [0, ...roots, ...listed, ...results]) {
      while (!this.kernel.mark(node, Number(keep.results === "reachable"))) yield this.refuel();
    }
    if (keep.results === "recent") yield* this.markRecent(keep.records);
    yield* inStages(this.start, this.end, STAGE_BYTES, this.kernel.sweep);
    // The empty node was marked, but has no record.
    this.set(Register.used, this.get(Register.marked) - 1);
    this.heap.bytes[this.get(Register.kinds)] = Kind.free;
    yield* this.rebuildTable();
  }

  dispose(): void {
    this.heap.release();
  }

  /** Each pass over the records goes twice as far back as the last. */
  private *markRecent(most: number): Stages {
    for (let ticks = 1; ticks <= MOST_TICKS && this.get(Register.marked) < most; ticks *= 2) {
      for (let next = this.start; next < this.end; yield this.refuel()) {
        next = this.kernel.markRecent(next, Math.min(next + STAGE_BYTES, this.end), ticks, most) >>> 0;
      }
    }
  }

  private refuel(): void {
    this.set(Register.fuel, RECORDS_PER_STAGE);
  }

  private *rebuildTable(): Stages {
    const table = this.get(Register.table);
    this.words = this.heap.words.subarray(0, this.end / 4);
    yield* inStages(table, table + tableBytesFor(this.capacity), STAGE_BYTES, (start, end) =>
      this.heap.words.fill(0, start / 4, end / 4),
    );
    yield* inStages(this.start, this.end, STAGE_BYTES, this.kernel.index);
    this.set(Register.cursor, this.start);
  }

  private get end(): number {
    return this.start + this.capacity * RECORD_BYTES;
  }
}

/** The most records that fit in so many bytes, with their kinds and their table. */
export function capacityWithin(bytes: number): number {
  let most = 0;
  for (let table = BUCKET_BYTES; table < bytes; table *= 2) {
    most = Math.max(
      most,
      Math.min((table / ENTRY_BYTES) * MOST_LOAD, Math.floor((bytes - table) / (RECORD_BYTES + 1))),
    );
  }
  return most;
}

function tableBytesFor(capacity: number): number {
  return Math.max(BUCKET_BYTES, ENTRY_BYTES * 2 ** Math.ceil(Math.log2(capacity / MOST_LOAD)));
}

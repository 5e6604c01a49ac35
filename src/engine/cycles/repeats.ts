// Noticing that a run has come back to where it was. Every such judgement goes through a DigestLog.
import { LifeError } from "../../base/error.js";
import { sameCells } from "../../cells/compare.js";
import { mayRepeat } from "../../rules/rule.js";
import type { Snapshot, Universe } from "../universe.js";

/** At 24 bytes each, 1.5 GiB. */
const MOST_DIGESTS = 2 ** 26;

/** The digests of some generations of one run. They need not be consecutive. */
export class DigestLog {
  /** For each record: a digest, and the generations from `first` to its own. */
  private records = new Float64Array(256);
  /** A hash table, at most half full, of one more than a record's number; 0 is free. */
  private table = new Int32Array(256);
  private count = 0;
  private readonly first: bigint;

  constructor(private readonly universe: Universe) {
    this.first = universe.generation;
  }

  /**
   * How many generations ago the run seems to have been where it is now, if it was. `confirms` may reject a
   * distance, since digests can collide. Without a match this generation is recorded, unless `records` is false.
   */
  match({ records = true, confirms = (_distance: number): boolean => true } = {}): number | undefined {
    const { rule, generation } = this.universe;
    // Under chance, equal cells have equal futures only if none of them can change.
    if (!mayRepeat(rule) && !this.universe.isFrozen?.()) return undefined;
    if (2 * this.count === this.records.length) this.grow();
    const [digest, age] = [this.universe.digest(), Number(generation - this.first)];
    let slot = this.firstSlot(digest);
    for (; this.table[slot] !== 0; slot = this.nextSlot(slot)) {
      const at = 2 * (this.table[slot] - 1);
      if (this.records[at] !== digest) continue;
      const distance = age - this.records[at + 1];
      // The same stored cells against an inverted background are a different pattern.
      if (distance > 0 && distance % rule.transitions.length === 0 && confirms(distance)) return distance;
    }
    if (!records) return undefined;
    this.records[2 * this.count] = digest;
    this.records[2 * this.count + 1] = age;
    this.table[slot] = ++this.count;
    return undefined;
  }

  private grow(): void {
    if (this.count === MOST_DIGESTS) {
      throw new LifeError("limit", "no repeat came within the limit of 2^26 generations; start the search later");
    }
    const old = this.records;
    this.records = new Float64Array(old.length * 2);
    this.records.set(old);
    this.table = new Int32Array(old.length * 2);
    for (let record = 0; record < this.count; record++) {
      let slot = this.firstSlot(old[2 * record]);
      while (this.table[slot] !== 0) slot = this.nextSlot(slot);
      this.table[slot] = record + 1;
    }
  }

  private firstSlot(digest: number): number {
    return digest & (this.table.length - 1);
  }

  private nextSlot(slot: number): number {
    return (slot + 1) & (this.table.length - 1);
  }
}

/** Finds the first generation that repeats an earlier one in place, and proves it on the cells. */
export class RepeatFinder {
  private readonly start: Snapshot;
  private readonly log: DigestLog;

  constructor(private readonly universe: Universe) {
    this.start = universe.snapshot();
    this.log = new DigestLog(universe);
  }

  /** Call it at the start and after each single step. Gives the period, if this generation is a repeat. */
  observe(): bigint | undefined {
    const period = this.log.match({ confirms: this.wasSameAgo });
    return period === undefined ? undefined : BigInt(period);
  }

  /** Replays the run up to an earlier generation, and compares the cells. */
  private readonly wasSameAgo = (distance: number): boolean => {
    const { universe } = this;
    const now = universe.snapshot();
    universe.restore(this.start);
    universe.advance(now.generation - BigInt(distance));
    const isSame = sameCells(universe.snapshot().cells, now.cells);
    universe.restore(now);
    return isSame;
  };
}

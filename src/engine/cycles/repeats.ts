import { LifeError } from "../../base/error.js";
import { sameCells } from "../../cells/compare.js";
import type { Snapshot, Universe } from "../universe.js";

/** At 16 bytes each, 1 GiB. */
const MOST_DIGESTS = 2 ** 26;

/** Finds the first generation that repeats an earlier one in place, keeping only a digest of each. */
export class RepeatFinder {
  private readonly start: Snapshot;
  /** The digest of each generation since the start. */
  private digests = new Float64Array(1024);
  /** A hash table, at most half full, of one more than an index into `digests`; 0 is free. */
  private table = new Int32Array(2048);
  private count = 0;

  constructor(private readonly universe: Universe) {
    this.start = universe.snapshot();
  }

  /** Call it at the start and after each single step. Gives the period, if this generation is a repeat. */
  observe(): bigint | undefined {
    if (this.count === this.digests.length) this.grow();
    const digest = this.universe.digest();
    let slot = this.firstSlot(digest);
    for (; this.table[slot] !== 0; slot = this.nextSlot(slot)) {
      const earlier = this.table[slot] - 1;
      if (this.digests[earlier] === digest && this.repeats(earlier)) return BigInt(this.count - earlier);
    }
    this.digests[this.count++] = digest;
    this.table[slot] = this.count;
    return undefined;
  }

  /** Replays the run up to an earlier generation, and compares the cells. */
  private repeats(earlier: number): boolean {
    const { universe, start } = this;
    // The same stored cells against an inverted background are a different pattern.
    if ((this.count - earlier) % universe.rule.transitions.length !== 0) return false;
    const now = universe.snapshot();
    universe.restore(start);
    universe.advance(start.generation + BigInt(earlier));
    const isSame = sameCells(universe.snapshot().cells, now.cells);
    universe.restore(now);
    return isSame;
  }

  private grow(): void {
    if (this.count === MOST_DIGESTS) {
      throw new LifeError("limit", "no repeat came within the limit of 2^26 generations; start the search later");
    }
    const old = this.digests;
    this.digests = new Float64Array(old.length * 2);
    this.digests.set(old);
    this.table = new Int32Array(old.length * 4);
    old.forEach((digest, index) => {
      let slot = this.firstSlot(digest);
      while (this.table[slot] !== 0) slot = this.nextSlot(slot);
      this.table[slot] = index + 1;
    });
  }

  private firstSlot(digest: number): number {
    return digest & (this.table.length - 1);
  }

  private nextSlot(slot: number): number {
    return (slot + 1) & (this.table.length - 1);
  }
}

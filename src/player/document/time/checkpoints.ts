import type { Snapshot, Universe } from "../../../engine/universe.js";

const MOST_BYTES = 64 * 2 ** 20;
const MOST_KEPT = 128;
/** Replaying this much work is too quick to see. */
const LEAST_WORK_MS = 10;
/** So that snapshots take at most a twentieth of the time. */
const WORK_PER_SNAPSHOT_COST = 20;

export function bytesOf(snapshots: readonly Snapshot[]): number {
  return snapshots.reduce((sum, { cells }) => sum + cells.byteSize, 0);
}

/**
 * Snapshots to replay from, oldest first. They only make stepping back quick, so any may be dropped; the
 * older ones are thinned out to stay within a budget.
 */
export class Checkpoints {
  private kept: Snapshot[] = [];
  private workMs = 0;
  private costMs = 0;

  constructor(private readonly mostBytes = MOST_BYTES) {}

  get byteSize(): number {
    return bytesOf(this.kept);
  }

  get latest(): Snapshot | undefined {
    return this.kept.at(-1);
  }

  countWork(spentMs: number): void {
    this.workMs += spentMs;
  }

  /** Takes a snapshot if the work since the last would be slow to replay. */
  keepUp(universe: Pick<Universe, "snapshot">): void {
    if (this.workMs < Math.max(LEAST_WORK_MS, WORK_PER_SNAPSHOT_COST * this.costMs)) return;
    const start = performance.now();
    this.kept.push(universe.snapshot());
    this.costMs = performance.now() - start;
    this.workMs = 0;
    while (this.kept.length > MOST_KEPT || this.byteSize > this.mostBytes) {
      const half = this.kept.length / 2;
      this.kept = this.kept.filter((_, index) => index % 2 === 1 || index >= half);
    }
  }

  dropFrom(generation: bigint): void {
    this.kept = this.kept.filter((snapshot) => snapshot.generation < generation);
    this.workMs = 0;
  }
}

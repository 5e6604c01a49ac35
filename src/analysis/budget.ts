import type { Stages } from "../base/stages.js";
import { type SliceOptions, TimeSlicer } from "../run/time-slicer.js";

/** What it costs to list one cell and examine it. */
export const LISTING_COST = 50;
/** A loop over listed cells offers to pause this often. */
export const CELLS_BETWEEN_PAUSES = 1024;

/**
 * The work that an analysis may still do, and the time slices in which it does it. Work is estimated from the
 * cells and not timed, so that a verdict is the same on every machine.
 */
export class Budget extends TimeSlicer {
  spent = 0;

  /** A unit of `allowance` is about what an engine spends on one live cell for one generation. */
  constructor(
    private readonly allowance: number,
    options?: SliceOptions,
  ) {
    super(options);
  }

  get isSpent(): boolean {
    return this.spent > this.allowance;
  }

  spend(units: number): void {
    this.spent += units;
  }

  /** Runs a long computation, which yields wherever it may be paused. */
  async complete<Result>(steps: Stages<Result>): Promise<Result> {
    for (;;) {
      const { done, value } = steps.next();
      if (done) return value;
      if (this.isPauseDue) await this.pause();
    }
  }
}

import { SLICE_MS } from "../engine/universe.js";

/**
 * Keeps a long analysis polite. It counts the work done, by estimate and not by the clock, so that a
 * verdict is the same on every machine; and it hands control back often enough for signals and progress bars.
 */
export class Effort {
  /** On the clock of `performance.now()`: when the next pause is due. */
  deadline = performance.now() + SLICE_MS;

  /** A unit of `allowance` is about what an engine spends on one live cell for one generation. */
  constructor(
    private allowance: number,
    private readonly onPause: () => Promise<void>,
  ) {}

  get isSpent(): boolean {
    return this.allowance < 0;
  }

  get isPauseDue(): boolean {
    return performance.now() >= this.deadline;
  }

  spend(units: number): void {
    this.allowance -= units;
  }

  async pause(): Promise<void> {
    await this.onPause();
    this.deadline = performance.now() + SLICE_MS;
  }
}

/** What it costs to list one cell and look at it. */
export const SPOT_COST = 200;

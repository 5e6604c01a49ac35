import { minOf } from "../base/arithmetic.js";
import type { Universe } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import { ColumnReader } from "./columns.js";
import { USUAL_SLICE_MS } from "./time-slicer.js";
import { endTest, type Until } from "./until.js";

export interface Plan {
  readonly lastGeneration: bigint;
  /** Reports the start and every so many generations after it. The last is reported in any case. */
  readonly every?: bigint;
  readonly until?: Until;
}

/** A pattern's way from its first generation to its last, with a stop at each one that is to be reported. */
export class Run {
  /** Whether the last generation came before the end that the plan was waiting for. */
  missedItsEnd = false;

  constructor(
    readonly start: Pattern,
    readonly universe: Universe,
    readonly plan: Plan,
  ) {}

  get current(): Pattern {
    return { ...this.start, ...this.universe.snapshot() };
  }

  /** The most generations that can be reported. */
  get mostReports(): bigint {
    const { lastGeneration, every } = this.plan;
    return every ? (lastGeneration - this.start.generation + every - 1n) / every + 1n : 1n;
  }

  get fractionDone(): number {
    const first = this.start.generation;
    return Number(((this.universe.generation - first) * 1000n) / (this.plan.lastGeneration - first || 1n)) / 1000;
  }

  /**
   * Yields true at each generation to report, and false between slices of a long stretch.
   * `beforeLastStep` is called one generation short of anywhere that may be reported.
   */
  *stops(beforeLastStep?: () => void): Generator<boolean> {
    const { universe, start } = this;
    const { lastGeneration, every, until } = this.plan;
    if (universe.generation !== start.generation) universe.restore(start);
    const hasEnded = until === undefined ? undefined : endTest(until, universe);
    for (let nextReport = every ? start.generation : lastGeneration; ; ) {
      const { generation } = universe;
      const isEnd = hasEnded?.();
      if (isEnd || generation === lastGeneration) {
        this.missedItsEnd = isEnd === false;
        yield true;
        return;
      }
      const isReported = generation === nextReport;
      if (isReported && every) nextReport = minOf(generation + every, lastGeneration);
      yield isReported;

      const target = until ? generation + 1n : nextReport;
      if (beforeLastStep) {
        yield* this.advanceTo(target - 1n);
        beforeLastStep();
      }
      // Most steps are single ones, for which a generator and the clock would be the greater cost.
      if (target === generation + 1n) universe.advance(target);
      else yield* this.advanceTo(target);
    }
  }

  /** The values of some columns at each generation to report; undefined between slices of a long stretch. */
  *rows(columns: readonly string[]): Generator<bigint[] | undefined> {
    const reader = new ColumnReader(this.universe, columns);
    for (const isReported of this.stops(reader.looksBack ? reader.remember : undefined)) {
      yield isReported ? reader.read() : undefined;
    }
  }

  private *advanceTo(target: bigint): Generator<false> {
    while (this.universe.generation < target) {
      this.universe.advance(target, performance.now() + USUAL_SLICE_MS);
      yield false;
    }
  }
}

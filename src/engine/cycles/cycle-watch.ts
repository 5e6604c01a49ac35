import type { Cells } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import type { Universe } from "../universe.js";

/** How many generations in a row are marked, and so how far apart the later looks can be. */
const STRETCH = 256;
/** Shorter runs would not repay the marking. */
const FIRST_MARK = 32 * STRETCH;

/**
 * Notices that a run has entered a cycle, at almost no cost. It marks the digests of a stretch of
 * generations and then looks once a stretch, so a look lands on a mark within one period. Each time the
 * run has doubled in length it marks afresh, since the cycle may have begun after the old marks.
 */
export class CycleWatch {
  /** A multiple of the cycle's period, once it has been confirmed on the cells. */
  period?: bigint;
  /** How many more steps may be taken before `look` must be called. */
  stepsToNextLook = FIRST_MARK;

  private age = 0;
  private markingFrom = FIRST_MARK;
  private readonly marks = new Map<number, number>();
  private suspect?: { cells: Cells; period: number };

  constructor(private readonly universe: Universe) {}

  /** Reports that the universe has taken some steps, no more than `stepsToNextLook`. */
  look(steps: number): void {
    this.age += steps;
    this.stepsToNextLook -= steps;
    if (this.stepsToNextLook === 0) this.stepsToNextLook = this.suspect ? this.judge(this.suspect) : this.search();
  }

  private search(): number {
    const { universe, marks, age } = this;
    if (age >= 2 * this.markingFrom) {
      this.markingFrom = age;
      marks.clear();
    }
    const digest = universe.digest() + (age % universe.rule.transitions.length);
    const earlier = marks.get(digest);
    if (earlier !== undefined && (age - earlier) % universe.rule.transitions.length === 0) {
      this.suspect = { cells: universe.snapshot().cells, period: age - earlier };
      return this.suspect.period;
    }
    if (age >= this.markingFrom + STRETCH) return STRETCH;
    marks.set(digest, age);
    return 1;
  }

  private judge({ cells, period }: { cells: Cells; period: number }): number {
    this.suspect = undefined;
    if (!sameCells(cells, this.universe.snapshot().cells)) return STRETCH;
    this.period = BigInt(period);
    return Infinity;
  }
}

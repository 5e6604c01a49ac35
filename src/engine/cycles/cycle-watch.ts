import type { Cells } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import type { Universe } from "../universe.js";
import { DigestLog } from "./repeats.js";

/** How many generations in a row are recorded, and so how far apart the later samples can be. */
const STRETCH = 256;
/** Shorter runs would not repay the recording. */
const FIRST_RECORD = 32 * STRETCH;

/**
 * Notices that a run has entered a cycle, at almost no cost, so that whole cycles can be skipped. Unlike
 * RepeatFinder it does not see every generation, and so cannot say where the cycle began.
 *
 * It records the digests of a stretch of generations, and after that samples one generation in each stretch. So
 * within one period a sample matches a record. Each time the run has doubled in length it records afresh, since
 * the cycle may have begun after the old records. A match is confirmed on the cells, a period later.
 */
export class CycleWatch {
  /** A multiple of the cycle's period, once it has been confirmed. */
  period?: bigint;
  /** How many more steps may be taken before `stepped` must be called. */
  stepsToNextSample = FIRST_RECORD;

  private age = 0;
  private recordingFrom = FIRST_RECORD;
  private log?: DigestLog;
  private match?: { cells: Cells; period: number };

  constructor(private readonly universe: Universe) {}

  /** Reports that the universe has taken some steps, no more than `stepsToNextSample`. */
  stepped(steps: number): void {
    this.age += steps;
    this.stepsToNextSample -= steps;
    if (this.stepsToNextSample === 0) this.stepsToNextSample = this.match ? this.confirm(this.match) : this.sample();
  }

  /** Gives the steps to the next sample, as does `confirm`. */
  private sample(): number {
    const { universe, age } = this;
    if (!this.log || age >= 2 * this.recordingFrom) {
      this.recordingFrom = age;
      this.log = new DigestLog(universe);
    }
    const records = age < this.recordingFrom + STRETCH;
    const period = this.log.match({ records });
    if (period === undefined) return records ? 1 : STRETCH;
    this.match = { cells: universe.snapshot().cells, period };
    return period;
  }

  private confirm({ cells, period }: { cells: Cells; period: number }): number {
    this.match = undefined;
    if (!sameCells(cells, this.universe.snapshot().cells)) return STRETCH;
    this.period = BigInt(period);
    return Infinity;
  }
}

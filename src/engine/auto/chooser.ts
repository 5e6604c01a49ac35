// Decides when HashLife should run a pattern, and when a stepper: any engine that takes one generation after another.
// An engine runs in short turns, and the chooser is asked between them. All times are in milliseconds.
//
// A stepper has a steady pace, its time for a generation, so a moment's running predicts the rest. HashLife
// cannot be predicted: it may be ten times slower, or a billion times faster. So it is put on trial. A trial ends
// once it has lost a small share of the job's time, and one that keeps ahead never ends. A pattern may settle, so a
// failed trial is made again when the job is a few times as old.
import type { Cost } from "../universe.js";

/** What the chooser may ask about the running engine. */
export interface EngineStatus {
  readonly isOnHashLife: boolean;
  readonly population: bigint;
  readonly cost?: Cost;
}

/** A trial's budget is this share of the time that the stepper would still need, or of the time so far if that is more. */
const SHARE_OF_JOB = 0.05;
/** However far the target, the budget is no more than this, plus a quarter of the time so far. */
const FIRST_BUDGET = 300;
/** Old gains count for no more than this, so that a turn for the worse is noticed. */
const MOST_LEAD = 1000;
/** For each cell of the population: making a tree and unpacking it, on top of what the stepper's side takes. */
const TREE_TIME_PER_CELL = 2e-4;
const AGE_BETWEEN_TRIALS = 3;
const SHORTEST_TURN = 2;

export class EngineChooser {
  private spent = 0;
  private sinceChange = 0;
  /** No trial starts until this much time has been spent. */
  private nextTrialAt = 0;
  private pace = 0;
  private generations = 0;
  /** The stepper's first estimate of a step, and whether its latest is more than double that. */
  private firstStepCost?: number;
  private isGrowing = false;
  /** The population when this trial began, if the stepper's work was growing then. */
  private growingFrom?: number;
  /** How much time this trial has saved, against the stepper's pace. */
  private lead = 0;

  /** `startTime` is what starting an engine takes, whatever its cells. */
  constructor(private readonly startTime: number) {}

  /** Only a pattern that seems made for HashLife starts on it, so it has a full lead over a stepper's likely pace. */
  startedOnHashLife(guessedPace: number): void {
    this.pace = guessedPace;
    this.lead = MOST_LEAD;
  }

  /** How long the engine may run before the chooser looks again. */
  get turn(): number {
    return SHORTEST_TURN + this.sinceChange / 16;
  }

  /** Takes note of a turn, and of the time that went on digests since the last. */
  ran(status: EngineStatus, generations: number, stepTime: number, digestTime: number): void {
    const { isOnHashLife, cost } = status;
    const time = stepTime + digestTime;
    this.spent += time;
    this.sinceChange += time;
    this.generations += generations;
    if (isOnHashLife) {
      this.lead -= time;
      if (generations === 0) return;
      // Work that was growing would have gone on growing, with the population.
      const pace = this.growingFrom ? (this.pace * Number(status.population)) / this.growingFrom : this.pace;
      this.lead = Math.min(this.lead, MOST_LEAD) + generations * pace;
    } else if (generations > 0) {
      // A turn that took far longer than the stepper's own estimate was held up by V8 compiling the code.
      const slowest = 2 * (cost?.step ?? Infinity);
      this.pace = Math.min(stepTime / generations, slowest) + Math.min(digestTime / generations, slowest);
      this.firstStepCost ??= cost?.step;
      if (cost && this.firstStepCost) this.isGrowing = cost.step > 2 * this.firstStepCost;
    }
  }

  /** Whether a trial should begin or end, with so many generations to go. */
  wantsChange(status: EngineStatus, remaining: number): boolean {
    // Guns and breeders, which suit HashLife best, slow a stepper down. They are taken to go on at the same rate.
    const ahead = remaining * this.pace * (this.isGrowing ? 1 + remaining / this.generations / 2 : 1);
    const budget = Math.min(SHARE_OF_JOB * Math.max(ahead, this.spent), FIRST_BUDGET + this.spent / 4);
    if (status.isOnHashLife) return -this.lead > budget;
    if (this.spent < this.nextTrialAt || budget < 2 * this.startTime) return false;
    // A pattern that keeps growing will only get dearer to hand over.
    if (this.isGrowing) return true;
    const thereAndBack = 2 * (status.cost?.handOver ?? 0) + Number(status.population) * TREE_TIME_PER_CELL;
    // A soup cools quickly, so a large pattern is watched for a while before its pace is believed.
    return Math.min(budget, this.sinceChange) > 2 * (this.startTime + thereAndBack);
  }

  /** Takes note of a change to or from HashLife, which took some time. */
  changed(status: EngineStatus, time: number): void {
    this.spent += time;
    if (status.isOnHashLife) this.growingFrom = this.isGrowing ? Number(status.population) : undefined;
    else this.nextTrialAt = AGE_BETWEEN_TRIALS * this.spent;
    this.lead = 0;
    this.sinceChange = 0;
  }

  /** Takes note that another engine could not hold the cells. It is not asked again until the job is much older. */
  refused({ isOnHashLife }: EngineStatus, time: number): void {
    this.spent += time;
    if (isOnHashLife) this.lead = Math.max(MOST_LEAD, this.spent);
    else this.nextTrialAt = AGE_BETWEEN_TRIALS * this.spent;
  }
}

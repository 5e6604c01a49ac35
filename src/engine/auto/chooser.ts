// Decides when HashLife should run a pattern, and when a stepper: any engine that takes one generation after another.
// An engine runs in short turns, and the chooser is asked between them. All times are in milliseconds.
//
// A stepper has a steady pace, its time for a generation, so a moment's running predicts the rest. HashLife
// cannot be predicted: it may be ten times slower, or a billion times faster. So there is one rule. All the trials of
// HashLife together may lose a small share of the job's time. A trial starts when what is left of that budget is
// twice the least that it would cost, and it ends when the budget is gone. One that keeps ahead never ends.
import type { Cost } from "../universe.js";

/** What the chooser may ask about the running engine. */
export interface EngineStatus {
  readonly isOnHashLife: boolean;
  readonly population: bigint;
  readonly cost?: Cost;
}

/** The budget's share of the time so far and of the time that the stepper would still need. */
const SHARE_OF_JOB = 0.05;
/** However far the target, the budget is no more than this, plus a quarter of the time so far. */
const FIRST_BUDGET = 300;
/** Old gains count for no more than this, so that a turn for the worse is noticed. */
const MOST_LEAD = 1000;
/** For each cell of the population: making a tree and unpacking it, on top of what the stepper's side takes. */
const TREE_TIME_PER_CELL = 2e-4;
const SHORTEST_TURN = 2;

export class EngineChooser {
  private spent = 0;
  private sinceChange = 0;
  /** What failed trials have lost in all. */
  private lost = 0;
  /** The next trial waits for half as much budget again, since HashLife may need longer to learn the pattern. */
  private lastLoss = 0;
  private pace = 0;
  /** The stepper's first estimate of a step, and how many times greater its latest is; 1 until it has doubled. */
  private firstStepCost?: number;
  private growth = 1;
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
  ran({ isOnHashLife, cost }: EngineStatus, generations: number, stepTime: number, digestTime: number): void {
    const time = stepTime + digestTime;
    this.spent += time;
    this.sinceChange += time;
    if (isOnHashLife) {
      this.lead -= time;
      if (generations > 0) this.lead = Math.min(this.lead, MOST_LEAD) + generations * this.pace;
    } else if (generations > 0) {
      // A turn that took far longer than the stepper's own estimate was held up by V8 compiling the code.
      const slowest = 2 * (cost?.step ?? Infinity);
      this.pace = Math.min(stepTime / generations, slowest) + Math.min(digestTime / generations, slowest);
      this.firstStepCost ??= cost?.step;
      if (cost && this.firstStepCost)
        this.growth = cost.step > 2 * this.firstStepCost ? cost.step / this.firstStepCost : 1;
    }
  }

  /** Whether a trial should begin or end, with so many generations to go. */
  wantsChange(status: EngineStatus, remaining: number): boolean {
    // Guns and breeders, which suit HashLife best, slow a stepper down. They are taken to grow as much again.
    const job = this.spent + remaining * this.pace * this.growth;
    const budget = Math.min(SHARE_OF_JOB * job, FIRST_BUDGET + this.spent / 4) - this.lost;
    if (status.isOnHashLife) return -this.lead > budget;
    if (budget < Math.max(2 * this.startTime, 1.5 * this.lastLoss)) return false;
    // A pattern that keeps growing will only get dearer to hand over.
    if (this.growth > 1) return true;
    const thereAndBack = 2 * (status.cost?.handOver ?? 0) + Number(status.population) * TREE_TIME_PER_CELL;
    // A soup cools quickly, so a large pattern is watched for a while before its pace is believed.
    return Math.min(budget, this.sinceChange) > 2 * thereAndBack;
  }

  /** Takes note of a change to or from HashLife, which took some time. */
  changed({ isOnHashLife }: EngineStatus, time: number): void {
    if (!isOnHashLife) this.lose(Math.max(-this.lead, 0) + 2 * time);
    this.spent += time;
    this.lead = 0;
    this.sinceChange = 0;
  }

  /** Takes note that another engine could not hold the cells. It is not asked again until the job is much older. */
  refused({ isOnHashLife }: EngineStatus, time: number): void {
    if (isOnHashLife) this.lead = Math.max(MOST_LEAD, this.spent);
    else this.lose(time + this.lastLoss);
  }

  private lose(loss: number): void {
    this.lost += loss;
    this.lastLoss = loss;
  }
}

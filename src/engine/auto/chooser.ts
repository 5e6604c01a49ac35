// Decides when HashLife should run a pattern, and when a stepper. All times are in milliseconds.
//
// A stepper is any engine that takes one generation after another. An engine runs in turns of a few milliseconds,
// and the chooser is asked between them. A hand-over is the move of the cells from one engine to another.
//
// A stepper has a steady pace, its time for a generation, so a moment's running predicts the rest. HashLife
// cannot be predicted: it may be ten times slower, or a billion times faster. So it is put on trial, and may fall
// behind the stepper's pace by an allowance that is a small share of the job. A trial that fails costs that
// share; one that keeps ahead never ends.
import type { Cost } from "../universe.js";

/** What the chooser may ask about the running engine. */
export interface EngineStatus {
  readonly isOnHashLife: boolean;
  readonly population: bigint;
  readonly cost?: Cost;
  /** To the end of the job, or Infinity if that is not known. */
  readonly generationsLeft: number;
}

/** The allowance is at least this share of the time that the stepper would need to reach the target. */
const SHARE_OF_TIME_AHEAD = 0.03;
/** It is also at least this share of the time so far, since a run that comes in short advances has no far target. */
const SHARE_OF_TIME_SPENT = 0.1;
/** However far the target, a failing trial ends after this long, or after a fifth of the time so far. */
const LONGEST_FIRST_TRIAL = 300;
/**
 * A stepper's pace is never taken to be more than this many times its own estimate, since a slower turn was held up by
 * V8 compiling the code. During the warm-up, the estimate itself is the limit.
 */
const MOST_SLOWDOWN = 2.5;
/** A small pattern's estimate changes by up to this factor as it crosses tiles. Only a greater rise counts as growth. */
const NOISE_IN_ESTIMATES = 1.5;
/** The time of a hand-over for each live cell, if the stepper gives no estimate of its own. */
const GUESSED_HAND_OVER_PER_CELL = 1e-4;
/** HashLife is credited with no more saved time than this, so that it is soon dropped if the pattern stops suiting it. */
const MOST_LEAD_KEPT = 1000;
/**
 * More cells need not mean more work: the trail behind Langton's ant costs nothing. So a growing population is assumed
 * to slow a stepper by this factor at most, unless the stepper's work was seen to grow by more while it ran.
 */
const UNSEEN_GROWTH = 2;
/** HashLife's code is unoptimised at first, and its first jumps are its slowest. A long job gives it this long to warm up. */
const WARM_UP = 40;
const MOST_SHARE_IN_WARM_UP = 0.1;
const NOTICEABLE_PAUSE = 40;
const SHORTEST_TURN = 2;
const LONGEST_TURN = 50;

export class EngineChooser {
  private spent = 0;
  private sinceChange = 0;
  /** No change is called for until `sinceChange` reaches this. */
  private patience = 0;
  /** The stepper's latest pace, and the population when HashLife took over from it. */
  private pace = 0;
  private pacedPopulation = 1;
  /** To measure growth: the stepper's estimate of a step after its first turn, and the generations in and after that turn. */
  private firstStepCost?: number;
  private inFirstTurn = 0;
  private sinceFirstTurn = 0;
  /** The share by which the stepper's work grows each generation, if it does. */
  private growth = 0;
  private hasGrown = false;
  /** How much time HashLife has saved, against the stepper's pace. */
  private lead = 0;
  /** What it took to hand the cells to HashLife, and so would take to hand them back. */
  private handOver = 0;
  /** The time that was lost on the last trial. */
  private lastTrialCost = 0;

  /** `startTime` is what starting an engine takes, whatever its cells. */
  constructor(private readonly startTime: number) {}

  /**
   * Takes note that the job starts on HashLife, with a guess at what a stepper would cost. That is done only for
   * patterns that seem made for it, so it starts with a full lead.
   */
  startedOnHashLife({ population }: EngineStatus, { step, handOver }: Cost): void {
    this.pace = step;
    this.pacedPopulation = Math.max(Number(population), 1);
    this.handOver = handOver;
    this.lead = MOST_LEAD_KEPT;
  }

  /** How long the engine may run before the chooser looks again. */
  get turn(): number {
    return Math.min(Math.max(this.sinceChange / 4, SHORTEST_TURN), LONGEST_TURN);
  }

  /** Takes note of a turn, and of the time that went on digests since the last. */
  ran(status: EngineStatus, generations: number, stepTime: number, digestTime: number): void {
    const time = stepTime + digestTime;
    this.spent += time;
    this.sinceChange += time;
    if (status.isOnHashLife) {
      this.lead -= time;
      if (generations > 0) this.lead = Math.min(this.lead, MOST_LEAD_KEPT) + generations * this.stepperPace(status);
    } else if (generations > 0) {
      const step = status.cost?.step;
      if (step !== undefined) this.noteGrowth(step, generations);
      const slowest = (this.spent > WARM_UP ? MOST_SLOWDOWN : 1) * (step ?? Infinity);
      this.pace = Math.min(stepTime / generations, slowest) + Math.min(digestTime / generations, slowest);
    }
  }

  /** Whether a trial should begin or end, with so many generations to go and so long until the deadline. */
  wantsChange(status: EngineStatus, remaining: number, timeLeft: number): boolean {
    if (this.sinceChange <= this.patience || (status.isOnHashLife && this.lead >= 0)) return false;
    const thereAndBack = 2 * (status.isOnHashLife ? this.handOver : handOverOf(status));
    // A change cannot stop for a deadline, so one that would hold up the player's keys must be rare.
    const isFelt = timeLeft < NOTICEABLE_PAUSE && thereAndBack > 2 * NOTICEABLE_PAUSE;
    const allowance = this.allowance(status, remaining);
    // HashLife is slow until it has learnt a pattern, so it is not given up for less than a second trial would cost.
    if (status.isOnHashLife) return -this.lead > Math.max(allowance, (isFelt ? 4 : 1) * thereAndBack);

    // The allowance depends on whether the stepper's work is growing, which takes a while to see.
    if (!this.hasGrown && this.sinceFirstTurn < this.inFirstTurn) return false;
    const leastCost = this.startTime + thereAndBack;
    // A growing pattern's hand-over takes longer the later it comes, so its trial starts before the allowance covers that.
    const isGrowing = this.growth > 0;
    if (allowance <= (isGrowing ? this.startTime : leastCost)) return false;
    if (this.timeAhead(status, status.generationsLeft) < 10 * leastCost) return false;
    // Failed trials may take a tenth of the time, or a quarter if the stepper will not reach the target soon.
    const timeAhead = this.timeAhead(status, remaining);
    if (this.sinceChange < this.lastTrialCost * (timeAhead > 3 * this.spent ? 3 : 10)) return false;
    // A soup's activity soon dies down, so early turns overstate a stepper's pace. A costly trial waits for later ones.
    if (isFelt) return this.sinceChange > 10 * thereAndBack;
    return isGrowing || this.sinceChange > 2 * thereAndBack || timeAhead > 1000 * thereAndBack;
  }

  /** Takes note of a change of engine, which took some time. */
  changed(status: EngineStatus, remaining: number, time: number): void {
    if (status.isOnHashLife) {
      this.handOver = time;
      this.pacedPopulation = Math.max(Number(status.population), 1);
      // A slow hand-over is a sign of a slow or busy machine, where HashLife needs longer to warm up too.
      const warmUp = Math.min(WARM_UP, MOST_SHARE_IN_WARM_UP * this.timeAhead(status, remaining));
      this.patience = Math.max(this.startTime, warmUp) + 2 * time;
    } else {
      this.patience = 0;
      this.lastTrialCost = Math.max(-this.lead, this.startTime) + this.handOver + time;
    }
    this.spent += time;
    this.lead = 0;
    this.sinceChange = 0;
  }

  /** Takes note that the other engine could not hold the cells. */
  refused(time: number): void {
    this.patience = 2 * this.sinceChange + 10 * time;
  }

  private noteGrowth(stepCost: number, generations: number): void {
    if (this.firstStepCost === undefined) {
      this.firstStepCost = stepCost;
      this.inFirstTurn = generations;
      return;
    }
    this.sinceFirstTurn += generations;
    this.hasGrown = stepCost > UNSEEN_GROWTH * this.firstStepCost;
    const isGrowing = stepCost > NOISE_IN_ESTIMATES * this.firstStepCost;
    this.growth = isGrowing ? (1 - this.firstStepCost / stepCost) / this.sinceFirstTurn : 0;
  }

  private allowance(status: EngineStatus, remaining: number): number {
    const share = Math.max(this.timeAhead(status, remaining) * SHARE_OF_TIME_AHEAD, this.spent * SHARE_OF_TIME_SPENT);
    return Math.min(share, Math.max(LONGEST_FIRST_TRIAL, this.spent / 5));
  }

  /** What the stepper would need. Guns and breeders, which suit HashLife best, slow it down as they go. */
  private timeAhead(status: EngineStatus, remaining: number): number {
    return remaining * this.stepperPace(status) * (this.growth > 0 ? 1 + (this.growth * remaining) / 2 : 1);
  }

  /** While HashLife runs, the stepper's pace is taken to follow the population. */
  private stepperPace(status: EngineStatus): number {
    if (!status.isOnHashLife) return this.pace;
    const scale = Number(status.population) / this.pacedPopulation;
    return this.pace * (this.hasGrown ? scale : Math.min(scale, UNSEEN_GROWTH));
  }
}

function handOverOf(status: EngineStatus): number {
  return status.cost?.handOver ?? Number(status.population) * GUESSED_HAND_OVER_PER_CELL;
}

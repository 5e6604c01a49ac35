// Which engine should run a pattern on the plane? Tiles cost a steady time per generation, so a moment's
// running predicts the rest. HashLife cannot be predicted: it may be ten times slower, or a billion times
// faster. So it is tried, and may fall behind the tiles' pace by an allowance that is a small share of the
// job. A trial that fails costs that share; one that keeps ahead never ends. All times are in milliseconds.

export type EngineName = "tiles" | "hashlife";

/** What the chooser may ask of the running engine. */
export interface EngineStatus {
  readonly engine: EngineName;
  readonly population: bigint;
  /** These two are 0 under HashLife. */
  readonly tileCount: number;
  readonly awakeTiles: number;
}

/** The allowance is this share of the time that tiles would need to reach the target, */
const SHARE_OF_TIME_AHEAD = 0.03;
/** or of the time so far, since a run that comes in short advances has no far target. */
const SHARE_OF_TIME_SPENT = 0.1;
/** However far the target, tiles get another turn after this long, or after a fifth of the time so far. */
const LONGEST_FIRST_TRIAL = 300;
/** Starting HashLife takes a few milliseconds, and converting the cells some more. */
const START_TIME = 5;
const CONVERSION_TIME_PER_TILE = 0.01;
/** Warm tiles are no slower than this. A turn that took longer was compiling code, or waiting for a core. */
const SLOWEST_PACE_PER_TILE = 4e-5;
const SLOWEST_PACE_WHEN_IDLE = 1e-3;
/** Stands in for the tiles' pace until they have run. */
const GUESSED_PACE_PER_CELL = 2e-6;
/** Old gains count for no more than this, so that a turn for the worse is noticed. */
const MOST_LEAD_KEPT = 1000;
const NOTICEABLE_PAUSE = 40;
const SHORTEST_TURN = 2;
const LONGEST_TURN = 50;

export class EngineChooser {
  private spent = 0;
  private sinceChange = 0;
  /** No change is called for until `sinceChange` reaches this. */
  private patience = 0;
  /** The tiles' latest time for a generation, and the population when they gave way. */
  private pace?: number;
  private pacedPopulation = 1;
  /** How many tiles were awake after their first turn, and how many generations they have run since. */
  private firstAwake?: number;
  private sinceFirstTurn = 0;
  /** The share by which the tiles' work grows each generation, if it does. */
  private growth = 0;
  /** How much time HashLife has saved, against the tiles' pace. */
  private lead = 0;

  /** How long the engine may run before the chooser looks again. */
  get turn(): number {
    return Math.min(Math.max(this.sinceChange / 4, SHORTEST_TURN), LONGEST_TURN);
  }

  /** Takes note of a turn. */
  ran(standing: EngineStatus, generations: number, time: number): void {
    this.spent += time;
    this.sinceChange += time;
    if (standing.engine === "hashlife") {
      this.lead -= time;
      if (generations > 0) this.lead = Math.min(this.lead, MOST_LEAD_KEPT) + generations * this.paceFor(standing);
    } else if (generations > 0) {
      this.noteGrowth(standing.awakeTiles, generations);
      this.pace = Math.min(time / generations, SLOWEST_PACE_WHEN_IDLE + standing.awakeTiles * SLOWEST_PACE_PER_TILE);
    }
  }

  /** Whether the other engine should take over, with so many generations to go and so long until the deadline. */
  wantsChange(standing: EngineStatus, remaining: number, timeLeft = Infinity): boolean {
    if (this.sinceChange <= this.patience) return false;
    if (standing.engine === "hashlife") return this.lead < 0 && -this.lead > this.allowance(standing, remaining);
    const thereAndBack = 2 * standing.tileCount * CONVERSION_TIME_PER_TILE;
    // A soup cools quickly, so a large pattern is watched for a while before its pace is believed. A change
    // cannot stop for a deadline, so one that would hold up the player's keys must be rare.
    const isFelt = timeLeft < NOTICEABLE_PAUSE && thereAndBack > 2 * NOTICEABLE_PAUSE;
    const isWatched = this.sinceChange > (isFelt ? 50 : 2) * thereAndBack;
    return isWatched && this.allowance(standing, remaining) > START_TIME + thereAndBack;
  }

  /** Takes note of a change to `standing.engine`, which took some time. */
  changed(standing: EngineStatus, remaining: number, time: number): void {
    if (standing.engine === "hashlife") {
      this.pacedPopulation = Math.max(Number(standing.population), 1);
      // Its code is cold at first. The change's own time shows how slow that is on this machine just now.
      this.patience = START_TIME + 2 * time;
    } else {
      // A target that tiles will not reach soon makes trials urgent. Otherwise they may cost a tenth.
      const isFar = remaining * this.paceFor(standing) > 20 * this.spent;
      this.patience = (Math.max(-this.lead, START_TIME) + 2 * time) * (isFar ? 3 : 10);
    }
    this.spent += time;
    this.lead = 0;
    this.sinceChange = 0;
  }

  /** Takes note that the other engine could not hold the cells. */
  refused(time: number): void {
    this.patience = 2 * this.sinceChange + 10 * time;
  }

  private noteGrowth(awake: number, generations: number): void {
    if (this.firstAwake === undefined) {
      this.firstAwake = awake;
      return;
    }
    this.sinceFirstTurn += generations;
    this.growth = awake > this.firstAwake ? (1 - this.firstAwake / awake) / this.sinceFirstTurn : 0;
  }

  private allowance(standing: EngineStatus, remaining: number): number {
    const share = Math.max(this.timeAhead(standing, remaining) * SHARE_OF_TIME_AHEAD, this.spent * SHARE_OF_TIME_SPENT);
    return Math.min(share, Math.max(LONGEST_FIRST_TRIAL, this.spent / 5));
  }

  /** What the tiles would need. Guns and breeders, which suit HashLife best, slow them down as they go. */
  private timeAhead(standing: EngineStatus, remaining: number): number {
    return remaining * this.paceFor(standing) * (this.growth > 0 ? 1 + (this.growth * remaining) / 2 : 1);
  }

  /** While HashLife runs, the tiles' pace is taken to follow the population. */
  private paceFor(standing: EngineStatus): number {
    if (this.pace === undefined) return Number(standing.population) * GUESSED_PACE_PER_CELL;
    if (standing.engine === "tiles") return this.pace;
    return (this.pace * Number(standing.population)) / this.pacedPopulation;
  }
}

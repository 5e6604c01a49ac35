// Runs a pattern a generation at a time, noting only its population, and tries a proof when that hints at one.
import { commonPeriod } from "../base/arithmetic.js";
import { RepeatFinder } from "../engine/cycles/repeats.js";
import type { Universe } from "../engine/universe.js";
import { isBounded } from "../pattern/grid.js";
import { type ProvedGrowth, proveGrowth } from "./growth/prove.js";
import { liesInPieces } from "./objects/find-objects.js";
import { type PeriodicObject, sameVelocity } from "./objects/periodic-object.js";
import { isMoving } from "./objects/shape.js";
import type { Repeat } from "./periodic/describe.js";
import { PopulationLog, SpeciesLog } from "./population-log.js";
import { ReturnFinder, staysDead } from "./proofs/return.js";
import { findSettling, proveSettled } from "./proofs/settle.js";
import { type Moment, type Simulator, stepCost } from "./simulator.js";
import type { StopReason, UndecidedVerdict } from "./verdict.js";

export type Outcome =
  | { readonly kind: "dies"; readonly age: number }
  | (Repeat & { readonly kind: "repeats" })
  /** The moment is the first to repeat an earlier one in place. */
  | { readonly kind: "cycles"; readonly moment: Moment; readonly period: number; readonly population: number }
  | {
      readonly kind: "settles";
      readonly age: number;
      readonly population: number;
      readonly objects: readonly PeriodicObject[];
    }
  | { readonly kind: "grows"; readonly proved: ProvedGrowth }
  | UndecidedVerdict;

/** On an unbounded grid, a pattern is given up when it is past this population, and four times its first. */
const RUNAWAY_POPULATION = 2 ** 22;
/** A pattern whose population has fallen by this factor is taken to be a soup that is now mostly ash. */
const ASH_THINNING = 8n;
/** Engines skip the cells that have stopped changing, so ash is this many times cheaper to run. */
const ASH_SAVING = 32;
/** After a failed proof of growth, the run does this share of its cost before trying another. */
const SHARE_BETWEEN_ATTEMPTS = 1 / 8;
/** The cells may take this many times as long to repeat as the population, since they can come back turned. */
const TURNS = 4;
/** How many cells may be examined for periods that the population does not show: during the run, and at its end. */
const SPARE_CELLS = 2 ** 14;
const LAST_SPARE_CELLS = 2 ** 17;
/** Objects of many periods give a population that is level but does not repeat. They may take this share of the age. */
const MIXED_PERIOD_SHARE = 1 / 16;
/** The most cells to examine for them, summed over the generations. */
const MAX_MIXED_CELLS = 2 ** 24;
/** Examining a generation at all costs as much as this many cells. */
const CELLS_PER_GENERATION = 64;
/** On an unbounded grid, a pattern that has spread this far has let something escape, and will not repeat in place. */
const ESCAPED_SPREAD = 1024n;
/** Looking for a cycle keeps a digest of every generation. It stops at this age, before there are too many to keep. */
const LONGEST_CYCLE_WATCH = 2 ** 25;

export class OutcomeFinder {
  readonly species: SpeciesLog;
  private readonly log = new PopulationLog();
  private readonly firstPopulation: bigint;
  private population: bigint;
  private age = 0;
  /** The age at which proofs will next be tried. */
  private nextAttempt = 0;
  /** No proof of growth is tried until the budget has spent this much. */
  private nextGrowthAttempt = 0;
  /** The age at which objects of mixed periods will next be looked for. */
  private nextMixedAttempt = 64;

  /** `universe` holds the start, and is run for up to `span` generations. */
  constructor(
    private readonly start: Moment,
    private readonly universe: Universe,
    private readonly simulator: Simulator,
    private readonly span: number,
  ) {
    this.species = new SpeciesLog(universe.rule);
    this.firstPopulation = this.population = universe.population;
  }

  async find(): Promise<Outcome> {
    const { universe } = this;
    const { budget } = this.simulator;
    const returns = new ReturnFinder(this.start.cells, universe, budget);
    let cycles = this.watchesForCycle() ? new RepeatFinder(universe) : undefined;
    let cost = this.stepCost();
    for (let wasEmpty = false; ; ) {
      const { age, population } = this;
      this.log.add(Number(population));
      this.species.observe(universe);
      if (population === 0n && !wasEmpty && (await staysDead(this.simulator, this.moment())))
        return { kind: "dies", age };
      wasEmpty = population === 0n;

      const shift = returns.shiftAt(age, population);
      if (shift) return { kind: "repeats", period: BigInt(age), ...shift };
      const period = Number(cycles?.observe() ?? 0);
      if (period) return { kind: "cycles", moment: this.moment(), period, population: Number(population) };

      budget.spend(cost);
      const reason = this.reasonToStop();
      if (reason || age >= this.nextAttempt) {
        cost = this.stepCost();
        if (cycles && !this.watchesForCycle()) cycles = undefined;
        const outcome = await this.attemptProofs(reason !== undefined);
        if (outcome) return outcome;
      }
      if (reason || budget.isSpent) return this.undecided(reason ?? "effort");

      // `budget.advance` does the same, but awaiting it would cost more than most single steps do.
      for (const next = universe.generation + 1n; universe.generation < next; ) {
        universe.advance(next, budget.deadline);
        if (budget.isPauseDue) await budget.pause();
      }
      this.age++;
      this.population = universe.population;
    }
  }

  /** What has been seen so far. */
  undecided(stoppedBy: StopReason): UndecidedVerdict {
    const { log, population } = this;
    const period = log.steadyPeriod();
    const trend = log.growthTrend() ?? (period ? { period, growth: 0 } : undefined);
    const generation = this.simulator.generation + BigInt(this.age);
    return { kind: "undecided", seen: { stoppedBy, generation, population, ...trend } };
  }

  /**
   * Whether to look for a repeat of all the cells in place. Ships that circle a grid pass each other for ever, so only
   * that can prove that they never meet. And with many states, as in WireWorld, the population may hint at no period.
   */
  private watchesForCycle(): boolean {
    const { rule, grid } = this.universe;
    if (this.age > LONGEST_CYCLE_WATCH) return false;
    if (isBounded(grid)) return true;
    if (grid.edge !== "wrap" && rule.states.length === 2) return false;
    const [before, now] = [this.start.cells.bounds, this.universe.bounds].map(({ width, height }) => width + height);
    return now < before + ESCAPED_SPREAD;
  }

  private stepCost(): number {
    const isMostlyAsh = this.population * ASH_THINNING < this.firstPopulation;
    return stepCost(this.universe, this.universe) / (isMostlyAsh ? ASH_SAVING : 1);
  }

  private reasonToStop(): StopReason | undefined {
    const { population } = this;
    if (this.age >= this.span) return "gens";
    if (this.simulator.budget.isSpent) return "effort";
    const isRunaway = population > RUNAWAY_POPULATION && population > 4n * this.firstPopulation;
    return isRunaway && !isBounded(this.universe.grid) ? "growth" : undefined;
  }

  /** Tries whichever proofs the population hints at. A failure is costly, so it puts the next attempt off for longer. */
  private async attemptProofs(isLast: boolean): Promise<Outcome | undefined> {
    const { age, log } = this;
    const trend = isBounded(this.universe.grid) ? undefined : log.growthTrend();
    const steadyPeriod = log.steadyPeriod();
    this.nextAttempt = age + 16 + age / (trend || steadyPeriod ? 4 : 16);
    if (log.wantsMoment(age)) log.keep(this.moment());

    const mayAttemptGrowth = trend && (isLast || this.simulator.budget.spent >= this.nextGrowthAttempt);
    const proved = mayAttemptGrowth && (await this.attemptGrowth(trend.period));
    if (proved) return { kind: "grows", proved };
    const mayBeMixed = (isLast || age >= this.nextMixedAttempt) && log.isLevel();
    if (mayBeMixed) this.nextMixedAttempt = 4 * age;
    const mixed = mayBeMixed ? await this.longestMixedPeriod() : 0;
    if (!steadyPeriod && !mixed && !isLast) return undefined;
    const spareCells = isLast ? LAST_SPARE_CELLS : SPARE_CELLS;
    const affordable = Math.floor(spareCells / (Number(this.population) + CELLS_PER_GENERATION));
    return this.attemptSettling(Math.min(Math.max(TURNS * (steadyPeriod ?? 0), mixed, affordable), this.span));
  }

  /** The longest period that is worth looking for among objects of mixed periods; 0 if none is. */
  private async longestMixedPeriod(): Promise<number> {
    const period = Math.floor(this.age * MIXED_PERIOD_SHARE);
    const isAffordable = period * Number(this.population) <= MAX_MIXED_CELLS;
    return isAffordable && (await liesInPieces(this.simulator, this.moment())) ? period : 0;
  }

  /**
   * This runs far ahead, and may cost much more than the run so far. So that a failure does not end the run, it is
   * not charged to the budget. The run must instead do a share of as much work before the next attempt.
   */
  private async attemptGrowth(trendPeriod: number): Promise<ProvedGrowth | undefined> {
    const { budget } = this.simulator;
    const before = budget.spent;
    const proved = await proveGrowth(this.simulator, this.moment(), trendPeriod);
    this.nextGrowthAttempt = before + (budget.spent - before) * SHARE_BETWEEN_ATTEMPTS;
    budget.spent = before;
    return proved;
  }

  private async attemptSettling(longestPeriod: number): Promise<Outcome | undefined> {
    const { simulator } = this;
    const final = longestPeriod > 0 && (await proveSettled(simulator, this.moment(), longestPeriod));
    if (!final) return undefined;
    const { objects } = final;
    const { age, population } = await findSettling(simulator, this.start, final, this.log);
    const [first] = objects;
    if (age > 0 || !objects.every((object) => sameVelocity(object, first))) {
      return { kind: "settles", age, population, objects };
    }
    // It is one oscillator or one flotilla, whose parts have yet to come back all at once. Where edges join, a
    // flotilla may do so sooner, with its ships in each other's places, so there the run must go on.
    if (isMoving(first) && simulator.grid.edge !== "infinite") return undefined;
    const period = commonPeriod(objects.map(({ phases }) => phases.length));
    const repeats = Number(period) / first.phases.length;
    const [dx, dy] = isMoving(first) ? [first.dx * repeats, first.dy * repeats] : [0, 0];
    return { kind: "repeats", period, dx, dy, objects };
  }

  private moment(): Moment {
    return { age: this.age, cells: this.universe.snapshot().cells };
  }
}

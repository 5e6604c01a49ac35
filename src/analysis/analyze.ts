// Runs a pattern a generation at a time, noting only its population, and tries a proof when that hints at one.

import { commonPeriod } from "../base/arithmetic.js";
import { LifeError } from "../base/error.js";
import { createUniverse } from "../engine/create.js";
import { RepeatFinder } from "../engine/cycles/repeats.js";
import type { EngineOptions, Universe } from "../engine/universe.js";
import { isBounded } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { SEARCH_SPAN } from "../run/until.js";
import { Budget } from "./budget.js";
import { CensusTaker } from "./census/census.js";
import { HIDDEN_LAPS, History, type Trend } from "./history.js";
import { type PeriodicObject, sameVelocity } from "./objects/periodic-object.js";
import { IN_PLACE, isMoving } from "./objects/shape.js";
import { proveGun } from "./proofs/gun.js";
import { describePeriodic } from "./proofs/periodic.js";
import { findReturn } from "./proofs/return.js";
import { objectsOfCycle, proveSettled } from "./proofs/settle.js";
import { type Moment, Simulator, stepCost } from "./simulator.js";
import { SpeciesLog } from "./species.js";
import type { Analysis, Periodic, StopReason, Undecided, Verdict } from "./verdict.js";

export interface AnalysisOptions extends EngineOptions {
  readonly signal?: AbortSignal;
  readonly sliceMs?: number;
  readonly allowance?: number;
  readonly objects?: boolean;
  readonly hasLifelibLimits?: boolean;
  /** The last generation to search. Without it the search is of SEARCH_SPAN generations, or fewer if they are costly. */
  readonly lastGeneration?: bigint;
  /** Awaited about twenty times a second, with the generation that the search has reached. */
  readonly onProgress?: (generation: bigint) => Promise<void> | void;
}

const DEFAULT_ALLOWANCE = 2e9;
/** A pattern with room to grow is given up when it is past this population, and four times its first. */
const RUNAWAY_POPULATION = 2 ** 22;
/** How many cells a proof may look at on the off chance: during the search, and at its end. */
const SPARE_CELLS = 2 ** 14;
const LAST_SPARE_CELLS = 2 ** 17;
/** Looking at a generation at all costs as much as this many cells. */
const CELLS_PER_LOOK = 64;
const LONGEST_CIRCLING_SPREAD = 1024n;

export async function analyzePattern(pattern: Pattern, options: AnalysisOptions = {}): Promise<Analysis> {
  const start = nearOrigin(pattern);
  const search = new Search(start, await createUniverse(start, options), options);
  try {
    const verdict = await search.run();
    return pattern.rule.species.length > 0 ? { ...verdict, species: search.species.records } : verdict;
  } finally {
    search.dispose();
  }
}

/** Asks only whether the pattern repeats from its start. */
export async function findPeriodic(pattern: Pattern, options: AnalysisOptions = {}): Promise<Periodic | undefined> {
  const analysis = await analyzePattern(pattern, options);
  return "apgcode" in analysis ? analysis : undefined;
}

/** No verdict depends on where along an infinite axis a pattern lies, and small coordinates are exact as numbers. */
function nearOrigin(pattern: Pattern): Pattern {
  const { grid, cells } = pattern;
  const { x, y } = cells.bounds;
  return { ...pattern, cells: cells.moved(grid.width === Infinity ? -x : 0n, grid.height === Infinity ? -y : 0n) };
}

class Search {
  readonly species: SpeciesLog;
  private readonly history = new History();
  private readonly budget: Budget;
  private readonly simulator: Simulator;
  private readonly plane: CensusTaker;
  private readonly span: number;
  private readonly firstPopulation: bigint;
  private age = 0;
  private population: bigint;
  private nextLook = 0;

  constructor(
    private readonly pattern: Pattern,
    private readonly universe: Universe,
    options: AnalysisOptions,
  ) {
    const { lastGeneration, onProgress } = options;
    this.span = Number(lastGeneration === undefined ? SEARCH_SPAN : lastGeneration - pattern.generation);
    const allowance = lastGeneration === undefined ? DEFAULT_ALLOWANCE : Infinity;
    const onPause = () => onProgress?.(this.generation);
    this.budget = new Budget(options.allowance ?? allowance, { ...options, onPause });
    this.simulator = new Simulator(pattern, this.budget, options);
    this.plane = new CensusTaker(pattern.rule, { ...options, ...pattern, budget: this.budget });
    this.species = new SpeciesLog(pattern.rule);
    this.firstPopulation = this.population = universe.population;
  }

  async run(): Promise<Verdict> {
    try {
      return await this.search();
    } catch (error) {
      if (error instanceof LifeError && error.code === "limit") return this.undecided("memory");
      throw error;
    }
  }

  dispose(): void {
    for (const owner of new Set([this.universe, this.simulator, this.plane])) owner.dispose();
  }

  private get generation(): bigint {
    return this.pattern.generation + BigInt(this.age);
  }

  private async search(): Promise<Verdict> {
    const { pattern, universe, budget } = this;
    let repeats = this.mayCircle() ? new RepeatFinder(universe) : undefined;
    let cost = stepCost(pattern, universe);
    for (;;) {
      const { age, population } = this;
      this.history.add(Number(population));
      this.species.observe(universe);
      if (population === 0n) return { kind: "dies", generation: this.generation, population };

      const mayHaveReturned =
        age > 0 && age % pattern.rule.transitions.length === 0 && population === this.firstPopulation;
      const shift = mayHaveReturned && findReturn(pattern.cells, universe, age, budget);
      if (shift) return describePeriodic(this.simulator, { age: 0, cells: this.pattern.cells }, BigInt(age), shift);
      const period = repeats?.observe();
      if (period) return this.describeCycle(Number(period));

      budget.spend(cost);
      const reason = this.reasonToStop();
      if (reason || age >= this.nextLook) {
        cost = stepCost(pattern, universe);
        if (repeats && !this.mayCircle()) repeats = undefined;
        const verdict = await this.look(reason !== undefined);
        if (verdict) return verdict;
      }
      if (reason) return this.undecided(reason);

      const next = this.generation + 1n;
      do {
        universe.advance(next, budget.deadline);
        if (budget.isPauseDue) await budget.pause();
      } while (universe.generation < next);
      this.age++;
      this.population = universe.population;
    }
  }

  /** Ships that circle a grid pass each other for ever, so only a full cycle can prove that they never meet. */
  private mayCircle(): boolean {
    const { grid, cells } = this.pattern;
    if (grid.edge !== "wrap" || isBounded(grid)) return isBounded(grid);
    // On a tube, a pattern that has spread far has let something escape, and will not repeat in place.
    const [before, now] = [cells.bounds, this.universe.bounds].map(({ width, height }) => width + height);
    return now < before + LONGEST_CIRCLING_SPREAD;
  }

  private reasonToStop(): StopReason | undefined {
    const { population } = this;
    if (this.age >= this.span) return "gens";
    if (this.budget.isSpent) return "effort";
    const isRunaway = population > RUNAWAY_POPULATION && population > 4n * this.firstPopulation;
    return isRunaway && !isBounded(this.pattern.grid) ? "growth" : undefined;
  }

  /** Tries whichever proofs the population hints at. A failure is costly, so it puts the next look off for longer. */
  private async look(isLast: boolean): Promise<Verdict | undefined> {
    const { age, history } = this;
    const trend = isBounded(this.pattern.grid) ? undefined : history.growthTrend();
    const steadyPeriod = history.steadyPeriod();
    this.nextLook = age + 16 + age / (trend || steadyPeriod ? 4 : 16);

    if (history.wantsMoment(age)) history.keep(this.moment());

    const gun = trend && (await proveGun(this.simulator, this.moment(), trend.period));
    if (gun) {
      const { period, growth } = gun;
      return { kind: "gun", period: BigInt(period), dx: 0, dy: 0, growth, emits: await this.plane.of(gun.ships) };
    }
    if (!steadyPeriod && !isLast) return undefined;
    const affordable = Math.floor(
      (isLast ? LAST_SPARE_CELLS : SPARE_CELLS) / (Number(this.population) + CELLS_PER_LOOK),
    );
    return this.trySettled(Math.min(Math.max(HIDDEN_LAPS * (steadyPeriod ?? 0), affordable), this.span));
  }

  private async trySettled(longestPeriod: number): Promise<Verdict | undefined> {
    const settlement =
      longestPeriod > 0 &&
      (await proveSettled(
        this.simulator,
        { age: 0, cells: this.pattern.cells },
        this.moment(),
        longestPeriod,
        this.history,
      ));
    if (!settlement) return undefined;
    const { age, population, objects } = settlement;
    if (age === 0 && objects.every((object) => sameVelocity(object, objects[0]))) {
      // It is one oscillator or one flotilla, whose parts have yet to fall into step.
      const period = commonPeriod(objects.map(({ phases }) => phases.length));
      if (!isMoving(objects[0]))
        return describePeriodic(this.simulator, { age: 0, cells: this.pattern.cells }, period, IN_PLACE);
      // On a grid that joins up it may come back sooner, with its parts in each other's places.
      if (this.pattern.grid.edge !== "infinite") return undefined;
      const { dx, dy, phases } = objects[0];
      const laps = Number(period) / phases.length;
      return describePeriodic(this.simulator, { age: 0, cells: this.pattern.cells }, period, {
        dx: dx * laps,
        dy: dy * laps,
      });
    }
    return this.settles(age, BigInt(population), objects);
  }

  /** The universe has just repeated, for the first time, what it held `period` generations ago. */
  private async describeCycle(period: number): Promise<Verdict> {
    const objects = await objectsOfCycle(this.simulator, this.moment(), period);
    return this.settles(this.age - period, this.population, objects);
  }

  private async settles(age: number, population: bigint, objects: readonly PeriodicObject[]): Promise<Verdict> {
    const ending = { kind: "settles", generation: this.pattern.generation + BigInt(age), population } as const;
    return objects.length > 0 ? { ...ending, census: await this.plane.of(objects) } : ending;
  }

  private undecided(stoppedBy: StopReason, trend = this.trendSeen()): Undecided {
    return {
      kind: "undecided",
      seen: { stoppedBy, generation: this.generation, population: this.population, ...trend },
    };
  }

  private trendSeen(): Trend | undefined {
    const period = this.history.steadyPeriod();
    return this.history.growthTrend() ?? (period ? { period, growth: 0 } : undefined);
  }

  private moment(): Moment {
    return { age: this.age, cells: this.universe.snapshot().cells };
  }
}

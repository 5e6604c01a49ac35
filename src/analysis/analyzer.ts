// Turns what was proved of a pattern (see outcome.ts) into a verdict: it names, measures and counts.
import { isLimit } from "../base/error.js";
import type { EngineOptions, Universe } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import type { SliceOptions } from "../run/time-slicer.js";
import { SEARCH_SPAN } from "../run/until.js";
import { Budget } from "./budget.js";
import { CensusTaker, type Origin, tally } from "./census/census.js";
import type { IdentifierOptions } from "./census/identify.js";
import { sourcesOf } from "./growth/sources.js";
import type { PeriodicObject } from "./objects/periodic-object.js";
import { isMoving } from "./objects/shape.js";
import { OutcomeFinder } from "./outcome.js";
import { describePeriodic, type Repeat } from "./periodic/describe.js";
import { objectsOfCycle, objectsOfFleet } from "./proofs/settle.js";
import { type Moment, Simulator } from "./simulator.js";
import type { Analysis, Census, PeriodicVerdict, Verdict } from "./verdict.js";

export interface AnalysisOptions extends EngineOptions, IdentifierOptions, Pick<SliceOptions, "signal" | "sliceMs"> {
  /** The last generation to run to. Without it the run is of SEARCH_SPAN generations, or fewer if they are costly. */
  readonly lastGeneration?: bigint;
  /** The work allowed, in the units of budget.ts. By default a few seconds', or any with `lastGeneration`. */
  readonly allowance?: number;
  /** Whether to say where each object of a census lies. */
  readonly objects?: boolean;
  /** Awaited after each slice of time, with the generation that the run has reached. */
  readonly onProgress?: (generation: bigint) => Promise<void> | void;
}

const DEFAULT_ALLOWANCE = 2e9;

export function budgetFor(universe: Universe, options: AnalysisOptions): Budget {
  const { lastGeneration, onProgress, signal, sliceMs } = options;
  const { allowance = lastGeneration === undefined ? DEFAULT_ALLOWANCE : Infinity } = options;
  return new Budget(allowance, { signal, sliceMs, onPause: () => onProgress?.(universe.generation) });
}

/** One analysis of one pattern. It owns the universe that it is given. */
export class Analyzer {
  private readonly simulator: Simulator;
  private readonly census: CensusTaker;
  private readonly finder: OutcomeFinder;
  private readonly start: Moment;

  /** `origin` is what was taken off the pattern's coordinates. */
  constructor(
    private readonly pattern: Pattern,
    private readonly origin: Origin,
    private readonly universe: Universe,
    private readonly options: AnalysisOptions,
    engineOptions: EngineOptions,
  ) {
    const { rule, grid, generation, cells } = pattern;
    const { lastGeneration, hasLifelibLimits } = options;
    const budget = budgetFor(universe, options);
    const span = Number(lastGeneration === undefined ? SEARCH_SPAN : lastGeneration - generation);
    this.start = { age: 0, cells };
    this.simulator = new Simulator(pattern, budget, engineOptions);
    this.census = new CensusTaker(rule, { ...engineOptions, grid, generation, budget, hasLifelibLimits });
    this.finder = new OutcomeFinder(this.start, universe, this.simulator, span);
  }

  async analyze(): Promise<Analysis> {
    const verdict = await this.verdict().catch((error) => {
      if (isLimit(error)) return this.finder.undecided("memory");
      throw error;
    });
    return this.pattern.rule.species.length > 0 ? { ...verdict, species: this.finder.species.records } : verdict;
  }

  async findPeriodic(): Promise<PeriodicVerdict | undefined> {
    const outcome = await this.finder.find();
    if (outcome.kind !== "repeats") return undefined;
    return describePeriodic(this.simulator, this.start, outcome, { ...this.options, isBrief: true });
  }

  dispose(): void {
    for (const owner of [this.universe, this.simulator, this.census]) owner.dispose();
  }

  private async verdict(): Promise<Verdict> {
    const { simulator, finder, pattern } = this;
    const outcome = await finder.find();
    switch (outcome.kind) {
      case "undecided":
        return outcome;
      case "dies":
        return { kind: "dies", generation: pattern.generation + BigInt(outcome.age), population: 0n };
      case "repeats":
        return this.periodic(outcome);
      case "cycles": {
        const { moment, period, population } = outcome;
        return this.settles(moment.age - period, population, await objectsOfCycle(simulator, moment, period));
      }
      case "settles":
        return this.settles(outcome.age, outcome.population, outcome.objects);
      case "grows": {
        const sources = await sourcesOf(simulator, this.census, outcome.proved);
        if (sources.length === 0) return finder.undecided("wick");
        return sources.length === 1 ? sources[0] : { kind: "grows", sources };
      }
    }
  }

  private async periodic(repeat: Repeat): Promise<PeriodicVerdict> {
    const described = await describePeriodic(this.simulator, this.start, repeat, this.options);
    // A pattern that is too large for a code, such as the ash on a torus, is described by its census instead.
    if (!this.options.objects && !described.apgcode.startsWith("ov_")) return described;
    const counted = await this.count(repeat.objects ?? (await this.objectsOfRepeat(repeat)), 0);
    const isOneObject = counted.census?.length === 1 && counted.census[0].count === 1;
    return isOneObject && !this.options.objects ? described : { ...described, ...counted };
  }

  private objectsOfRepeat({ dx, dy, period }: Repeat): Promise<readonly PeriodicObject[]> {
    const { simulator, start } = this;
    if (!isMoving({ dx, dy })) return objectsOfCycle(simulator, start, Number(period));
    return objectsOfFleet(simulator, start, { dx, dy, period: Number(period) });
  }

  private async settles(age: number, population: number, objects: readonly PeriodicObject[]): Promise<Verdict> {
    const generation = this.pattern.generation + BigInt(age);
    return { kind: "settles", generation, population: BigInt(population), ...(await this.count(objects, age)) };
  }

  private async count(objects: readonly PeriodicObject[], age: number): Promise<Census> {
    const parts = await this.census.partsOf(objects);
    if (parts.length === 0) return {};
    const census = tally(parts.map(({ identity }) => identity));
    return this.options.objects
      ? { census, objects: this.census.placesOf(parts, age, this.pattern.grid, this.origin) }
      : { census };
  }
}

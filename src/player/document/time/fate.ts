// Noticing how a run ends.
import { RepeatFinder } from "../../../engine/cycles/repeats.js";
import { speciesCountsOf, type Universe } from "../../../engine/universe.js";
import { lostSpecies } from "../../../run/extinction.js";
import { endTest, isNamedEnd, type Until } from "../../../run/until.js";

/** When something happened. Unless `isExact`, it may have been earlier, in generations that were skipped. */
export interface When {
  readonly generation: bigint;
  readonly isExact: boolean;
}

export interface Fate {
  readonly died?: When;
  /** The first species to die out, and its name. */
  readonly lost?: When & { readonly species: string };
  /** The generation at which the cycle begins. */
  readonly repeats?: When & { readonly period: bigint };
}

/** Watches one run from where it is made. It lasts until the cells are edited or time goes back. */
export class FateWatcher {
  fate: Fate = {};
  private finder: RepeatFinder | undefined;
  private readonly condition: (() => boolean) | undefined;
  private hasHeld = false;
  private firstSought = 0n;
  private last: { generation: bigint; population: bigint; speciesCounts: readonly bigint[] } | undefined;

  /** `hasSeenAll` is true if the run begins here, so that a cycle cannot have begun earlier. */
  constructor(
    private readonly universe: Universe,
    private hasSeenAll: boolean,
    private readonly until?: Until,
  ) {
    this.condition = until === undefined || isNamedEnd(until) ? undefined : endTest(until, universe);
  }

  /** Whether the end that is waited for has come. */
  get hasEnded(): boolean {
    const { until } = this;
    if (this.condition) return this.hasHeld;
    if (until === "stable") return this.fate.repeats !== undefined;
    return this.fate.lost !== undefined || this.last?.population === 0n;
  }

  /** Looks at the present generation. A repeat is found only within a run of single steps that `seeksRepeat`. */
  observe(seeksRepeat: boolean): void {
    const { generation, population, rule } = this.universe;
    const speciesCounts = speciesCountsOf(this.universe);
    const { last } = this;
    const isNew = generation !== last?.generation;
    if (last && isNew) {
      const when = { generation, isExact: generation === last.generation + 1n };
      const gone = lostSpecies(last.speciesCounts, speciesCounts);
      if (gone !== undefined)
        this.fate = { lost: { ...when, species: rule.states[rule.species[gone]].name }, ...this.fate };
      if (population === 0n && last.population > 0n) this.fate = { ...this.fate, died: when };
      // Under some models, empty space comes alive.
      if (population > 0n && this.fate.died) this.fate = { ...this.fate, died: undefined };
      if (!when.isExact || !seeksRepeat) this.restartRepeatSearch();
    }
    if (isNew && this.condition) this.hasHeld ||= this.condition();
    this.last = { generation, population, speciesCounts };
    if (seeksRepeat && !this.fate.repeats && (isNew || !this.finder)) this.seekRepeat();
  }

  restartRepeatSearch(): void {
    this.finder = undefined;
    this.hasSeenAll = false;
  }

  private seekRepeat(): void {
    if (!this.finder) {
      this.finder = new RepeatFinder(this.universe);
      this.firstSought = this.universe.generation;
    }
    const period = this.finder.observe();
    if (period === undefined) return;
    const generation = this.universe.generation - period;
    const isExact = this.hasSeenAll || generation > this.firstSought;
    this.fate = { ...this.fate, repeats: { period, generation, isExact } };
    this.restartRepeatSearch();
  }
}

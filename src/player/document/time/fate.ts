// Noticing how a run ends.
import { sameCells } from "../../../cells/compare.js";
import { DigestLog } from "../../../engine/cycles/repeats.js";
import { type Snapshot, speciesCountsOf, type Universe } from "../../../engine/universe.js";
import { endTest, lostSpecies, type Until } from "../../../run/until.js";

/** The search for a repeat begins again after this many generations, so that its memory is bounded. */
const LONGEST_SEARCH = 2n ** 18n;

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
  /** Whether the end that is waited for has come. */
  hasEnded = false;
  private testForEnd: (() => boolean) | undefined;
  private search: { readonly log: DigestLog; readonly from: bigint } | undefined;
  /**
   * A repeat is noticed by digests, and proved by comparing these cells with those one period later.
   * Replaying the past to compare them would hold up the keys on a large board.
   */
  private unproved: Snapshot | undefined;
  private last: { generation: bigint; population: bigint; speciesCounts: readonly bigint[] } | undefined;

  /** `hasSeenAll` is true if the run begins here, so that a cycle cannot have begun earlier. */
  constructor(
    private readonly universe: Universe,
    private hasSeenAll: boolean,
    private readonly until?: Until,
  ) {}

  /** Whether every generation must be observed for now. */
  get needsSingleSteps(): boolean {
    return this.unproved !== undefined || (this.until !== undefined && !this.hasEnded);
  }

  /** Looks at the present generation. A repeat is found only within a run of single steps that `seeksRepeat`. */
  observe(seeksRepeat: boolean): void {
    const { universe, last, until } = this;
    const { generation, population } = universe;
    const speciesCounts = speciesCountsOf(universe);
    const isNew = generation !== last?.generation;
    if (last && isNew) {
      const when = { generation, isExact: generation === last.generation + 1n };
      this.noteLosses(when, last, speciesCounts);
      if (!when.isExact || !seeksRepeat) this.restartRepeatSearch();
    }
    this.last = { generation, population, speciesCounts };
    if (isNew && until !== undefined && !this.hasEnded) {
      this.testForEnd ??= endTest(until, universe);
      this.hasEnded = this.testForEnd();
    }
    if (this.fate.repeats) this.prove(this.fate.repeats.period);
    else if (seeksRepeat && (isNew || !this.search)) this.seekRepeat();
  }

  /** Under some models, what has died out can come back. */
  private noteLosses(when: When, last: NonNullable<FateWatcher["last"]>, speciesCounts: readonly bigint[]): void {
    const { population, rule } = this.universe;
    const names = rule.species.map((state) => rule.states[state].name);
    const gone = lostSpecies(last.speciesCounts, speciesCounts);
    let { died, lost } = this.fate;
    if (lost && speciesCounts[names.indexOf(lost.species)] > 0n) lost = undefined;
    if (gone !== undefined) lost ??= { ...when, species: names[gone] };
    if (population > 0n) died = undefined;
    else if (last.population > 0n) died = when;
    if (died !== this.fate.died || lost !== this.fate.lost) this.fate = { ...this.fate, died, lost };
  }

  private restartRepeatSearch(): void {
    this.search = undefined;
    this.hasSeenAll = false;
  }

  private seekRepeat(): void {
    const { universe } = this;
    if (this.search && universe.generation - this.search.from > LONGEST_SEARCH) this.restartRepeatSearch();
    this.search ??= { log: new DigestLog(universe), from: universe.generation };
    const distance = this.search.log.match();
    if (distance === undefined) return;
    const period = BigInt(distance);
    const generation = universe.generation - period;
    const isExact = this.hasSeenAll || generation > this.search.from;
    this.fate = { ...this.fate, repeats: { period, generation, isExact } };
    this.unproved = universe.snapshot();
    this.restartRepeatSearch();
  }

  /** A repeat whose proof fails, or is passed over by `:goto`, is dropped and looked for again. */
  private prove(period: bigint): void {
    const { universe, unproved } = this;
    if (!unproved || universe.generation < unproved.generation + period) return;
    const isSame =
      universe.generation === unproved.generation + period && sameCells(universe.snapshot().cells, unproved.cells);
    this.unproved = undefined;
    if (!isSame) this.fate = { ...this.fate, repeats: undefined };
  }
}

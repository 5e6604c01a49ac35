// The population at each age, and the cells at a few. It proves nothing: it says when a proof is worth trying,
// with what period, and from where a replay can start.

import { maxOf } from "../base/arithmetic.js";
import { speciesCountsOf, type Universe } from "../engine/universe.js";
import type { Rule } from "../rules/rule.js";
import { isListable } from "./objects/shape.js";
import type { Moment } from "./simulator.js";
import type { SpeciesRecord } from "./verdict.js";

/** The population rises by `growth` every `period` generations. */
export interface Trend {
  readonly period: number;
  readonly growth: number;
}

const MOST_KEPT = 2 ** 21;
const SHORTEST_TAIL = 24;
const LEVEL_STRETCHES = 4;
const MOMENTS_KEPT = 4;
/** Before this age, a replay from the start is cheaper than keeping anything. */
const FIRST_MOMENT_AGE = 2048;
/** Each moment kept is at least this many times as old as the last. */
const MOMENT_SPACING = 1.25;

export class PopulationLog {
  private populations: number[] = [];
  /** The age of `populations[0]`. */
  private oldest = 0;
  private moments: Moment[] = [];
  private nextMomentAge = FIRST_MOMENT_AGE;

  add(population: number): void {
    if (this.populations.push(population) < MOST_KEPT) return;
    this.populations = this.populations.slice(MOST_KEPT / 2);
    this.oldest += MOST_KEPT / 2;
  }

  wantsMoment(age: number): boolean {
    return age >= this.nextMomentAge;
  }

  keep(moment: Moment): void {
    this.nextMomentAge = moment.age * MOMENT_SPACING;
    if (isListable(moment.cells)) this.moments = [...this.moments, moment].slice(-MOMENTS_KEPT);
  }

  /** The latest moment kept from which a replay can reach an age. */
  momentBy(age: number): Moment | undefined {
    return this.moments.findLast((moment) => moment.age <= age);
  }

  /** The period with which the population has lately repeated. */
  steadyPeriod(): number | undefined {
    const { populations: at } = this;
    return this.leastPeriod(at.length / 32, 1, (age, period) => at[age] === at[age - period]);
  }

  /**
   * Whether the population has lately swung about one level, as a sum of many periods does. Its means over a few
   * stretches then agree closely. Those of a pattern that is still changing differ by about half of its swing.
   * A replicator's agree too, but only because its rare peaks are many times its usual size.
   */
  isLevel(): boolean {
    const { populations } = this;
    const length = Math.floor(populations.length / (2 * LEVEL_STRETCHES));
    const recent = populations.slice(-length * LEVEL_STRETCHES);
    const means = Array.from({ length: LEVEL_STRETCHES }, (_, stretch) =>
      recent.slice(stretch * length, (stretch + 1) * length).reduce((sum, each) => sum + each / length, 0),
    );
    if (length === 0) return false;
    const swing = spreadOf(recent);
    return spreadOf(means) <= swing / 8 && swing <= 2 * means[0];
  }

  /** How the population has long grown, if it has done so steadily. */
  growthTrend(): Trend | undefined {
    const { populations: at } = this;
    // The ships of a stream swell and shrink together, so the gain over a period depends on where it starts.
    const gain = (age: number, period: number) => at[age] - at[age - period];
    const period = this.leastPeriod(at.length / 3, 2, (age, lag) => gain(age, lag) === gain(age - lag, lag));
    const growth = period && gain(at.length - 1, period);
    return growth && growth > 0 ? { period, growth } : undefined;
  }

  /** The age since which the population has been as expected; 0 if that may be longer ago than is kept. */
  agreesSince(expected: (age: number) => number): number {
    const last = this.populations.findLastIndex((population, index) => population !== expected(this.oldest + index));
    return last < 0 ? 0 : this.oldest + last + 1;
  }

  /**
   * The least period that `holds` at each of the last `tail` ages, and for a whole period at least.
   * `holds` may read the populations of up to `periodsBack` periods before the age that it is given.
   */
  private leastPeriod(
    tail: number,
    periodsBack: number,
    holds: (age: number, period: number) => boolean,
  ): number | undefined {
    const newest = this.populations.length - 1;
    const holdsEvery = (stride: number, length: number, period: number) => {
      for (let back = 0; back < length; back += stride) if (!holds(newest - back, period)) return false;
      return true;
    };
    const shortest = Math.max(SHORTEST_TAIL, Math.ceil(tail));
    for (let period = 1; ; period++) {
      const length = Math.max(shortest, period);
      if (length + periodsBack * period > newest + 1) return undefined;
      // A sparse pass first, or a long quiet spell would be walked through once for every wrong period.
      if (holdsEvery((length >> 4) | 1, length, period) && holdsEvery(1, length, period)) return period;
    }
  }
}

const spreadOf = (values: readonly number[]) =>
  values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));

/** Each species' greatest population, and when it died out, over the generations that are observed. */
export class SpeciesLog {
  readonly records: { -readonly [Field in keyof SpeciesRecord]: SpeciesRecord[Field] }[];

  constructor(rule: Rule) {
    this.records = rule.species.map((state) => ({ name: rule.states[state].name, peak: 0n, extinctAt: null }));
  }

  observe(universe: Universe): void {
    if (this.records.length === 0) return;
    speciesCountsOf(universe).forEach((count, index) => {
      const record = this.records[index];
      record.peak = maxOf(record.peak, count);
      if (count === 0n && record.peak > 0n) record.extinctAt ??= universe.generation;
    });
  }
}

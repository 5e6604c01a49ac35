// What a sweep has measured.
//
// Its runs are numbered combination by combination, so that a thread stays with one rule for as long as it can. Each
// combination has an equal block of the safe integers, and a run's place in that block is its seed.
import { minOf } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { listOf } from "../../base/text.js";
import type { StateColour } from "../../rules/rule.js";
import { countCombinations } from "../lists.js";
import { joined, lengthOf, type Stretch } from "../stretches.js";
import { addSums, type Sums } from "./sums.js";

export const MOST_ROWS = 1_000_000;

export interface Measure {
  readonly name: string;
  readonly formula: string;
}

/** Generations are decimal text, since they may pass 2^53. */
export interface SweepSettings {
  /** With a list of rules, the first. */
  readonly rule: string;
  /** Stands for the text of every rule that has one, and for the parameters that are not swept. */
  readonly ruleDigest?: string;
  readonly start: string;
  readonly grid: string;
  readonly lists: readonly { readonly name: string; readonly values: readonly (number | string)[] }[];
  readonly measures: readonly Measure[];
  readonly firstGeneration: string;
  readonly gens: string;
  /** Whether `gens` is only the limit of a wait for `until`. Rows then stop once every run has ended. */
  readonly isOpenEnded: boolean;
  readonly until?: string;
  readonly every?: string;
  readonly each: boolean;
  /** For a chart, by the name of a column. They are no part of what was run. */
  readonly colours?: Readonly<Record<string, StateColour>>;
  /** Set if nobody chose the measures. This too is only for a chart. */
  readonly hasUsualMeasures?: boolean;
}

/**
 * A value for each measure, at each generation that is reported. The last holds for all later generations too, so
 * runs that end early need no more.
 */
export type Course<Value> = readonly (readonly Value[])[];

/** The runs of one combination. */
export interface Tally {
  /** How many met their last generation before the end that they waited for. */
  readonly unfinished: number;
  /** Empty with `each`. */
  readonly sums: Course<Sums>;
  /** Only with `each`, in the order of their seeds. Null is a measure that is no finite number. */
  readonly runs: readonly { readonly seed: number; readonly values: Course<number | null> }[];
}

export interface SweepResult {
  readonly kind: "sweep";
  readonly settings: SweepSettings;
  readonly stretches: readonly Stretch[];
  /** By the combination's number. One that has had no run has none. */
  readonly tallies: ReadonlyMap<number, Tally>;
}

export const NO_RUNS: Tally = { unfinished: 0, sums: [], runs: [] };

/** Every seed is less than this. */
export function blockOf({ lists }: SweepSettings): number {
  return Math.floor(Number.MAX_SAFE_INTEGER / countCombinations(lists));
}

export function stretchOf(settings: SweepSettings, combination: number, [start, end]: Stretch): Stretch {
  return [combination * blockOf(settings) + start, combination * blockOf(settings) + end];
}

export function locate(settings: SweepSettings, [start, end]: Stretch): { combination: number; seeds: Stretch } {
  const block = blockOf(settings);
  const seed = start % block;
  return { combination: (start - seed) / block, seeds: [seed, seed + (end - start)] };
}

/** For each combination, the seeds that have been run. */
export function seedsByCombination({ settings, stretches }: SweepResult): Stretch[][] {
  const seeds = Array.from({ length: countCombinations(settings.lists) }, (): Stretch[] => []);
  for (const stretch of stretches) {
    const place = locate(settings, stretch);
    seeds[place.combination].push(place.seeds);
  }
  return seeds;
}

export function valuesAt<Value>(course: Course<Value>, report: number): readonly Value[] | undefined {
  return course[Math.min(report, course.length - 1)];
}

export function addCourses(a: Course<Sums>, b: Course<Sums>): Course<Sums> {
  if (a.length < b.length) return addCourses(b, a);
  return b.length === 0
    ? a
    : a.map((row, report) => row.map((sums, at) => addSums(sums, b[Math.min(report, b.length - 1)][at])));
}

export function addSweeps(a: SweepResult, b: SweepResult): SweepResult {
  const tallies = new Map(a.tallies);
  for (const [combination, more] of b.tallies) {
    const { unfinished, sums, runs } = tallies.get(combination) ?? NO_RUNS;
    tallies.set(combination, {
      unfinished: unfinished + more.unfinished,
      sums: addCourses(sums, more.sums),
      runs: runs.concat(more.runs).sort((one, other) => one.seed - other.seed),
    });
  }
  const sum = { ...a, stretches: joined([...a.stretches, ...b.stretches]), tallies };
  checkRowCount(sum);
  return sum;
}

/** How many generations have a row. */
export function reportCount({ settings, tallies }: SweepResult): number {
  const { every, gens, firstGeneration, isOpenEnded } = settings;
  if (every === undefined) return 1;
  if (!isOpenEnded) return Number((BigInt(gens) - BigInt(firstGeneration) + BigInt(every) - 1n) / BigInt(every)) + 1;
  let count = 1;
  for (const { sums, runs } of tallies.values()) {
    count = runs.reduce((most, { values }) => Math.max(most, values.length), Math.max(count, sums.length));
  }
  return count;
}

export function generationOf({ every = "0", gens, firstGeneration }: SweepSettings, report: number): bigint {
  return minOf(BigInt(firstGeneration) + BigInt(report) * BigInt(every), BigInt(gens));
}

export function checkRowCount(result: SweepResult): void {
  const { each, every, lists } = result.settings;
  const rows = (each ? lengthOf(result.stretches) : countCombinations(lists)) * reportCount(result);
  if (rows <= MOST_ROWS) return;
  const advice = listOf(
    [...(every ? ["raise --every"] : []), ...(each ? ["leave out --each"] : []), "sweep less"],
    "or",
  );
  throw new LifeError("limit", `this sweep has ${rows} rows or more, and the limit is ${MOST_ROWS}; ${advice}`);
}

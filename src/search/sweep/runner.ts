// Runs a sweep's runs, and measures them.
import type { EngineOptions, Universe } from "../../engine/universe.js";
import type { Pattern } from "../../pattern/pattern.js";
import { bindFormula } from "../../rules/model/formula.js";
import type { Rule } from "../../rules/rule.js";
import { Run } from "../../run/run.js";
import { namesOfRow } from "../../run/until.js";
import type { Job, Runner } from "../job.js";
import { combinationOf, type List } from "../lists.js";
import { type Origin, SharedUniverse, Starts } from "../starts.js";
import {
  addCourses,
  type Course,
  locate,
  type Measure,
  type SweepResult,
  type SweepSettings,
  type Tally,
} from "./result.js";
import { type Sums, sumsOf } from "./sums.js";

export interface SweepSetup {
  readonly origin: Origin;
  readonly lists: readonly List[];
  readonly engine: EngineOptions;
}

export function sweepRunner({ setup, empty }: Job<SweepResult, SweepSetup>): Runner<SweepResult> {
  const { settings } = empty;
  const starts = new Starts(setup.origin);
  const shared = new SharedUniverse({ ...setup.engine, lastGeneration: BigInt(settings.gens) });
  return async (stretch) => {
    const { combination, seeds } = locate(settings, stretch);
    const startOf = await starts.of(combinationOf(setup.lists, combination));
    let gauge: Gauge | undefined;
    let [unfinished, sums]: [number, Course<Sums>] = [0, []];
    const runs: Tally["runs"][number][] = [];
    for (let seed = seeds[0]; seed < seeds[1]; seed++) {
      const start = startOf(seed);
      gauge ??= gaugeOf(settings.measures, start.rule);
      const { values, isUnfinished } = measureRun(start, await shared.holding(start), gauge, settings);
      if (isUnfinished) unfinished++;
      if (settings.each) runs.push({ seed, values });
      else
        sums = addCourses(
          sums,
          values.map((row) => row.map(sumsOf)),
        );
    }
    return { ...empty, stretches: [stretch], tallies: new Map([[combination, { unfinished, sums, runs }]]) };
  };
}

type Row = readonly (bigint | number)[];

/** Works the measures out from a row of `columns`, and from `peaks`, which has the most that each has reached. */
interface Gauge {
  readonly columns: readonly string[];
  readonly peaks: number[];
  readonly needsPeaks: boolean;
  read(row: Row): (number | null)[];
}

/** Throws if a measure means nothing under the rule. */
export function gaugeOf(measures: readonly Measure[], rule: Rule): Gauge {
  const [columns, peaks]: [string[], number[]] = [[], []];
  const names = namesOfRow(rule, columns);
  let needsPeaks = false;
  const readPeak = (name: string) => {
    const read = names.read(name);
    needsPeaks = true;
    return columns.includes(name) ? () => read(peaks) : undefined;
  };
  const formulas = measures.map(({ formula }) => bindFormula(formula, "--measure", { ...names, readPeak }));
  // Adding 0 turns -0 into 0, which is what it would be read back as.
  const read = (row: Row) =>
    formulas.map((formula) => formula(row)).map((value) => (Number.isFinite(value) ? value + 0 : null));
  return { columns, peaks, needsPeaks, read };
}

function measureRun(start: Pattern, universe: Universe, gauge: Gauge, { gens, until, every }: SweepSettings) {
  const { columns, peaks, needsPeaks } = gauge;
  const interval = every === undefined ? undefined : BigInt(every);
  const run = new Run(start, universe, { lastGeneration: BigInt(gens), until, every: needsPeaks ? 1n : interval });
  peaks.splice(0, peaks.length, ...columns.map(() => -Infinity));
  const values: (number | null)[][] = [];
  let unreported: Row | undefined;
  for (const row of run.rows(columns)) {
    if (!row) continue;
    for (let at = 0; needsPeaks && at < row.length; at++) peaks[at] = Math.max(peaks[at], Number(row[at]));
    const isDue = interval !== undefined && (universe.generation - start.generation) % interval === 0n;
    if (isDue) values.push(gauge.read(row));
    unreported = isDue ? undefined : row;
  }
  // An end between two reports stands for the later one.
  if (unreported) values.push(gauge.read(unreported));
  return { values, isUnfinished: run.missedItsEnd };
}

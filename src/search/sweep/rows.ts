// A sweep as rows of figures.
import type { Value } from "../../export/rows.js";
import { placesOf } from "../lists.js";
import { lengthOf } from "../stretches.js";
import {
  generationOf,
  NO_RUNS,
  reportCount,
  type SweepResult,
  type SweepSettings,
  seedsByCombination,
  valuesAt,
} from "./result.js";
import { deviationOf, meanOf, NO_SUMS } from "./sums.js";

export function sweepColumns(settings: SweepSettings): string[] {
  const { lists, every, each, until } = settings;
  const counts = each ? ["seed"] : until === undefined ? ["runs"] : ["runs", "unfinished"];
  return [...lists.map(({ name }) => name), ...(every ? ["generation"] : []), ...counts, ...measureColumns(settings)];
}

function measureColumns({ measures, each }: SweepSettings): string[] {
  return measures.flatMap(({ name }) => (each ? [name] : [name, `${name}_sd`]));
}

/** With `each`, a run's rows come together. */
export function rowsByCombination(result: SweepResult): Value[][][] {
  const { settings, tallies } = result;
  const { lists, measures, every, each, until } = settings;
  const generations = Array.from({ length: reportCount(result) }, (_, report) =>
    every ? [exactly(generationOf(settings, report))] : [],
  );
  return seedsByCombination(result).map((seeds, combination) => {
    const labels = placesOf(lists, combination).map((place, list) => lists[list].values[place]);
    const rowsOf = (rest: (report: number) => readonly Value[]) =>
      generations.map((generation, report) => [...labels, ...generation, ...rest(report)]);
    const { unfinished, sums, runs } = tallies.get(combination) ?? NO_RUNS;
    if (each)
      return runs.flatMap(({ seed, values }) => rowsOf((report) => [seed, ...(valuesAt(values, report) ?? [])]));
    const counts = until === undefined ? [lengthOf(seeds)] : [lengthOf(seeds), unfinished];
    return rowsOf((report) => [
      ...counts,
      ...(valuesAt(sums, report) ?? measures.map(() => NO_SUMS)).flatMap((one) => [meanOf(one), deviationOf(one)]),
    ]);
  });
}

/** A number, where that loses nothing, since a program's own JSON cannot hold a bigint. */
function exactly(generation: bigint): number | bigint {
  return generation <= Number.MAX_SAFE_INTEGER ? Number(generation) : generation;
}

const READABLE_DIGITS = 4;
const MOST_DECIMALS = 6;

/** The rows with their measures rounded, each column to one number of decimals, so that its points line up. */
export function roundedForReading(settings: SweepSettings, rows: Value[][]): Value[][] {
  const { length } = sweepColumns(settings);
  const firstMeasure = length - measureColumns(settings).length;
  const writers = Array.from({ length }, (_, column) =>
    column < firstMeasure ? undefined : writerOf(rows.map((row) => Math.abs(Number(row[column]))).filter(Boolean)),
  );
  return rows.map((row) =>
    row.map((value, column) => (value === null ? null : (writers[column]?.(Number(value)) ?? value))),
  );
}

/** The largest of the sizes gets READABLE_DIGITS, the smallest at least two, and none more decimals than it has. */
function writerOf(sizes: readonly number[]): (value: number) => string {
  const decimalsFor = (digits: number, size: number) => Math.max(0, digits - 1 - Math.floor(Math.log10(size)));
  const [least, most] = [sizes.reduce((a, b) => Math.min(a, b), Infinity), sizes.reduce((a, b) => Math.max(a, b), 0)];
  const wanted = most === 0 ? 0 : Math.max(decimalsFor(READABLE_DIGITS, most), decimalsFor(2, least));
  if (wanted > MOST_DECIMALS) return (value) => `${Number(value.toPrecision(READABLE_DIGITS))}`;
  let decimals = 0;
  while (decimals < wanted && sizes.some((size) => Number(size.toFixed(decimals)) !== size)) decimals++;
  return (value) => value.toFixed(decimals);
}

import { createUniverse } from "../engine/create.js";
import { unmarked } from "../load/states.js";
import type { Pattern } from "../pattern/pattern.js";
import { type AnalysisOptions, Analyzer } from "./analyzer.js";
import type { Analysis, PeriodicVerdict } from "./verdict.js";
import { analyzeWholeRun, hasSeparateObjects } from "./whole-run.js";

export type { AnalysisOptions };

/** Says what a pattern is and how it ends. */
export function analyzePattern(pattern: Pattern, options: AnalysisOptions = {}): Promise<Analysis> {
  if (!hasSeparateObjects(pattern.rule)) return analyzeWholeRun(pattern, options);
  return withAnalyzer(pattern, options, (analyzer) => analyzer.analyze());
}

/** Asks only whether a pattern repeats from its start. If so it gives the period, displacement, code and name. */
export async function findPeriodic(
  pattern: Pattern,
  options: AnalysisOptions = {},
): Promise<PeriodicVerdict | undefined> {
  if (!hasSeparateObjects(pattern.rule)) return undefined;
  return withAnalyzer(pattern, options, (analyzer) => analyzer.findPeriodic());
}

async function withAnalyzer<Result>(
  given: Pattern,
  options: AnalysisOptions,
  ask: (analyzer: Analyzer) => Promise<Result>,
): Promise<Result> {
  options.signal?.throwIfAborted();
  // A ship leaves an endless trail of marks, so they are dropped wherever they cannot change the run.
  const { grid, cells, ...rest } = { ...given, ...unmarked(given.rule, given.cells) };
  // No verdict depends on where along an infinite axis a pattern lies, and small coordinates are exact as numbers.
  // The move is even, since a triangular rule tells odd places from even ones.
  const { x, y, width, height } = cells.bounds;
  const middleOf = (first: bigint, length: bigint, side: number) =>
    side === Infinity ? (first + length / 2n) & ~1n : 0n;
  const origin = { x: middleOf(x, width, grid.width), y: middleOf(y, height, grid.height) };
  const pattern = { ...rest, grid, cells: cells.moved(-origin.x, -origin.y) };
  // Proofs run past the last generation, so the engines are not told of it.
  const { engine, threads, maxMemory } = options;
  const engineOptions = { engine, threads, maxMemory };
  const analyzer = new Analyzer(pattern, origin, await createUniverse(pattern, engineOptions), options, engineOptions);
  try {
    return await ask(analyzer);
  } finally {
    analyzer.dispose();
  }
}

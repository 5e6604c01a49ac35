import { demand } from "../../base/error.js";
import { onEndingSignal } from "../../base/signals.js";
import { counted } from "../../base/text.js";
import type { DumpFormat } from "../../export/dump-formats.js";
import type { Chunks } from "../../formats/format.js";
import { load } from "../../load/load.js";
import type { Pattern } from "../../pattern/pattern.js";
import { periodicProblem } from "../../solve/periodic.js";
import { predecessorProblem } from "../../solve/predecessor.js";
import type { Problem } from "../../solve/problem.js";
import { formulaOf, type SolveOutcome, solveProblem } from "../../solve/solve.js";
import { BUILT_IN, openSolver } from "../../solve/solvers.js";
import type { Symmetry } from "../../solve/symmetries.js";
import { loadAndReport, loadOptionsOf } from "../input.js";
import type { Options } from "../options/options.js";
import { checkKeepsInputs, fileOf, GENERATION_MARK, numberedName } from "../output/destination.js";
import { EXIT, note, say } from "../output/messages.js";
import { Progress } from "../output/progress.js";
import { RunOutput } from "../output/run-output.js";
import { checkedDumpFormat, writerFor } from "./dump.js";

export interface SolveCommandOptions extends Options {
  readonly before?: string;
  readonly loose?: boolean;
  readonly period?: number;
  readonly move?: { readonly x: bigint; readonly y: bigint };
  readonly symmetry?: Symmetry;
  readonly maxPopulation?: number;
  readonly smallest?: boolean;
  readonly count?: number;
  /** In seconds. */
  readonly time?: number;
  readonly dimacs?: boolean;
  readonly solver?: string;
}

const PROGRESS_INTERVAL_MS = 250;
const SLOW_SOLVING_MS = 5000;
const FASTER_SOLVER =
  "the built-in solver is slow; life uses cadical if it is installed (apt install cadical, or conda install -c conda-forge cadical)";

export async function solve(options: SolveCommandOptions): Promise<void> {
  const { margin: _ofTheAnswer, ...rest } = options;
  const { before, time } = options;
  const deadline = performance.now() + 1000 * (time ?? Infinity);
  const file = fileOf(options);
  if (file !== undefined) checkKeepsInputs([before], file);
  if (options.dimacs)
    return new RunOutput(options).send(formulaOf(await problemOf(options), options.maxPopulation).dimacs());

  const write = await answerWriter(checkedDumpFormat([before], rest), rest);
  const problem = await problemOf(options);
  if (file !== undefined) checkKeepsInputs([problem.rule.sourcePath], file);
  const solver = openSolver(options.solver);
  const progress = new Progress(options);
  let [found, best] = [0, ""];
  const show = () => {
    const seconds = performance.now() / 1000;
    return progress.update(time && seconds / time, `solving with ${solver.name}, ${Math.floor(seconds)} s${best}`);
  };
  const advise = () => {
    progress.clear();
    if (solver.name === BUILT_IN && options.solver === undefined) note(FASTER_SOLVER, options);
  };
  const timers = [setInterval(show, PROGRESS_INTERVAL_MS), setTimeout(advise, SLOW_SOLVING_MS)];
  const stop = new AbortController();
  const onProgress = (population: number) => {
    best = `; the smallest so far has ${counted(population, "cell")}`;
  };
  const solving = solveProblem(problem, solver, { ...options, deadline, signal: stop.signal, onProgress }, (answer) => {
    progress.clear();
    return write(answer, ++found);
  }).finally(() => {
    timers.forEach(clearTimeout);
    progress.clear();
    return solver.close();
  });
  const withdraw = onEndingSignal(() => {
    stop.abort();
    return solving;
  });
  try {
    reportOutcome(await solving, found, options);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    withdraw();
  }
}

async function problemOf(options: SolveCommandOptions): Promise<Problem> {
  const { before, period, size, move, gens, symmetry } = options;
  if (before !== undefined) {
    demand(gens?.count !== 0n, "--gens must be at least 1");
    const target = await loadAndReport(before, options);
    return predecessorProblem(target, { ...options, generations: gens && Number(gens.count) });
  }
  demand(period !== undefined, "say what to solve for: --before PATTERN, or --period P with --size WxH");
  demand(size !== undefined, "--period needs the box to search in, such as --size 9x9");
  // Here the size is that of the box, and not of a grid.
  const { pattern } = await load({ kind: "empty" }, loadOptionsOf({ ...options, size: undefined }));
  demand(pattern.grid.edge === "infinite", "--period searches the infinite plane, so the rule can have no grid suffix");
  const offset = move && { dx: Number(move.x), dy: Number(move.y) };
  return periodicProblem(pattern.rule, { period, size, move: offset, symmetry });
}

/** Answers are printed as they come. A file is written again with each, so that an interrupted run keeps them. */
async function answerWriter(format: DumpFormat, options: SolveCommandOptions) {
  const file = fileOf(options);
  const isNumbered = Boolean(file?.match(GENERATION_MARK));
  // As in dump, a stream may carry one pattern after another, but a pattern file holds one.
  const holdsMany = !format.isPicture && (format.holdsMany || file === undefined);
  const holdsAll = holdsMany || isNumbered || (options.count ?? 1) === 1;
  demand(holdsAll, `${format.name} holds one answer; write a file for each, with %d in the name after -o`);
  const contentOf = await writerFor(format, options);
  const output = new RunOutput(options);
  const kept: Chunks[] = [];
  return async (answer: Pattern, number: number) => {
    const chunks = [...(await contentOf(answer))];
    if (file !== undefined && !isNumbered) kept.push(chunks);
    const name = file && numberedName(file, number);
    if (name !== undefined) checkKeepsInputs([options.before], name);
    await output.sendEach(kept.length > 0 ? kept : [chunks], name);
  };
}

function reportOutcome(outcome: SolveOutcome, found: number, options: SolveCommandOptions): void {
  if (outcome.kind === "found") {
    if (outcome.isAll) note(`that is all: there ${found === 1 ? "is" : "are"} ${counted(found, "answer")}`, options);
  } else if (outcome.kind === "none") {
    say(outcome.proved);
    process.exitCode = EXIT.noneFound;
  } else {
    const more = found > 0 ? "there may be more answers" : "there may or may not be an answer";
    const known = outcome.isSmallestUnproved ? "this is the smallest so far, and there may be a smaller" : more;
    say(`gave up at --time ${options.time}; ${known}`);
    process.exitCode = EXIT.gaveUp;
  }
}

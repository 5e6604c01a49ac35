import { demand } from "../../base/error.js";
import { onEndingSignal } from "../../base/signals.js";
import { counted } from "../../base/text.js";
import type { DumpFormat } from "../../export/dump-formats.js";
import { isStream } from "../../export/safe-file.js";
import type { Chunks } from "../../formats/format.js";
import { load } from "../../load/load.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Problem } from "../../solve/problem.js";
import { formulaOf, problemOf, type SolveOutcome, solveProblem } from "../../solve/solve.js";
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

/** Answers that come quickly wait, so that saving a long file again and again takes a small part of the time. */
const SOLVING_PER_SAVING = 10;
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
    return new RunOutput(options).send(formulaOf(await loadProblem(options), options.maxPopulation).dimacs());

  const answers = await answerWriter(checkedDumpFormat([before], rest), rest);
  const problem = await loadProblem(options);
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
    return answers.write(answer, ++found);
  }).finally(() => {
    timers.forEach(clearTimeout);
    progress.clear();
    return Promise.all([solver.close(), answers.save()]);
  });
  const withdraw = onEndingSignal(() => {
    stop.abort();
    // The signal also discards a save that is under way.
    return solving.finally(answers.save);
  });
  try {
    reportOutcome(await solving, found, options);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    withdraw();
  }
}

async function loadProblem(options: SolveCommandOptions): Promise<Problem> {
  const { before, period, size, move, gens, symmetry } = options;
  if (before !== undefined) {
    demand(gens?.count !== 0n, "--gens must be at least 1");
    return problemOf(await loadAndReport(before, options), { ...options, generations: gens && Number(gens.count) });
  }
  demand(period !== undefined, "say what to solve for: --before PATTERN, or --period P with --size WxH");
  demand(size !== undefined, "--period needs the box to search in, such as --size 9x9");
  // Here the size is that of the box, and not of a grid.
  const { pattern } = await load({ kind: "empty" }, loadOptionsOf({ ...options, size: undefined }));
  const offset = move && { dx: Number(move.x), dy: Number(move.y) };
  return problemOf(pattern, { period, size, move: offset, symmetry });
}

/** Answers go out as they come. A file of several is replaced whole, so it needs a last `save`. */
async function answerWriter(format: DumpFormat, options: SolveCommandOptions) {
  const file = fileOf(options);
  const isNumbered = Boolean(file?.match(GENERATION_MARK));
  // As in dump, a stream may carry one pattern after another, but a pattern file holds one.
  const holdsMany = !format.isPicture && (format.holdsMany || file === undefined);
  const holdsAll = holdsMany || isNumbered || (options.count ?? 1) === 1;
  demand(holdsAll, `${format.name} holds one answer; write a file for each, with %d in the name after -o`);
  const contentOf = await writerFor(format, options);
  const output = new RunOutput(options);
  const isRewritten = file !== undefined && !isNumbered && !isStream(file);
  const kept: Chunks[] = [];
  let [saved, nextSaveAt] = [0, 0];

  async function save(): Promise<void> {
    if (saved === kept.length) return;
    const start = performance.now();
    await output.sendEach(kept, file);
    saved = kept.length;
    nextSaveAt = performance.now() + SOLVING_PER_SAVING * (performance.now() - start);
  }

  async function write(answer: Pattern, number: number): Promise<void> {
    const name = file && numberedName(file, number);
    if (name !== undefined) checkKeepsInputs([options.before], name);
    const chunks = await contentOf(answer);
    if (!isRewritten) return output.send(chunks, name);
    kept.push([...chunks]);
    if (performance.now() >= nextSaveAt) await save();
  }

  return { write, save };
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

// Asks a solver for a problem's answers, and checks each with an engine.
import { demand, LifeError } from "../base/error.js";
import { counted, quote } from "../base/text.js";
import type { Cells } from "../cells/cells.js";
import { loadEngines } from "../engine/create.js";
import type { Universe } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Formula } from "./formula.js";
import { type PeriodicOptions, periodicProblem } from "./periodic.js";
import { type PredecessorOptions, predecessorProblem } from "./predecessor.js";
import type { Problem } from "./problem.js";
import type { Solver } from "./solvers.js";
import type { Symmetry } from "./symmetries.js";

export interface SolveOptions {
  readonly symmetry?: Symmetry;
  /** Of generation 0. */
  readonly maxPopulation?: number;
  readonly smallest?: boolean;
  /** The most answers to give; 1 by default. */
  readonly count?: number;
  /** When to give up, on the clock of `performance.now()`. */
  readonly deadline?: number;
  readonly signal?: AbortSignal;
  /** Hears of each answer that is smaller than those before it, while the smallest is sought. */
  readonly onProgress?: (population: number) => void;
}

export type SolveOutcome =
  /** `isAll` if it is proved that there are no more. */
  | { readonly kind: "found"; readonly isAll: boolean }
  | { readonly kind: "none"; readonly proved: string }
  /** If `isSmallestUnproved`, the answer that was given is only the smallest so far. */
  | { readonly kind: "gave-up"; readonly isSmallestUnproved: boolean };

/** The most that a timer can wait, which is 24 days. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** Asks for a pattern that repeats under this one's rule if there is a period, and otherwise for this one's past. */
export function problemOf(pattern: Pattern, question: PredecessorOptions | PeriodicOptions): Problem {
  if (!("period" in question) || question.period === undefined) return predecessorProblem(pattern, question);
  demand(
    pattern.grid.edge === "infinite",
    "a period is sought on the infinite plane, so the rule can have no grid suffix",
  );
  return periodicProblem(pattern.rule, question);
}

/** The problem's formula, for answers of at most so many cells. */
export function formulaOf({ formula, firstCells }: Problem, maxPopulation = Infinity): Formula {
  if (maxPopulation >= firstCells.length) return formula;
  const limited = formula.copy();
  limited.addLimit(firstCells, maxPopulation);
  return limited;
}

export async function solveProblem(
  problem: Problem,
  solver: Solver,
  options: SolveOptions,
  onAnswer: (answer: Pattern) => unknown,
): Promise<SolveOutcome> {
  const { rule, grid } = problem;
  const { count = 1, deadline = Infinity } = options;
  const start = await loadEngines(rule, grid, "bitboard");
  const withUniverse = <Result>(cells: Cells, use: (universe: Universe) => Result): Result => {
    const universe = start({ generation: 0n, cells }, { threads: 1 });
    try {
      return use(universe);
    } finally {
      universe.dispose();
    }
  };

  options.signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort(options.signal?.reason);
  const timer = setTimeout(abort, Math.min(Math.max(deadline - performance.now(), 0), LONGEST_WAIT_MS));
  if (deadline === Infinity) clearTimeout(timer);
  options.signal?.addEventListener("abort", abort);

  const answerWithin = async (most: number): Promise<Cells | undefined> => {
    const solution = await solver.solve(formulaOf(problem, most), stop.signal);
    const cells = solution && problem.answerIn(solution);
    if (!cells || (cells.population <= most && withUniverse(cells, problem.isAnswer))) return cells;
    throw new LifeError("system", `the solver ${quote(solver.name)} gave a pattern that does not do what was asked`);
  };
  const give = (cells: Cells) => onAnswer({ rule, grid, generation: 0n, cells, comments: [] });

  let most = options.maxPopulation ?? Infinity;
  /** The smallest answer so far, while a smaller is being sought. */
  let unproved: Cells | undefined;
  try {
    let answer = await answerWithin(most);
    if (!answer) return { kind: "none", proved: problem.noneProves(limitsOf(options)) };
    if (options.smallest) {
      // "None" is far slower to prove than an answer is to find, so the limit comes down in steps that seldom overshoot.
      for (let least = 0; least < answer.population; ) {
        unproved = answer;
        const population = Number(answer.population);
        options.onProgress?.(population);
        const limit = population - Math.ceil((population - least) / 8);
        const smaller: Cells | undefined = await answerWithin(limit);
        if (smaller) answer = smaller;
        else least = limit + 1;
      }
      [most, unproved] = [Number(answer.population), undefined];
    }
    for (let given = 1; answer; given++) {
      await give(answer);
      if (given === count) return { kind: "found", isAll: false };
      withUniverse(answer, problem.exclude);
      answer = await answerWithin(most);
    }
    return { kind: "found", isAll: true };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!stop.signal.aborted) throw error;
    if (unproved) await give(unproved);
    return { kind: "gave-up", isSmallestUnproved: unproved !== undefined };
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", abort);
  }
}

/** Words that follow a noun, such as " of at most 5 cells with symmetry C2 about the box's centre". */
function limitsOf({ maxPopulation, symmetry }: SolveOptions): string {
  const size = maxPopulation === undefined ? "" : ` of at most ${counted(maxPopulation, "cell")}`;
  // The centre matters: a box of even width holds no symmetric pattern of odd width.
  return `${size}${symmetry ? ` with symmetry ${symmetry} about the box's centre` : ""}`;
}

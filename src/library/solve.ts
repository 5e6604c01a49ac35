import { demand } from "../base/error.js";
import type { Problem } from "../solve/problem.js";
import { SYMMETRIES } from "../solve/symmetries.js";
import { ANYTHING, between, checkOptions, like, ofType, oneOf, SIGNAL, SIZE, wholeBetween } from "./checks.js";
import { publicPattern, unwrap } from "./pattern.js";
import { cellsPattern, RULE_PATH } from "./read.js";
import type * as Public from "./types.js";

const MOST = 10 ** 9;
const ANSWER_CHECKS = {
  symmetry: oneOf(Object.keys(SYMMETRIES)),
  maxPopulation: wholeBetween(0),
  smallest: ofType("boolean"),
  count: wholeBetween(1),
  time: between(0, Infinity),
  solver: ofType("string"),
  signal: SIGNAL,
  onAnswer: ofType("function"),
};
const PREDECESSOR_CHECKS = {
  ...ANSWER_CHECKS,
  before: ANYTHING,
  generations: wholeBetween(1, MOST),
  margin: wholeBetween(0, MOST),
  loose: ofType("boolean"),
};
const PERIODIC_CHECKS = {
  ...ANSWER_CHECKS,
  period: wholeBetween(1, MOST),
  size: SIZE,
  move: like("{ dx: 2, dy: 0 }", { dx: wholeBetween(-MOST, MOST), dy: wholeBetween(-MOST, MOST) }),
  rule: ofType("string"),
  rulePath: RULE_PATH,
};

export async function solvePublicly(question: Public.SolveOptions): Promise<Public.Solution> {
  const { problem, example } = await problemOf(question);
  const deadline = performance.now() + 1000 * (question.time ?? Infinity);
  const [{ solveProblem }, { openSolver }] = await Promise.all([
    import("../solve/solve.js"),
    import("../solve/solvers.js"),
  ]);
  const solver = openSolver(question.solver);
  const answers: Public.Pattern[] = [];
  try {
    const { kind } = await solveProblem(problem, solver, { ...question, deadline }, (answer) => {
      const pattern = publicPattern(answer, unwrap(example).context);
      answers.push(pattern);
      question.onAnswer?.(pattern);
    });
    return { outcome: kind, answers };
  } finally {
    await solver.close();
  }
}

/** With a pattern that has the rule and the grid of the answers. */
async function problemOf(question: Public.SolveOptions): Promise<{ problem: Problem; example: Public.Pattern }> {
  if ("before" in Object(question)) {
    const options = question as Public.PredecessorOptions;
    checkOptions(options, PREDECESSOR_CHECKS);
    const { predecessorProblem } = await import("../solve/predecessor.js");
    return { problem: predecessorProblem(unwrap(options.before).inner, options), example: options.before };
  }
  const options = question as Public.PeriodicOptions;
  checkOptions(options, PERIODIC_CHECKS);
  demand(options.period !== undefined && options.size !== undefined, "solve needs before, or period and size");
  const empty = await cellsPattern([], { rule: options.rule, rulePath: options.rulePath });
  demand(
    empty.grid.edge === "infinite",
    "a period is sought on the infinite plane, so the rule can have no grid suffix",
  );
  const { periodicProblem } = await import("../solve/periodic.js");
  return { problem: periodicProblem(unwrap(empty).inner.rule, options), example: empty };
}

import { demand } from "../base/error.js";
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
  const { inner, context } = unwrap(await subjectOf(question));
  const deadline = performance.now() + 1000 * (question.time ?? Infinity);
  const [{ problemOf, solveProblem }, { openSolver }] = await Promise.all([
    import("../solve/solve.js"),
    import("../solve/solvers.js"),
  ]);
  const problem = problemOf(inner, question);
  const solver = openSolver(question.solver);
  const answers: Public.Pattern[] = [];
  try {
    const { kind } = await solveProblem(problem, solver, { ...question, deadline }, (answer) => {
      const pattern = publicPattern(answer, context);
      answers.push(pattern);
      question.onAnswer?.(pattern);
    });
    return { outcome: kind, answers };
  } finally {
    await solver.close();
  }
}

/** Checks the question, and gives the pattern whose past is wanted, or else an empty one under the rule. */
async function subjectOf(question: Public.SolveOptions): Promise<Public.Pattern> {
  if ("before" in Object(question)) {
    checkOptions(question, PREDECESSOR_CHECKS);
    return (question as Public.PredecessorOptions).before;
  }
  checkOptions(question, PERIODIC_CHECKS);
  const { period, size, rule, rulePath } = question as Public.PeriodicOptions;
  demand(period !== undefined && size !== undefined, "solve needs before, or period and size");
  return cellsPattern([], { rule, rulePath });
}

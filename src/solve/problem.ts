import { UNCHANGED } from "../base/orientation.js";
import type { Cells } from "../cells/cells.js";
import type { Universe } from "../engine/universe.js";
import type { Grid } from "../pattern/grid.js";
import type { Rule } from "../rules/rule.js";
import type { Assignment, Formula, Literal } from "./formula.js";
import { SYMMETRIES, type Symmetry } from "./symmetries.js";

/** A question, as a formula whose solutions are its answers. */
export interface Problem {
  readonly rule: Rule;
  readonly grid: Grid;
  readonly formula: Formula;
  /** Each cell of generation 0 that may be alive. */
  readonly firstCells: readonly Literal[];
  /** What "none" proves, such as "there is no still life that fits in 3x1". */
  noneProves(limits: string): string;
  answerIn(solution: Assignment): Cells;
  /** Steps a universe that holds an answer, and says whether it does what was asked. */
  isAnswer(universe: Universe): boolean;
  /** Adds clauses that rule out the answer in a universe, and those that count as the same. */
  exclude(universe: Universe): void;
}

/** The orientations that leave generation 0 unchanged, and those that the rule will then keep in later generations. */
export function symmetriesOf(name: Symmetry | undefined, rule: Rule, grid: Grid) {
  const first = name ? SYMMETRIES[name] : [UNCHANGED];
  const later = grid.edge === "infinite" ? first.filter((each) => rule.symmetries().includes(each)) : [UNCHANGED];
  return { first, later };
}

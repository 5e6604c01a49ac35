import type { Cells } from "../cells/cells.js";
import type { Rule } from "../rules/rule.js";
import type { Grid } from "./grid.js";

/** What people wrote about a pattern. Every string is one line of printable text. */
export interface Description {
  readonly name?: string;
  readonly author?: string;
  readonly comments: readonly string[];
}

/** A pattern ready to run: every cell lies on the grid, in a state that the rule has. */
export interface Pattern extends Description {
  readonly rule: Rule;
  readonly grid: Grid;
  readonly generation: bigint;
  readonly cells: Cells;
}

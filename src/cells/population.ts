import type { Rule } from "../rules/rule.js";
import type { Cells } from "./cells.js";

/** The non-empty cells other than walls. */
export function populationOf(rule: Rule, cells: Cells): bigint {
  return rule.species.length > 0 ? rule.species.reduce((sum, state) => sum + cells.count(state), 0n) : cells.population;
}

import type { Rule } from "../rules/rule.js";
import type { Cells } from "./cells.js";

/** The non-empty cells, less those that the rule does not count, such as walls and marks. */
export function populationOf(rule: Rule, cells: Cells): bigint {
  if (countsEveryState(rule)) return cells.population;
  return rule.states.reduce((sum, { isPopulation }, state) => (isPopulation ? sum + cells.count(state) : sum), 0n);
}

/** Whether every non-empty cell is population. */
export function countsEveryState(rule: Rule): boolean {
  return rule.states.findLastIndex(({ isPopulation }) => !isPopulation) <= 0;
}

// What the bit-plane kernels count. A tally is the number of cells in some of a rule's states: there is one for
// each species, and then one for the rest of the population, if there is any.
import type { Rule } from "../../rules/rule.js";
import type { Expression } from "./wasm/expression.js";

/** The states that each tally takes in. The tallies add up to the population. */
export function talliedStates({ states, species }: Rule): number[][] {
  const others = [...states.keys()].filter((state) => states[state].isPopulation && !species.includes(state));
  return [...species.map((state) => [state]), ...(others.length > 0 ? [others] : [])];
}

/** The cells that each tally takes in, from a word of each bit plane. */
export function talliedCells(rule: Rule, bitPlanes: Expression[]): Expression[] {
  const any = (words: Expression[]) => words.reduce((a, b) => a.or(b));
  const inState = (state: number) =>
    bitPlanes.map((word, bitPlane) => ((state >> bitPlane) & 1 ? word : word.xor(-1))).reduce((a, b) => a.and(b));
  return talliedStates(rule).map((states) =>
    any(states.length === rule.states.length - 1 ? bitPlanes : states.map(inState)),
  );
}

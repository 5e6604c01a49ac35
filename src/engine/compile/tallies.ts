// What the bit-plane kernels count. A tally is the number of cells in some of a rule's states: there is one for
// each state that is reported by name, and then one for the rest of the population, if there is any.
import type { Cells } from "../../cells/cells.js";
import { type Rule, reportedStatesOf } from "../../rules/rule.js";
import type { Expression } from "./wasm/expression.js";

/** The states that each tally takes in. */
export function talliedStates(rule: Rule): number[][] {
  const reported = reportedStatesOf(rule);
  const others = [...rule.states.keys()].filter(
    (state) => rule.states[state].isPopulation && !reported.includes(state),
  );
  return [...reported.map((state) => [state]), ...(others.length > 0 ? [others] : [])];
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

/** A universe's counts. Each is worked out when it is first asked for, and kept until `forget`. */
export class Tallies {
  private readonly states: number[][];
  private readonly ofPopulation: number[];
  private readonly known: (bigint | undefined)[];
  private cells?: Cells;

  /** A state with no tally of its own is counted in the cells that `readCells` gives, which is far slower. */
  constructor(
    rule: Rule,
    private readonly readTally: (which: number) => bigint,
    private readonly readCells: () => Cells,
  ) {
    this.states = talliedStates(rule);
    this.ofPopulation = [...this.states.keys()].filter((which) => rule.states[this.states[which][0]].isPopulation);
    this.known = this.states.map(() => undefined);
  }

  get population(): bigint {
    let population = 0n;
    for (const which of this.ofPopulation) population += this.tally(which);
    return population;
  }

  count(state: number): bigint {
    const which = this.states.findIndex((states) => states.length === 1 && states[0] === state);
    if (which >= 0) return this.tally(which);
    this.cells ??= this.readCells();
    return this.cells.count(state);
  }

  /** Call it whenever a cell may have changed. */
  forget(): void {
    for (let which = 0; which < this.known.length; which++) this.known[which] = undefined;
    this.cells = undefined;
  }

  private tally(which: number): bigint {
    this.known[which] ??= this.readTally(which);
    return this.known[which];
  }
}

// A way to write a rule down as cases about a cell's neighbours, which builds its decision diagram as it goes.
import type { Offset } from "../../base/orientation.js";
import { type Branch, DiagramBuilder, NO_MATCH } from "./builder.js";
import type { Diagram } from "./diagram.js";

/** Picks out neighbours by their state, or by their state and their place in the ring. */
export type Picker = readonly number[] | ((state: number, place: number) => boolean);

/** A condition is a branch that matches where it holds. A state is a branch too, which always matches. */
export interface Cases {
  /** Holds if some neighbour is picked. */
  some(picker: Picker): Branch;
  /** Holds if no neighbour is picked. */
  none(picker: Picker): Branch;
  /** Holds if the picked neighbours pass a test. Bit p of its argument stands for place p. */
  arranged(picker: Picker, test: (picked: number) => boolean): Branch;
  /** The last branch, where all the conditions before it hold. */
  where(...conditionsAndResult: Branch[]): Branch;
  firstOf(...cases: Branch[]): Branch;
}

const HOLDS: Branch = 0;

/** `next` says what becomes of a cell in each state, and must leave no neighbourhood unmatched. */
export function diagramOfCases(
  states: number,
  ring: readonly Offset[],
  next: (state: number, cases: Cases) => Branch,
): Diagram {
  const builder = new DiagramBuilder(states);
  const row = new Int32Array(states);

  function split(picker: Picker, place: number, ifPicked: Branch, otherwise: Branch): Branch {
    row.fill(otherwise);
    if (typeof picker !== "function") for (const state of picker) row[state] = ifPicked;
    else for (let state = 0; state < states; state++) if (picker(state, place)) row[state] = ifPicked;
    return builder.node(row);
  }

  function arranged(picker: Picker, test: (picked: number) => boolean, place = 0, picked = 0): Branch {
    if (place === ring.length) return test(picked) ? HOLDS : NO_MATCH;
    const rest = (bit: number) => arranged(picker, test, place + 1, picked | (bit << place));
    return split(picker, place, rest(1), rest(0));
  }

  const cases: Cases = {
    some: (picker) => ring.reduceRight((rest, _, place) => split(picker, place, HOLDS, rest), NO_MATCH),
    none: (picker) => ring.reduceRight((rest, _, place) => split(picker, place, NO_MATCH, rest), HOLDS),
    arranged,
    where: (...branches) => branches.reduceRight((result, condition) => builder.where(condition, result)),
    firstOf: (...branches) => builder.firstOf(branches),
  };
  const root = builder.node(row.map((_, state) => next(state, cases)));
  return builder.finish(root, [{ dx: 0, dy: 0 }, ...ring]);
}

import { highestBit } from "../../base/bits.js";
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Rule, State, Table } from "../rule.js";
import { BLOCK, tabulate } from "./table.js";

export const EMPTY: State = { name: "empty", symbol: ".", isPopulation: false };
const ALIVE: State = { name: "alive", symbol: "O", isPopulation: true };
const DYING: State = { name: "dying", isPopulation: true };

const MAX_STATES = 256;

export function badRule(text: string, cause: string): LifeError {
  return new LifeError("bad-rule", `cannot run the rule ${quote(text)}: ${cause}`);
}

export function twoStateRule(id: string, table: Table): Rule {
  const background = !table[0] ? "never" : table[BLOCK] ? "always" : "odd-generations";
  // Stored cells differ from the background, so where it is alive a step inverts what it reads or writes.
  const inverting = (input: 0 | 1, output: 0 | 1) => tabulate((block) => table[block ^ (input * BLOCK)] ^ output);
  const tables = {
    never: () => [table],
    always: () => [inverting(1, 1)],
    "odd-generations": () => [inverting(0, 1), inverting(1, 0)],
  }[background]();
  const transitions = tables.map((table) => ({ kind: "two-state", table }) as const);
  return { id, states: [EMPTY, ALIVE], species: [], bitPlanes: 1, transitions, background };
}

export function generationsRule(id: string, table: Table, states: number): Rule {
  if (states < 2 || states > MAX_STATES) throw badRule(id, `a Generations rule has 2 to ${MAX_STATES} states`);
  if (table[0]) throw badRule(id, "a Generations rule cannot have B0");
  if (states === 2) return twoStateRule(id, table);
  return {
    id,
    states: [EMPTY, ALIVE, ...Array<State>(states - 2).fill(DYING)],
    species: [],
    bitPlanes: highestBit(states - 1) + 1,
    transitions: [{ kind: "generations", table, states }],
    background: "never",
  };
}

/** The table as the rule's string gives it, undoing what `twoStateRule` does for B0. */
export function trueTable(rule: Rule, firstPhase: Table): Table {
  if (rule.background === "never") return firstPhase;
  return tabulate((block) => !firstPhase[rule.background === "always" ? block ^ BLOCK : block]);
}

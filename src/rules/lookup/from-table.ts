import { highestBit } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import { ALIVE, DYING, EMPTY, MAX_STATES, once, type Rule, type State, type Table } from "../rule.js";
import { BLOCK, neighbourhoodOf, symmetriesOf, tabulate } from "./table.js";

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
  return { id, states: [EMPTY, ALIVE], species: [], bitPlanes: 1, ...geometryOf(tables), transitions, background };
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
    ...geometryOf([table]),
    transitions: [{ kind: "generations", table, states }],
    background: "never",
  };
}

function geometryOf(tables: readonly Table[]): Pick<Rule, "range" | "neighbourhood" | "symmetries"> {
  return { range: 1, neighbourhood: once(() => neighbourhoodOf(tables)), symmetries: once(() => symmetriesOf(tables)) };
}

/** The table as the rule's string gives it, undoing what `twoStateRule` does for B0. */
export function trueTable(rule: Rule, stored: Table): Table {
  if (rule.background === "never") return stored;
  return tabulate((block) => !stored[rule.background === "always" ? block ^ BLOCK : block]);
}

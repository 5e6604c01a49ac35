// Golly's History, Super and Investigator rules, which lay extra states over any two-state rule: B36/S23History.
import { diagramRule } from "../diagram/diagram-rule.js";
import { badRule } from "../lookup/from-table.js";
import { HISTORY, SUPER } from "../marks/history.js";
import { INVESTIGATOR } from "../marks/investigator.js";
import { diagramOf } from "../marks/marking.js";
import type { Rule } from "../rule.js";
import { withRowsSwapped } from "./map.js";

const OVERLAYS = { History: HISTORY, Super: SUPER, Investigator: INVESTIGATOR };
type Overlay = keyof typeof OVERLAYS;

/** Splits "B36/S23Super" into its base rule and its overlay. Any other rule comes back as the base. */
export function splitOverlay(text: string): { base: string; overlay?: Overlay } {
  const names = Object.keys(OVERLAYS) as Overlay[];
  const overlay = names.find((name) => text.length > name.length && text.toLowerCase().endsWith(name.toLowerCase()));
  return overlay ? { base: text.slice(0, -overlay.length), overlay } : { base: text };
}

export function parseOverlay(text: string, parseBase: (text: string) => Rule): Rule | undefined {
  const { base, overlay } = splitOverlay(text);
  if (!overlay) return undefined;
  if (splitOverlay(base).overlay) throw badRule(text, "a rule can have only one of History, Super and Investigator");
  const baseRule = parseBase(withRowsSwapped(base));
  const [transition] = baseRule.transitions;
  const table = transition.kind === "two-state" && baseRule.background !== "odd-generations" && transition.table;

  const marking = OVERLAYS[overlay];
  const id = `${baseRule.id === "B3/S23" ? "Life" : withRowsSwapped(baseRule.id)}${overlay}`;
  const states = marking.states.map(([name, colour], state) => ({
    name,
    colour,
    isPopulation: marking.living.includes(state),
  }));
  return {
    ...diagramRule(id, states, () => {
      if (table) return diagramOf(marking, table, baseRule.id);
      throw badRule(text, `the marks of ${overlay} need a two-state 3×3 rule, with B0 only together with S8`);
    }),
    description: marking.description,
    baseRule,
    marks: { family: overlay, activeStates: marking.activeStates, canBeKept: table !== false },
    background: baseRule.background,
  };
}

/**
 * The plain rule that gives the same living cells, and the state that each marked state becomes in it.
 * There is none if the rule has no marks, or if the cells hold a state that changes the run.
 */
export function withoutMarks(
  rule: Rule,
  holdsState: (state: number) => boolean,
): { rule: Rule; stateOf: (marked: number) => number } | undefined {
  if (!rule.marks || !rule.baseRule || rule.marks.activeStates.some(holdsState)) return undefined;
  return { rule: rule.baseRule, stateOf: (marked) => (rule.states[marked].isPopulation ? 1 : 0) };
}

/** States that mean the same in two families, under different names. */
const SYNONYMS: Record<string, string> = {
  boundary: "killer off",
  "killer off": "boundary",
  "trail 2": "trail",
  "trail 3": "trail",
};

/** The state of `to` that means what a state of the marked rule `from` does, if there is one. */
export function counterpartOf(state: number, from: Rule, to: Rule): number | undefined {
  const { name } = from.states[state];
  const [same, synonym] = [name, SYNONYMS[name]].map((wanted) => to.states.findIndex((each) => each.name === wanted));
  return to.marks ? [same, synonym].find((found) => found >= 0) : undefined;
}

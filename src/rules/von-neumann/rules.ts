import { diagramOfCases } from "../diagram/cases.js";
import { diagramRule } from "../diagram/diagram-rule.js";
import type { Rule } from "../rule.js";
import { nextInJvN29, nextInNobili32 } from "./classic.js";
import { nextInHutton32 } from "./hutton.js";
import { RING, STATES } from "./states.js";

const VARIANTS = [
  { id: "JvN29", states: 29, next: nextInJvN29 },
  { id: "Nobili32", states: 32, next: nextInNobili32 },
  { id: "Hutton32", states: 32, next: nextInHutton32 },
];

/** The rules of Golly's JvN algorithm, by their ids. */
export function vonNeumannRule(id: string): Rule | undefined {
  const variant = VARIANTS.find((each) => each.id === id);
  if (!variant) return undefined;
  const { states, next } = variant;
  return diagramRule(id, STATES.slice(0, states), () => diagramOfCases(states, RING, next));
}

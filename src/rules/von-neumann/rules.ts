import { diagramOfCases } from "../diagram/cases.js";
import { diagramRule } from "../diagram/diagram-rule.js";
import type { Rule } from "../rule.js";
import { nextInJvN29, nextInNobili32 } from "./classic.js";
import { nextInHutton32 } from "./hutton.js";
import { RING, STATES } from "./states.js";

const ARROWS = "Signals travel along arrows, and confluent cells join, split and delay them.";
const BUILDING = "A signal sent into the ground starts a new cell, and the bits that follow choose its state.";
const DESTROYING = "Special and ordinary signals destroy each other's arrows.";
const CROSSING = "A confluent cell with two inputs and two outlets lets signals cross.";
const TURNING = "A new cell is turned the way that its builder points, and the builder can draw back by itself.";

const VARIANTS = [
  { id: "JvN29", states: 29, next: nextInJvN29, sentences: [ARROWS, BUILDING, DESTROYING] },
  { id: "Nobili32", states: 32, next: nextInNobili32, sentences: [ARROWS, CROSSING, BUILDING, DESTROYING] },
  { id: "Hutton32", states: 32, next: nextInHutton32, sentences: [ARROWS, CROSSING, BUILDING, TURNING] },
];

/** The rules of Golly's JvN algorithm, by their ids. */
export function vonNeumannRule(id: string): Rule | undefined {
  const variant = VARIANTS.find((each) => each.id === id);
  if (!variant) return undefined;
  const { states, next, sentences } = variant;
  const rule = diagramRule(id, STATES.slice(0, states), () => diagramOfCases(states, RING, next));
  return { ...rule, description: sentences.join(" ") };
}

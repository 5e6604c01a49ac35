// Investigator rules. Only states 0 and 1 follow the base rule. The others stay where they are put, and act on those two.
import type { Branch } from "../diagram/builder.js";
import type { Cases } from "../diagram/cases.js";
import type { BaseConditions, Marking } from "./marking.js";

const KILLERS = [2, 3, 6, 7, 14, 16];
const EGGS = [8, 9, 12, 13, 14];
const ALWAYS_COUNTED = [1, 2, 4, 6, 8, 10, 12, 15, 16];
/** Beside one of these, a birth needs a neighbour in state 1. */
const CATALYSTS = [15, 16];
/** The states that change places in every generation. */
const PARTNERS: Record<number, number> = { 6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19 };

function next(state: number, { some, none, where, firstOf }: Cases, { born, survives }: BaseConditions): Branch {
  if (state > 1) return PARTNERS[state] ?? state;
  if (state === 1) return firstOf(where(some(KILLERS), 0), where(survives, 1), 0);
  const mayBeBorn = firstOf(some([1]), none(CATALYSTS));
  return firstOf(where(some(EGGS), 1), where(mayBeBorn, born, 1), 0);
}

export const INVESTIGATOR: Marking = {
  description:
    "States above 1 stay where they are put. Those that are on count as live neighbours, killers kill and eggs give birth.",
  states: [
    ["empty", [0, 0, 0]],
    ["alive", [0, 236, 91]],
    ["killer on", [0, 192, 254]],
    ["killer off", [254, 0, 0]],
    ["always on", [254, 254, 254]],
    ["always off", [75, 75, 75]],
    ["blinking killer on", [233, 41, 254]],
    ["blinking killer off", [64, 0, 128]],
    ["egg on", [254, 230, 0]],
    ["egg off", [150, 128, 0]],
    ["blinking on", [130, 200, 0]],
    ["blinking off", [0, 120, 40]],
    ["blinking egg on", [254, 140, 0]],
    ["blinking egg off", [140, 70, 0]],
    ["inverter", [0, 0, 254]],
    ["catalyst", [192, 192, 192]],
    ["catalyst killer", [128, 128, 128]],
    ["on for births", [254, 112, 140]],
    ["on for survival", [174, 0, 168]],
    ["blinking on for births", [0, 152, 127]],
    ["blinking on for survival", [0, 73, 59]],
  ],
  living: [1],
  activeStates: Array.from({ length: 19 }, (_, index) => index + 2),
  counted: { forBirth: [...ALWAYS_COUNTED, 17, 19], forSurvival: [...ALWAYS_COUNTED, 18, 20] },
  next,
};

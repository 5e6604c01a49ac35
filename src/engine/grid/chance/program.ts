import type { ChanceTransition } from "../../../rules/counting/decisions.js";
import type { Rule } from "../../../rules/rule.js";
import type { Program } from "../../compile/wasm/program.js";
import { boardProgram } from "../kernel/program.js";
import { circuitStepper } from "./by-circuit.js";
import { lookUpStepper } from "./by-look-up.js";
import { lookUpShapeOf } from "./layout.js";
import { definePlainRows } from "./plain-rows.js";
import { defineStepper } from "./stepper.js";

export function chanceProgram(rule: Rule, transition: ChanceTransition): Program {
  const { table, decisions } = transition;
  const stepper = decisions
    ? circuitStepper(decisions, table.states, rule.bitPlanes)
    : lookUpStepper(rule.bitPlanes, lookUpShapeOf(table));
  const program = boardProgram(rule, false);
  definePlainRows(program, rule.bitPlanes);
  defineStepper(program, stepper, rule.bitPlanes);
  return program;
}

import { divisorsOf } from "../../base/arithmetic.js";
import { modulo } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { type Shape, type Shift, shiftBetween, shifted } from "./shape.js";
import { ruleAllowsShift } from "./topology.js";

/** A periodic object: it goes through its phases, and is then its first phase again, shifted. */
export interface PeriodicObject extends Shift {
  /** An age at which it is `phases[0]`. */
  readonly since: number;
  /** As many as its period, each in reading order. */
  readonly phases: readonly Shape[];
}

/** Where the object is at any age, had it always been alone. */
export function shapeAt({ since, phases, dx, dy }: PeriodicObject, age: number): Shape {
  const laps = Math.floor((age - since) / phases.length);
  return shifted(phases[modulo(age - since, phases.length)], laps * dx, laps * dy);
}

/** Something that goes (dx, dy) in every `period` generations. */
export interface Motion extends Shift {
  readonly period: number;
}

export const AT_REST: Motion = { dx: 0, dy: 0, period: 1 };

export function motionOf({ dx, dy, phases }: PeriodicObject): Motion {
  return { dx, dy, period: phases.length };
}

export function hasVelocity(object: PeriodicObject, { dx, dy, period }: Motion): boolean {
  return object.dx * period === dx * object.phases.length && object.dy * period === dy * object.phases.length;
}

export function sameVelocity(a: PeriodicObject, b: PeriodicObject): boolean {
  return hasVelocity(a, motionOf(b));
}

/** The same object with its least period. Under a flashing background that is even. */
export function withLeastPeriod(object: PeriodicObject, rule: Rule): PeriodicObject {
  const { since, phases } = object;
  for (const period of divisorsOf(phases.length).slice(0, -1)) {
    const [dx, dy] = [(object.dx * period) / phases.length, (object.dy * period) / phases.length];
    if (period % rule.transitions.length !== 0 || !ruleAllowsShift(rule, { dx, dy })) continue;
    const repeats = phases.every((phase, step) => {
      const shift = shiftBetween(phase, shapeAt(object, since + step + period));
      return shift?.dx === dx && shift.dy === dy;
    });
    if (repeats) return { since, phases: phases.slice(0, period), dx, dy };
  }
  return object;
}

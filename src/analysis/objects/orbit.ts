import { divisorsOf } from "../../base/arithmetic.js";
import { modulo } from "../../pattern/grid.js";
import { type Shape, type Shift, shiftBetween, shifted } from "./shape.js";

/** A periodic object: it goes through its phases, and is then its first phase again, shifted. */
export interface Orbit extends Shift {
  /** An age at which it is `phases[0]`. */
  readonly since: number;
  /** As many as its period, each in reading order. */
  readonly phases: readonly Shape[];
}

/** Where the object is at any age, had it always been alone. */
export function shapeAt({ since, phases, dx, dy }: Orbit, age: number): Shape {
  const laps = Math.floor((age - since) / phases.length);
  return shifted(phases[modulo(age - since, phases.length)], laps * dx, laps * dy);
}

export function sameVelocity(a: Orbit, b: Orbit): boolean {
  return a.dx * b.phases.length === b.dx * a.phases.length && a.dy * b.phases.length === b.dy * a.phases.length;
}

/** The same object with its least period that is a multiple of `unit`. */
export function withLeastPeriod(orbit: Orbit, unit: number): Orbit {
  const { since, phases } = orbit;
  for (const period of divisorsOf(phases.length).slice(0, -1)) {
    if (period % unit !== 0) continue;
    const [dx, dy] = [(orbit.dx * period) / phases.length, (orbit.dy * period) / phases.length];
    const repeats = phases.every((phase, step) => {
      const shift = shiftBetween(phase, shapeAt(orbit, since + step + period));
      return shift?.dx === dx && shift.dy === dy;
    });
    if (repeats) return { since, phases: phases.slice(0, period), dx, dy };
  }
  return orbit;
}

// Naming a pattern that is known to repeat from its start.
import { essenceOf } from "../census/census.js";
import { Identifier, isEncodable, oversized } from "../census/identify.js";
import type { Lab } from "../lab.js";
import { type Orbit, withLeastPeriod } from "../objects/orbit.js";
import { isListable, isMoving, type Shape, type Shift, shapeOf } from "../objects/shape.js";
import { cutOpen, isTwisted } from "../objects/topology.js";
import type { Periodic } from "../verdict.js";
import { objectsOfCycle } from "./settle.js";

export async function describePeriodic(lab: Lab, period: bigint, { dx, dy }: Shift): Promise<Periodic> {
  const { rule, grid, start } = lab;
  const kind = isMoving({ dx, dy }) ? "spaceship" : period === 1n ? "still-life" : "oscillator";
  if (!isListable(start.cells) || !isEncodable(Number(period), Number(start.cells.population))) {
    return { kind, period, dx, dy, apgcode: oversized(period, start.cells.population, { dx, dy }) };
  }
  const identify = (object: Orbit) => {
    const phases = object.phases.map((phase) => essenceOf(phase, rule));
    return new Identifier(rule).identify(withLeastPeriod({ ...object, phases }, rule.transitions.length));
  };

  // No shift maps a twisted grid onto itself, so a lone ship there is first seen as a long cycle in place.
  const objects = isTwisted(grid) ? await objectsOfCycle(lab, start, Number(period)) : [];
  if (objects.length === 1) {
    const [only] = objects;
    if (!isMoving(only)) return { kind, period, dx, dy, ...identify(only) };
    return { kind: "spaceship", period: BigInt(only.phases.length), dx: only.dx, dy: only.dy, ...identify(only) };
  }

  const phases: Shape[] = [shapeOf(start.cells)];
  if (period > 1n) await lab.load(start);
  while (phases.length < period) phases.push(await lab.shapeAt(phases.length));
  const whole = { since: 0, phases: grid.edge === "wrap" ? cutOpen(phases, grid) : phases, dx, dy };
  return { kind, period, dx, dy, ...identify(whole) };
}

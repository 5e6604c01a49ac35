// Naming a pattern that is known to repeat from its start.
import { countedCells } from "../census/census.js";
import { Identifier, isEncodable, oversized } from "../census/identify.js";
import { type PeriodicObject, withLeastPeriod } from "../objects/periodic-object.js";
import { isListable, isMoving, type Shape, type Shift, shapeOf } from "../objects/shape.js";
import { cutOpen, isTwisted } from "../objects/topology.js";
import type { Moment, Simulator } from "../simulator.js";
import type { Periodic } from "../verdict.js";
import { objectsOfCycle } from "./settle.js";

export async function describePeriodic(
  simulator: Simulator,
  start: Moment,
  period: bigint,
  { dx, dy }: Shift,
): Promise<Periodic> {
  const { rule, grid } = simulator;
  const kind = isMoving({ dx, dy }) ? "spaceship" : period === 1n ? "still-life" : "oscillator";
  if (!isListable(start.cells) || !isEncodable(Number(period), Number(start.cells.population))) {
    return { kind, period, dx, dy, apgcode: oversized(period, start.cells.population, { dx, dy }) };
  }
  const identify = (object: PeriodicObject) => {
    const phases = object.phases.map((phase) => countedCells(phase, rule));
    return new Identifier(rule).identify(withLeastPeriod({ ...object, phases }, rule.transitions.length));
  };

  // No shift maps a twisted grid onto itself, so a lone ship there is first seen as a long cycle in place.
  const objects = isTwisted(grid) ? await objectsOfCycle(simulator, start, Number(period)) : [];
  if (objects.length === 1) {
    const [only] = objects;
    if (!isMoving(only)) return { kind, period, dx, dy, ...identify(only) };
    return { kind: "spaceship", period: BigInt(only.phases.length), dx: only.dx, dy: only.dy, ...identify(only) };
  }

  const phases: Shape[] = [shapeOf(start.cells)];
  if (period > 1n) await simulator.load(start);
  while (phases.length < period) phases.push(await simulator.shapeAt(phases.length));
  const whole = { since: 0, phases: grid.edge === "wrap" ? cutOpen(phases, grid) : phases, dx, dy };
  return { kind, period, dx, dy, ...identify(whole) };
}

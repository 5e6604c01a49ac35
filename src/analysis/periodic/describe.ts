// Naming and measuring a pattern that is known to repeat from its start.
import { PLANE } from "../../pattern/grid.js";
import { countedCells } from "../census/census.js";
import { Identifier, type IdentifierOptions, isEncodable, oversized } from "../census/identify.js";
import { type PeriodicObject, withLeastPeriod } from "../objects/periodic-object.js";
import { cellsOf, isListable, isMoving, type Shape, type Shift, shapeOf, shifted } from "../objects/shape.js";
import { cornerOf, cutOpen, isTwisted } from "../objects/topology.js";
import { objectsOfCycle } from "../proofs/settle.js";
import type { Moment, Simulator } from "../simulator.js";
import type { Identity, PeriodicVerdict } from "../verdict.js";
import { measure } from "./properties.js";

/** The first return of a pattern. */
export interface Repeat extends Shift {
  readonly period: bigint;
  /** What it is made of, if that was found on the way. */
  readonly objects?: readonly PeriodicObject[];
}

export interface DescriptionOptions extends IdentifierOptions {
  /** Leaves out the `Properties`. */
  readonly isBrief?: boolean;
}

export async function describePeriodic(
  simulator: Simulator,
  start: Moment,
  repeat: Repeat,
  options: DescriptionOptions,
): Promise<PeriodicVerdict> {
  const { period, dx, dy } = repeat;
  const kind = isMoving(repeat) ? "spaceship" : period === 1n ? "still-life" : "oscillator";
  const whole = await wholeObject(simulator, start, repeat);
  if (whole && isMoving(whole) && !isMoving(repeat)) return describeCirclingShip(simulator, whole, options);
  const identity = whole
    ? identify(whole, simulator, options)
    : { apgcode: oversized(period, start.cells.population, repeat) };
  const properties = options.isBrief
    ? {}
    : await measure(simulator, start, Number(period), kind, { phases: whole?.phases, objects: repeat.objects });
  return { kind, period, dx, dy, ...identity, ...properties };
}

/** The phases of the whole pattern, each in one piece if it can be. There are none if it is too large for a code. */
async function wholeObject(simulator: Simulator, start: Moment, repeat: Repeat): Promise<PeriodicObject | undefined> {
  const { grid } = simulator;
  const period = Number(repeat.period);
  if (!isListable(start.cells) || !isEncodable(period, Number(start.cells.population))) return undefined;
  const objects = isTwisted(grid) ? await objectsOfCycle(simulator, start, period) : [];
  if (objects.length === 1) return objects[0];

  const phases: Shape[] = [shapeOf(start.cells)];
  if (period > 1) await simulator.load(start);
  while (phases.length < period) phases.push(await simulator.shapeAt(phases.length));
  return { since: 0, phases: grid.edge === "wrap" ? cutOpen(phases, grid) : phases, dx: repeat.dx, dy: repeat.dy };
}

/** No shift maps a twisted grid onto itself, so a lone ship there is first seen as a long cycle in place. */
async function describeCirclingShip(simulator: Simulator, ship: PeriodicObject, options: DescriptionOptions) {
  const { phases, dx, dy } = ship;
  const onPlane = simulator.on(PLANE);
  try {
    const start = { age: 0, cells: cellsOf(phases[0]) };
    return await describePeriodic(onPlane, start, { period: BigInt(phases.length), dx, dy }, options);
  } finally {
    onPlane.dispose();
  }
}

/** The code tells states apart. If they make no difference to the run, the name is that of the shape in one state. */
function identify(whole: PeriodicObject, { rule, grid }: Simulator, options: IdentifierOptions): Identity {
  const { x, y } = cornerOf(grid);
  const object = { ...whole, phases: whole.phases.map((phase) => shifted(phase, -x, -y)) };
  const identity = new Identifier(rule, options).identify(object);
  if (!rule.baseRule) return identity;
  const { apgcode } = identity;
  if (!object.phases.flat().every(({ state }) => rule.states[state].isPopulation)) return { apgcode };
  const outline = { ...object, phases: object.phases.map((phase) => countedCells(phase, rule)) };
  const { name } = new Identifier(rule.baseRule).identify(withLeastPeriod(outline, rule));
  return name ? { apgcode, name } : { apgcode };
}

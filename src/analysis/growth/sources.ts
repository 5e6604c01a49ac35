// From a proved model to the guns, rakes and puffers in it, each with its own least period.
import { divisorsOf, gcd } from "../../base/arithmetic.js";
import { type CensusTaker, tally } from "../census/census.js";
import { type PeriodicObject, shapeAt } from "../objects/periodic-object.js";
import { dot, isMoving, minus, type Shift, sameShift } from "../objects/shape.js";
import { unboundedPartOf } from "../objects/topology.js";
import type { Simulator } from "../simulator.js";
import type { SourceVerdict } from "../verdict.js";
import { emittedObjects } from "./emitted.js";
import { periodsInStep } from "./least-period.js";
import type { ProvedGrowth } from "./prove.js";

/** All that makes objects and has one velocity, and what it makes in a step. */
interface Emitter {
  readonly velocity: Shift;
  readonly objects: PeriodicObject[];
}

/** The fastest growing come first. There are none if some stream is not made of objects. */
export async function sourcesOf(
  simulator: Simulator,
  census: CensusTaker,
  proved: ProvedGrowth,
): Promise<SourceVerdict[]> {
  const { model } = proved;
  const emitters: Emitter[] = [];
  for (const stream of model.streams) {
    const objects = await emittedObjects(simulator, census, model, stream);
    if (!objects) return [];
    if (objects.length === 0) continue;
    // The objects move away from the end that makes them, and the other end keeps up with them or eats them.
    const [{ dx, dy, phases }] = objects;
    const own = { dx: (dx * model.period) / phases.length, dy: (dy * model.period) / phases.length };
    const [a, b] = stream.ends.map((end) => unboundedPartOf(simulator.grid, minus(end, own)));
    const velocity = stream.ends[dot(a, a) > dot(b, b) ? 0 : 1];
    const known = emitters.find((emitter) => sameShift(emitter.velocity, velocity));
    if (known) known.objects.push(...objects);
    else emitters.push({ velocity, objects });
  }
  const sources = [];
  for (const emitter of emitters) sources.push(await describe(simulator, census, proved, emitter));
  return sources.sort((a, b) => b.growth / Number(b.period) - a.growth / Number(a.period));
}

async function describe(
  simulator: Simulator,
  census: CensusTaker,
  proved: ProvedGrowth,
  emitter: Emitter,
): Promise<SourceVerdict> {
  const { velocity, objects } = emitter;
  const step = proved.model.period;
  const emitted = tally(objects.map((object) => census.identify(object)));
  // A period must take a whole number of generations, move a whole number of cells, and add whole objects.
  const wholes = [
    step / simulator.rule.transitions.length,
    velocity.dx,
    velocity.dy,
    ...emitted.map(({ count }) => count),
  ];
  const periods = await periodsInStep(simulator, proved, velocity, divisorsOf(wholes.reduce(gcd)));
  // A ship's population depends on its phase, so it is counted at whole steps from the start.
  const gain = objects.reduce((sum, object) => sum + shapeAt(object, 0).length, 0);
  return {
    kind: !isMoving(velocity) ? "gun" : objects.every(isMoving) ? "rake" : "puffer",
    period: BigInt(step / periods),
    dx: velocity.dx / periods,
    dy: velocity.dy / periods,
    growth: gain / periods,
    emits: emitted.map((entry) => ({ ...entry, count: entry.count / periods })),
  };
}

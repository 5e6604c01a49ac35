// From a proved model to the guns, rakes and puffers in it, each with its own least period.
import { divisorsOf, gcd } from "../../base/arithmetic.js";
import { TileMap } from "../../cells/tiles/tile-map.js";
import { type CensusTaker, tally } from "../census/census.js";
import { findObjects } from "../objects/find-objects.js";
import { type PeriodicObject, shapeAt } from "../objects/periodic-object.js";
import {
  dot,
  isMoving,
  minus,
  type Place,
  type Shape,
  type Shift,
  sameShift,
  shapeOf,
  shifted,
  without,
} from "../objects/shape.js";
import { allowsShift, folded, unboundedPartOf } from "../objects/topology.js";
import type { Simulator } from "../simulator.js";
import type { Source } from "../verdict.js";
import { emittedObjects } from "./emitted.js";
import type { ProvedGrowth } from "./prove.js";

/** In cells of its envelope. It spares following the source and its streams, which never repeat. */
const LARGEST_BYSTANDER = 2048;

/** All that makes objects and has one velocity, and what it makes in a step. */
interface Emitter {
  readonly velocity: Shift;
  readonly objects: PeriodicObject[];
}

/** The fastest growing come first. There are none if some stream is not made of objects. */
export async function sourcesOf(simulator: Simulator, census: CensusTaker, proved: ProvedGrowth): Promise<Source[]> {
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
): Promise<Source> {
  const { velocity, objects } = emitter;
  const step = proved.model.period;
  const emitted = tally(objects.map((object) => census.identify(object)));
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

/**
 * How many times a source repeats in one step: the greatest of the candidates at which all the cells around it do.
 * Objects that merely lie beside it, and that nothing ever touches, do not count.
 */
async function periodsInStep(simulator: Simulator, proved: ProvedGrowth, velocity: Shift, candidates: number[]) {
  if (candidates.length === 1) return 1;
  const { grid } = simulator;
  const { model, start, late } = proved;
  const isNear = surroundingsOf(simulator, proved, velocity);
  const before = shapeOf(late.cells).filter(isNear);
  let bystanders: readonly PeriodicObject[] | undefined;
  for (const periods of candidates.slice(1).reverse()) {
    const shift = { dx: velocity.dx / periods, dy: velocity.dy / periods };
    if (!allowsShift(simulator, shift)) continue;
    const age = late.age + model.period / periods;
    const movedBack = (shape: Shape) => folded(shifted(shape, -shift.dx, -shift.dy), grid);
    await simulator.load(late);
    const after = movedBack(await simulator.shapeAt(age)).filter(isNear);
    const [lost, gained] = [without(before, after), without(after, before)];
    if (lost.length + gained.length === 0) return periods;

    bystanders ??= (await findObjects(simulator, start, model.period, { largest: LARGEST_BYSTANDER })).objects.filter(
      ({ dx, dy, phases }) =>
        dx * model.period === velocity.dx * phases.length && dy * model.period === velocity.dy * phases.length,
    );
    const [was, is] = [late.age, age].map((at) => (bystanders ?? []).flatMap((object) => shapeAt(object, at)));
    if (without(lost, folded(was, grid)).length + without(gained, movedBack(is)).length === 0) return periods;
  }
  return 1;
}

/** Whether a place, at the late moment, is so near the body with a velocity that no other body can be there. */
function surroundingsOf({ rule, grid }: Simulator, { model, late }: ProvedGrowth, velocity: Shift) {
  const steps = (late.age - model.age) / model.period;
  const side = Math.ceil((model.period * rule.range) / 2);
  const cells = model.bodies.find((body) => sameShift(body.velocity, velocity))?.cells ?? [];
  const squares = new TileMap();
  for (const { x, y } of folded(shifted(cells, steps * velocity.dx, steps * velocity.dy), grid)) {
    const [column, row] = [Math.floor(x / side), Math.floor(y / side)];
    for (let dy = -1; dy <= 1; dy++) for (let dx = -1; dx <= 1; dx++) squares.set(column + dx, row + dy, 1);
  }
  return ({ x, y }: Place) => squares.get(Math.floor(x / side), Math.floor(y / side)) !== undefined;
}

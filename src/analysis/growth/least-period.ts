// A model's step is a multiple of every period in the pattern. This finds the period of one source.
import { TileMap } from "../../cells/tiles/tile-map.js";
import { findObjects } from "../objects/find-objects.js";
import { type PeriodicObject, shapeAt } from "../objects/periodic-object.js";
import {
  cellsOf,
  isMadeOf,
  type Place,
  type Shape,
  type Shift,
  sameShift,
  shapeOf,
  shifted,
  without,
} from "../objects/shape.js";
import { allowsShift, folded } from "../objects/topology.js";
import type { Simulator } from "../simulator.js";
import { predict } from "./model.js";
import type { ProvedGrowth } from "./prove.js";

/** An oscillator of a longer period than this is taken to be part of the source that it lies beside. */
const LONGEST_BYSTANDER_PERIOD = 64;

/**
 * How many times the source with a velocity repeats in one step: the greatest of the candidates, which are in rising
 * order from 1, at which all the cells around it repeat. Bystanders, which it would run the same without, do not count.
 */
export async function periodsInStep(
  simulator: Simulator,
  proved: ProvedGrowth,
  velocity: Shift,
  candidates: readonly number[],
): Promise<number> {
  if (candidates.length === 1) return 1;
  const { grid } = simulator;
  const { model, late } = proved;
  const isNear = surroundingsOf(simulator, proved, velocity);
  const before = shapeOf(late.cells).filter(isNear);
  let companions: readonly PeriodicObject[] | undefined;
  for (const periods of candidates.slice(1).reverse()) {
    const period = model.period / periods;
    const shift = { dx: velocity.dx / periods, dy: velocity.dy / periods };
    if (!allowsShift(simulator, shift)) continue;
    const movedBack = (shape: Shape) => folded(shifted(shape, -shift.dx, -shift.dy), grid);
    await simulator.load(late);
    const after = movedBack(await simulator.shapeAt(late.age + period)).filter(isNear);
    const [lost, gained] = [without(before, after), without(after, before)];
    if (lost.length + gained.length === 0) return periods;

    companions ??= await companionsOf(simulator, proved, velocity);
    const outOfStep = companions.filter(({ phases }) => period % phases.length !== 0);
    const [was, is] = [late.age, late.age + period].map((age) => outOfStep.flatMap((object) => shapeAt(object, age)));
    const areToBlame = without(lost, folded(was, grid)).length + without(gained, movedBack(is)).length === 0;
    if (areToBlame && (await runsWithout(simulator, proved, outOfStep))) return periods;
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

/** The objects that keep pace with a source, and would be periodic alone. Some may be parts of its mechanism. */
async function companionsOf(simulator: Simulator, { model, start }: ProvedGrowth, velocity: Shift) {
  const { objects } = await findObjects(simulator, start, Math.min(model.period, LONGEST_BYSTANDER_PERIOD));
  return objects.filter(({ dx, dy, phases }) => {
    const repeats = model.period / phases.length;
    return Number.isInteger(repeats) && sameShift({ dx: dx * repeats, dy: dy * repeats }, velocity);
  });
}

/** Whether the rest of the pattern takes its first step just the same when some objects are taken away. */
async function runsWithout(simulator: Simulator, { model }: ProvedGrowth, objects: readonly PeriodicObject[]) {
  const [before, after] = [0, 1].map((step) => {
    const taken = objects.flatMap((object) => shapeAt(object, model.age + step * model.period));
    return without(folded(predict(model, step), simulator.grid), folded(taken, simulator.grid));
  });
  await simulator.load({ age: model.age, cells: cellsOf(before) });
  return isMadeOf(await simulator.cellsAt(model.age + model.period), after);
}

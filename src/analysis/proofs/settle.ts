// Proving that a pattern has settled into objects that never meet again, and finding when it did.

import { lcm } from "../../base/arithmetic.js";
import { modulo } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { History } from "../history.js";
import { findObjects, windowsFor } from "../objects/objects.js";
import { type PeriodicObject, sameVelocity, shapeAt } from "../objects/periodic-object.js";
import { isMadeOf, isMoving, type Shape } from "../objects/shape.js";
import { allowsShift, folded, isJoined } from "../objects/topology.js";
import type { Moment, Simulator } from "../simulator.js";
import { lastContact, trackOf } from "./track.js";
import { REACH } from "./trail.js";

export interface Settlement {
  /** From this age on, the pattern is the objects and nothing else. */
  readonly age: number;
  readonly population: number;
  readonly objects: readonly PeriodicObject[];
}

/** Succeeds if the pattern at `moment` is final, and its objects have periods of up to `longestPeriod`. */
export async function proveSettled(
  simulator: Simulator,
  start: Moment,
  moment: Moment,
  longestPeriod: number,
  history: History,
): Promise<Settlement | undefined> {
  for (const window of windowsFor(moment, longestPeriod)) {
    const objects = await findObjects(simulator, moment, window);
    if (!objects) continue;
    const contact = await lastContactOf(simulator, objects, window);
    if (contact <= window) return findSettling(simulator, start, objects, moment.age + Math.min(contact, -1), history);
    // A longer window may find a ship to be part of a loop; but it would take one that circles the grid for a ring.
    if (isJoined(simulator.grid)) break;
  }
  return undefined;
}

/** The last time, from the start of the window, at which objects that ran on alone might be in reach of each other. */
async function lastContactOf(
  { grid, budget }: Simulator,
  objects: readonly PeriodicObject[],
  window: number,
): Promise<number> {
  if (!objects.every((object) => allowsShift(grid, object))) return Infinity;
  // Objects that stay in place showed all that they ever do in the window, so every pair of interest has a ship.
  const ships = objects.filter(isMoving);
  const ordered = [...ships, ...objects.filter((object) => !isMoving(object))];
  const tracks = ships.length > 0 ? ordered.map((object) => trackOf(object, grid)) : [];
  let last = -Infinity;
  for (let a = 0; a < ships.length && last <= window; a++) {
    for (let b = a + 1; b < ordered.length; b++) {
      const contact = lastContact(tracks[a], tracks[b], REACH);
      if (contact > last && !keptApart(ordered[a], ordered[b], window)) last = contact;
    }
    if (budget.isPauseDue) await budget.pause();
  }
  return last;
}

/** Whether two ships fly together, and the window showed them in every combination of phases. */
function keptApart(a: PeriodicObject, b: PeriodicObject, window: number): boolean {
  return sameVelocity(a, b) && lcm(a.phases.length, b.phases.length) <= window;
}

/**
 * Replays the pattern to find the age from which it is its final objects, run backwards. Populations rule
 * out the ages before some point; cells decide the rest. Once the two agree after `contact`, they always will.
 */
async function findSettling(
  simulator: Simulator,
  start: Moment,
  objects: PeriodicObject[],
  contact: number,
  history: History,
): Promise<Settlement> {
  const populationAt = populationsOf(objects, simulator.rule);
  let age = history.agreesSince(populationAt);
  await simulator.load(history.momentBy(age) ?? start);
  for (let now = age; ; now++) {
    const { population } = await simulator.runTo(now);
    const isFinal = Number(population) === populationAt(now) && (await consistsOf(simulator, objects, now));
    if (!isFinal) age = now + 1;
    else if (now > contact) return { age, population: populationAt(age), objects };
  }
}

/** The objects of a pattern that is known to repeat in place. None if it is too large to take apart. */
export async function objectsOfCycle(
  simulator: Simulator,
  moment: Moment,
  period: number,
): Promise<readonly PeriodicObject[]> {
  for (const window of windowsFor(moment, period)) {
    const objects = await findObjects(simulator, moment, window, { mayMove: window < period });
    if (objects && (!objects.some(isMoving) || (await lastThrough(simulator, objects, moment, period)))) return objects;
  }
  return [];
}

/** Whether the objects fly on undisturbed for a whole cycle. */
async function lastThrough(
  simulator: Simulator,
  objects: readonly PeriodicObject[],
  moment: Moment,
  period: number,
): Promise<boolean> {
  await simulator.load(moment);
  for (let step = 1; step <= period; step++)
    if (!(await consistsOf(simulator, objects, moment.age + step))) return false;
  return true;
}

async function consistsOf(simulator: Simulator, objects: readonly PeriodicObject[], age: number): Promise<boolean> {
  const expected = objects.flatMap((object) => shapeAt(object, age));
  return isMadeOf(await simulator.cellsAt(age), folded(expected, simulator.grid));
}

/** The objects' total population at any age. They all have the same `since`. */
function populationsOf(objects: readonly PeriodicObject[], rule: Rule): (age: number) => number {
  const populationOf = (shape: Shape) => shape.filter(({ state }) => rule.states[state].isPopulation).length;
  const byPeriod = new Map<number, number[]>();
  for (const { phases } of objects) {
    const sums = byPeriod.get(phases.length);
    byPeriod.set(
      phases.length,
      phases.map((phase, step) => populationOf(phase) + (sums?.[step] ?? 0)),
    );
  }
  const cycles = [...byPeriod.values()];
  return (age) => cycles.reduce((total, sums) => total + sums[modulo(age - objects[0].since, sums.length)], 0);
}

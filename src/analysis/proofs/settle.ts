// Proving that a pattern has settled into objects that never meet again, and finding when it did.

import { lcm } from "../../base/arithmetic.js";
import type { Stages } from "../../base/stages.js";
import { modulo } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { isTangle } from "../census/identify.js";
import { reachOf } from "../objects/clusters.js";
import { findFleets, findObjects, windowsFor } from "../objects/find-objects.js";
import {
  AT_REST,
  hasVelocity,
  type Motion,
  motionOf,
  type PeriodicObject,
  sameVelocity,
  shapeAt,
} from "../objects/periodic-object.js";
import { isMadeOf, isMoving, type ListedCell, type Shape } from "../objects/shape.js";
import { allowsShift, folded, isJoined } from "../objects/topology.js";
import type { PopulationLog } from "../population-log.js";
import type { Moment, Simulator } from "../simulator.js";
import { BoxTree, lastContactOfGroups, trackOf } from "./contact.js";

/** All that a pattern is from some moment on. */
export interface FinalObjects {
  readonly objects: readonly PeriodicObject[];
  /** The last age before that moment at which two of them, run backwards, may have been in reach of each other. */
  readonly lastContact: number;
}

/** Succeeds if the pattern at `moment` is final, and its objects have periods of up to `longestPeriod`. */
export async function proveSettled(
  simulator: Simulator,
  moment: Moment,
  longestPeriod: number,
): Promise<FinalObjects | undefined> {
  const frames: Motion[] = [];
  const finalOf = async (objects: readonly PeriodicObject[], window: number, areFleetsApart: boolean) => {
    const contact = await simulator.budget.complete(lastContactOf(simulator, objects, window, areFleetsApart));
    return contact <= window ? { objects, lastContact: moment.age + Math.min(contact, -1) } : undefined;
  };
  for (const window of windowsFor(moment, longestPeriod)) {
    const found = await findObjects(simulator, moment, window);
    const { objects, isAll } = found;
    const final = isAll ? await finalOf(objects, window, false) : undefined;
    // A column of ships may have been taken for one object that is too large for a census to split.
    if (final && !objects.some((object) => isMoving(object) && isTangle(object))) return final;
    if (simulator.grid.edge === "infinite") {
      // Ships that only a longer window has shown are larger, so their frames go first and leave less for the others.
      for (const ship of objects.filter(isMoving)) {
        if (!frames.some((frame) => hasVelocity(ship, frame))) frames.unshift(motionOf(ship));
      }
      const fleets = frames.length > 0 && (await findFleets(simulator, moment, window, found, frames));
      const finalFleets = fleets && (await finalOf(fleets, window, true));
      if (finalFleets) return finalFleets;
    }
    // A longer window may show that a ship is part of an oscillator's loop. Where edges join, though, it
    // would mistake the path of a ship that circles the grid for one object.
    if (final || (isAll && isJoined(simulator.grid))) return final;
  }
  return undefined;
}

/**
 * The last time, from the start of the window, at which objects that ran on alone might be in reach of each other.
 * `areFleetsApart` says that objects with the same velocity are known never to be.
 */
function* lastContactOf(
  { rule, grid }: Simulator,
  objects: readonly PeriodicObject[],
  window: number,
  areFleetsApart: boolean,
): Stages<number> {
  if (!objects.every((object) => allowsShift({ rule, grid }, object))) return Infinity;
  if (!objects.some(isMoving)) return -Infinity;
  const groups = [];
  for (const members of groupByMotion(objects)) {
    const tracks = members.map((object) => trackOf(object, grid));
    const boxes = new BoxTree(tracks.map(({ box }) => box));
    groups.push({ example: members[0], velocities: tracks[0].velocities, boxes });
    yield;
  }
  let last = -Infinity;
  for (const [index, a] of groups.entries()) {
    for (const b of groups.slice(index + 1)) {
      // Of ships that fly together, a window as long as their common period showed every combination of phases.
      const wereSeenApart = areFleetsApart || lcm(a.example.phases.length, b.example.phases.length) <= window;
      if (!(wereSeenApart && sameVelocity(a.example, b.example))) last = lastContactOfGroups(a, b, reachOf(rule), last);
      if (last > window) return last;
      yield;
    }
  }
  return last;
}

/** One group for all that stay in place, and one for each period and displacement of the ships. */
function groupByMotion(objects: readonly PeriodicObject[]): Iterable<PeriodicObject[]> {
  const groups = new Map<string, PeriodicObject[]>();
  for (const object of objects) {
    const key = isMoving(object) ? `${object.dx},${object.dy},${object.phases.length}` : "";
    const group = groups.get(key) ?? [];
    group.push(object);
    groups.set(key, group);
  }
  return groups.values();
}

/**
 * Replays the pattern to find the age from which it is its final objects, run backwards. Populations rule
 * out the ages before some point; cells decide the rest. Once the two agree after the last contact, they always will.
 */
export async function findSettling(
  simulator: Simulator,
  start: Moment,
  { objects, lastContact }: FinalObjects,
  log: PopulationLog,
): Promise<{ age: number; population: number }> {
  const populationAt = populationsOf(objects, simulator.rule);
  let age = log.agreesSince(populationAt);
  await simulator.load(log.momentBy(age) ?? start);
  for (let now = age; ; now++) {
    const { population } = await simulator.runTo(now);
    const isFinal = Number(population) === populationAt(now) && (await consistsOf(simulator, objects, now));
    if (!isFinal) age = now + 1;
    else if (now > lastContact) return { age, population: populationAt(age) };
  }
}

/** The objects of a pattern that is known to repeat in place. None if it is too large to take apart. */
export async function objectsOfCycle(
  simulator: Simulator,
  moment: Moment,
  period: number,
): Promise<readonly PeriodicObject[]> {
  for (const window of windowsFor(moment, period)) {
    const { objects, isAll } = await findObjects(simulator, moment, window, { mayMove: window < period });
    if (isAll && (!objects.some(isMoving) || (await lastThrough(simulator, objects, moment, period)))) return objects;
  }
  return [];
}

/** The same for a pattern that repeats with a shift. */
export async function objectsOfFleet(
  simulator: Simulator,
  moment: Moment,
  motion: Motion,
): Promise<readonly PeriodicObject[]> {
  const isOnPlane = simulator.grid.edge === "infinite";
  // From a frame at rest, only a window of the whole period shows that the ships never touch.
  for (const window of windowsFor(moment, motion.period).filter((each) => isOnPlane || each === motion.period)) {
    const { objects, isAll } = await findObjects(simulator, moment, window, { frame: isOnPlane ? motion : AT_REST });
    if (isAll && (window === motion.period || objects.every((object) => hasVelocity(object, motion)))) return objects;
  }
  return [];
}

/** Whether the objects fly on undisturbed for a whole cycle. */
async function lastThrough(simulator: Simulator, objects: readonly PeriodicObject[], moment: Moment, period: number) {
  await simulator.load(moment);
  for (let step = 1; step <= period; step++) {
    if (!(await consistsOf(simulator, objects, moment.age + step))) return false;
  }
  return true;
}

async function consistsOf(simulator: Simulator, objects: readonly PeriodicObject[], age: number): Promise<boolean> {
  const expected: ListedCell[] = [];
  for (const object of objects) for (const cell of shapeAt(object, age)) expected.push(cell);
  if (simulator.budget.isPauseDue) await simulator.budget.pause();
  return isMadeOf(await simulator.cellsAt(age), folded(expected, simulator.grid));
}

/** The objects' total population at any age. They all have the same `since`. */
function populationsOf(objects: readonly PeriodicObject[], rule: Rule): (age: number) => number {
  const populationOf = (shape: Shape) => shape.filter(({ state }) => rule.states[state].isPopulation).length;
  const byPeriod = new Map<number, number[]>();
  for (const { phases } of objects) {
    const sums = byPeriod.get(phases.length) ?? phases.map(() => 0);
    for (const [step, phase] of phases.entries()) sums[step] += populationOf(phase);
    byPeriod.set(phases.length, sums);
  }
  const cycles = [...byPeriod.values()];
  return (age) => cycles.reduce((total, sums) => total + sums[modulo(age - objects[0].since, sums.length)], 0);
}

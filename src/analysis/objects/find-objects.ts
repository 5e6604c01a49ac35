// Taking a pattern apart by watching it for a window of generations.
//
// Its envelope is every cell that was alive in that time. The envelope's clusters are out of each other's reach, so
// each ran exactly as it would have alone. One that repeated within the window is thus proved periodic when alone.
//
// Ships that follow one another fly through the same places, so their envelopes merge. They are told apart by watching
// from a frame that moves with them: each generation is moved back by as far as the frame has gone.
import type { Stages } from "../../base/stages.js";
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { LISTING_COST } from "../budget.js";
import type { Moment, Simulator } from "../simulator.js";
import { type Cluster, clustersOf, reachOf } from "./clusters.js";
import { AT_REST, hasVelocity, type Motion, type PeriodicObject } from "./periodic-object.js";
import {
  cellsOf,
  isListable,
  isMoving,
  type ListedCell,
  type Shape,
  type Shift,
  type StateReader,
  shiftBetween,
} from "./shape.js";
import { coverReaderOf, ruleAllowsShift } from "./topology.js";

const SHORTEST_WINDOW = 4;
/** The most cells to lay over each other in one window, summed over its generations. */
const MAX_WINDOW_CELLS = 2 ** 28;
/** The most cells to list from the clusters that have yet to repeat, summed in the same way. */
const MAX_PHASE_CELLS = 2 ** 24;
/** A cluster with this share of the envelope is nearly all of it. */
const MOST_IN_ONE_PIECE = 0.9;
const CLUSTERS_BETWEEN_PAUSES = 256;

/** The lengths of window to try, up to `longest`. Short ones are cheap, and keep the envelopes of ships apart. */
export function windowsFor({ cells }: Moment, longest: number): number[] {
  const last = Math.min(longest, Math.floor(MAX_WINDOW_CELLS / Number(cells.population)));
  if (last < 1 || !isListable(cells)) return [];
  const windows = [];
  for (let window = SHORTEST_WINDOW; window < last; window *= 4) windows.push(window);
  return [...windows, last];
}

/** A cluster's cells at an age. */
interface Sighting {
  readonly age: number;
  readonly shape: Shape;
}

export interface FoundObjects {
  /** Each is periodic when alone, and out of reach of all else until the window ends. */
  readonly objects: readonly PeriodicObject[];
  /** Whether they are the whole pattern. */
  readonly isAll: boolean;
  /** The largest cluster that neither repeated nor died, as it was last seen. */
  readonly unfinished?: Sighting;
}

/** A cluster that has yet to repeat, and what it has held in each generation so far. */
interface Candidate {
  readonly cluster: Cluster;
  readonly phases: Shape[];
}

/** Unless it `mayMove`, a cluster has repeated only when it is back in place. Only on the plane may the `frame` move. */
export async function findObjects(
  simulator: Simulator,
  moment: Moment,
  window: number,
  { mayMove = true, frame = AT_REST } = {},
): Promise<FoundObjects> {
  const { rule, grid, budget } = simulator;
  const envelope = await envelopeOf(simulator, moment, window, frame);
  const clusters = envelope && (await budget.complete(clustersOf(envelope, grid, reachOf(rule))));
  if (!clusters) return { objects: [], isAll: false };
  budget.spend(Number(envelope.population) * LISTING_COST);

  const objects: PeriodicObject[] = [];
  let listed = 0;
  /** Adds a phase to each candidate, and returns those that have neither repeated nor died. */
  function* examine(candidates: readonly Candidate[], stateAt: StateReader, step: number): Stages<Candidate[]> {
    const open = [];
    const travelled = travelOf(frame, step);
    for (const [index, candidate] of candidates.entries()) {
      const { cluster, phases } = candidate;
      const phase = phaseOf(cluster, travelled, stateAt);
      const shift = step > 0 && step % rule.transitions.length === 0 && shiftBetween(phases[0], phase);
      if (shift && (mayMove ? ruleAllowsShift(rule, shift) : !isMoving(shift))) {
        objects.push({ since: moment.age, phases, dx: shift.dx, dy: shift.dy });
      } else if (phase.length > 0) {
        phases.push(phase);
        open.push(candidate);
        listed += phase.length;
      }
      if (index % CLUSTERS_BETWEEN_PAUSES === 0) yield;
    }
    return open;
  }

  let open = clusters.map((cluster): Candidate => ({ cluster, phases: [] }));
  await simulator.load(moment);
  for (let step = 0; step <= window && open.length > 0 && listed <= MAX_PHASE_CELLS; step++) {
    const cells = step === 0 ? moment.cells : await simulator.cellsAt(moment.age + step);
    open = await budget.complete(examine(open, coverReaderOf(cells, grid), step));
  }
  budget.spend(listed * LISTING_COST);
  const [largest] = open.sort((a, b) => b.cluster.length - a.cluster.length);
  const last = largest && largest.phases.length - 1;
  const unfinished = largest && { age: moment.age + last, shape: largest.phases[last] };
  return { objects, isAll: objects.length === clusters.length, unfinished };
}

/**
 * All the objects of a pattern on the plane, if each is at rest and `found` already, or has the velocity of one of
 * the `frames`. Objects with one velocity come from one frame, where their envelopes hold all their phases, so they
 * never meet.
 */
export async function findFleets(
  simulator: Simulator,
  moment: Moment,
  window: number,
  found: FoundObjects,
  frames: readonly Motion[],
): Promise<PeriodicObject[] | undefined> {
  // Each frame costs a pass over the whole pattern, so one cluster is tried alone first.
  if (found.unfinished && !(await isFleet(simulator, found.unfinished, window, frames))) return undefined;
  let objects: PeriodicObject[] = [];
  let { cells } = moment;
  // These are out of reach of all else, so the rest runs through the window just the same without them.
  const takeOut = (taken: readonly PeriodicObject[]) => {
    objects = objects.concat(taken);
    cells = combined(cells, cellsOf(taken.flatMap(({ phases }) => phases[0])), "minus");
  };
  takeOut(found.objects.filter((object) => !isMoving(object)));
  for (const frame of frames) {
    const inFrame = await findObjects(simulator, { ...moment, cells }, window, { frame });
    takeOut(inFrame.objects.filter((object) => hasVelocity(object, frame)));
    if (cells.population === 0n) return objects;
  }
  return undefined;
}

async function isFleet(simulator: Simulator, { age, shape }: Sighting, window: number, frames: readonly Motion[]) {
  const moment = { age, cells: cellsOf(shape) };
  for (const frame of frames) if ((await findObjects(simulator, moment, window, { frame })).isAll) return true;
  return false;
}

/** Whether no one cluster is nearly all of the envelope. In chaos one soon is, and long windows are then wasted. */
export async function liesInPieces(simulator: Simulator, moment: Moment): Promise<boolean> {
  const { rule, grid, budget } = simulator;
  const envelope = isListable(moment.cells) && (await envelopeOf(simulator, moment, 4 * SHORTEST_WINDOW, AT_REST));
  if (!envelope) return false;
  const { population, bounds } = envelope;
  const most = MOST_IN_ONE_PIECE * Number(population);
  // An envelope that all but fills its box has no room for gaps, and is the costliest to cut.
  if (Number(population) > MOST_IN_ONE_PIECE * Number(bounds.width * bounds.height)) return false;
  const clusters = await budget.complete(clustersOf(envelope, grid, reachOf(rule)));
  return clusters?.every(({ length }) => length < most) ?? false;
}

/** How far a frame has gone, in whole cells. A ship with its velocity is thus in the same place in it every period. */
function travelOf({ dx, dy, period }: Motion, step: number): Shift {
  return { dx: Math.floor((dx * step) / period), dy: Math.floor((dy * step) / period) };
}

async function envelopeOf(simulator: Simulator, moment: Moment, window: number, frame: Motion) {
  let envelope: Cells = moment.cells.toTiles();
  await simulator.load(moment);
  for (let step = 1; step <= window; step++) {
    const cells = await simulator.cellsAt(moment.age + step);
    if (!isListable(cells) || Number(cells.population) * step > 2 * MAX_WINDOW_CELLS) return undefined;
    const { dx, dy } = travelOf(frame, step);
    envelope = combined(envelope, cells.toTiles().moved(BigInt(-dx), BigInt(-dy)), "or");
  }
  return isListable(envelope) ? envelope : undefined;
}

function phaseOf(cluster: Cluster, { dx, dy }: Shift, stateAt: StateReader): Shape {
  const phase: ListedCell[] = [];
  for (const { x, y } of cluster) {
    const state = stateAt(x + dx, y + dy);
    if (state !== 0) phase.push({ x: x + dx, y: y + dy, state });
  }
  return phase;
}

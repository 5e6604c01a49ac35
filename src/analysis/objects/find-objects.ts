// Taking a pattern apart by watching it for a window of generations.
//
// Its envelope is every cell that was alive in that time. The envelope's clusters are out of each other's reach, so
// each ran exactly as it would have alone. One that repeated within the window is thus proved periodic when alone.
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { LISTING_COST, type Steps } from "../budget.js";
import type { Moment, Simulator } from "../simulator.js";
import { type Cluster, clustersOf, reachOf } from "./clusters.js";
import type { PeriodicObject } from "./periodic-object.js";
import { isListable, isMoving, type ListedCell, type Shape, type StateReader, shiftBetween } from "./shape.js";
import { coverReaderOf, ruleAllowsShift } from "./topology.js";

const SHORTEST_WINDOW = 4;
/** The most cells to lay over each other in one window, summed over its generations. */
const MAX_WINDOW_CELLS = 2 ** 28;
/** The most cells to list from the clusters that have yet to repeat, summed in the same way. */
const MAX_PHASE_CELLS = 2 ** 24;
const CLUSTERS_BETWEEN_PAUSES = 256;

/** The lengths of window to try, up to `longest`. Short ones are cheap, and keep the envelopes of ships apart. */
export function windowsFor({ cells }: Moment, longest: number): number[] {
  const last = Math.min(longest, Math.floor(MAX_WINDOW_CELLS / Number(cells.population)));
  if (last < 1 || !isListable(cells)) return [];
  const windows = [];
  for (let window = SHORTEST_WINDOW; window < last; window *= 4) windows.push(window);
  return [...windows, last];
}

export interface FoundObjects {
  /** Each is periodic when alone, and out of reach of all else until the window ends. */
  readonly objects: readonly PeriodicObject[];
  /** Whether they are the whole pattern. */
  readonly isAll: boolean;
}

/** A cluster that has yet to repeat, and what it has held in each generation so far. */
interface Candidate {
  readonly cluster: Cluster;
  readonly phases: Shape[];
}

/** Unless it `mayMove`, a cluster has repeated only when it is back in place. */
export async function findObjects(
  simulator: Simulator,
  moment: Moment,
  window: number,
  { mayMove = true } = {},
): Promise<FoundObjects> {
  const { rule, grid, budget } = simulator;
  const envelope = await envelopeOf(simulator, moment, window);
  const clusters = envelope && (await budget.complete(clustersOf(envelope, grid, reachOf(rule))));
  if (!clusters) return { objects: [], isAll: false };
  budget.spend(Number(envelope.population) * LISTING_COST);

  const objects: PeriodicObject[] = [];
  let listed = 0;
  /** Adds a phase to each candidate, and returns those that have neither repeated nor died. */
  function* examine(candidates: readonly Candidate[], stateAt: StateReader, step: number): Steps<Candidate[]> {
    const open = [];
    for (const [index, candidate] of candidates.entries()) {
      const { cluster, phases } = candidate;
      const phase = phaseOf(cluster, stateAt);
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
  return { objects, isAll: objects.length === clusters.length };
}

async function envelopeOf(simulator: Simulator, moment: Moment, window: number): Promise<Cells | undefined> {
  let envelope: Cells = moment.cells.toTiles();
  await simulator.load(moment);
  for (let step = 1; step <= window; step++) {
    const cells = await simulator.cellsAt(moment.age + step);
    if (!isListable(cells) || Number(cells.population) * step > 2 * MAX_WINDOW_CELLS) return undefined;
    envelope = combined(envelope, cells.toTiles(), "or");
  }
  return isListable(envelope) ? envelope : undefined;
}

function phaseOf(cluster: Cluster, stateAt: StateReader): Shape {
  const phase: ListedCell[] = [];
  for (const { x, y } of cluster) {
    const state = stateAt(x, y);
    if (state !== 0) phase.push({ x, y, state });
  }
  return phase;
}

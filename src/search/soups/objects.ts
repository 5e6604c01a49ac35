// The periodic objects that soups leave.
import { type PeriodicObject, sameVelocity, shapeAt } from "../../analysis/objects/periodic-object.js";
import {
  type Extent,
  inReadingOrder,
  isMoving,
  type Shape,
  type Shift,
  shiftBetween,
  shifted,
} from "../../analysis/objects/shape.js";
import { type Track, trackOf } from "../../analysis/proofs/contact.js";
import { lcm } from "../../base/arithmetic.js";
import type { Kernel } from "../../engine/compile/kernels.js";
import { MIDDLE, RADIUS, SoupBoard } from "../../engine/soups/board.js";
import { modulo, PLANE } from "../../pattern/grid.js";

/** Cells further apart than this share no neighbour, so neither affects what the other does next. */
export const REACH = 2;
/** Distances between cells are whole, so half a cell to spare costs nothing and covers any rounding. */
const ROOM = REACH + 0.5;

/** A cluster of cells that repeats when it is alone, in one phase and orientation. It may be several objects. */
export interface Cluster {
  /** Its `since` is 0. */
  readonly object: PeriodicObject;
  readonly track: Track;
}

/** A cluster in a soup: at generation `since` it is its first phase, moved by (x, y). */
export interface Placed {
  readonly cluster: Cluster;
  readonly x: number;
  readonly y: number;
  readonly since: number;
}

/** Runs shapes alone, on a board of its own. */
export class ClusterProver {
  private readonly board: SoupBoard;

  constructor(kernel: Kernel) {
    this.board = new SoupBoard(kernel);
  }

  /** The cluster that starts as this shape, which lies near (0, 0), if it repeats within `longestPeriod`. */
  prove(shape: Shape, longestPeriod: number): Cluster | undefined {
    const { board } = this;
    const farthest = shape.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
    if (farthest + longestPeriod > RADIUS) return undefined;
    const first = [...shape].sort(inReadingOrder);
    this.start(first);
    for (let period = 1; period <= longestPeriod; period++) {
      board.stepTowards(period);
      const shift = board.population === first.length && shiftBetween(first, this.shape());
      if (!shift) continue;
      // Most shapes never return, so the phases are listed only in a second run.
      this.start(first);
      const phases = Array.from({ length: period }, (_, phase) => {
        board.stepTowards(phase);
        return this.shape();
      });
      const object = { since: 0, phases, dx: shift.dx, dy: shift.dy };
      return { object, track: trackOf(object, PLANE) };
    }
    return undefined;
  }

  private start(shape: Shape): void {
    this.board.clear();
    this.board.paint(shifted(shape, MIDDLE.x, MIDDLE.y));
  }

  private shape(): Shape {
    return shifted(this.board.cells().sort(inReadingOrder), -MIDDLE.x, -MIDDLE.y);
  }
}

export function shapeOfPlaced({ cluster, x, y, since }: Placed, generation: number): Shape {
  return shifted(shapeAt(cluster.object, generation - since), x, y);
}

export function populationOfPlaced({ cluster, since }: Placed, generation: number): number {
  const { phases } = cluster.object;
  return phases[modulo(generation - since, phases.length)].length;
}

/** The objects' population in any generation. Those of one period are summed once, phase by phase. */
export function totalPopulationOf(objects: readonly Placed[]): (generation: number) => number {
  const byPeriod = new Map<number, number[]>();
  for (const object of objects) {
    const { phases } = object.cluster.object;
    const sums = byPeriod.get(phases.length);
    byPeriod.set(
      phases.length,
      phases.map((_, phase) => (sums?.[phase] ?? 0) + populationOfPlaced(object, phase)),
    );
  }
  const cycles = [...byPeriod.values()];
  return (generation) => cycles.reduce((sum, cycle) => sum + cycle[generation % cycle.length], 0);
}

/** With time counted from generation 0. */
export function trackOfPlaced({ cluster: { track }, x, y, since }: Placed): Track {
  const { box, velocities } = track;
  const across = x - velocities[0].dx * since;
  const down = y - velocities[0].dy * since;
  return {
    box: { left: box.left + across, right: box.right + across, top: box.top + down, bottom: box.bottom + down },
    velocities,
  };
}

/**
 * The last generation at which a ship might be in reach of another object, if all ran on alone. They have been
 * seen out of each other's reach for `window` generations, which settles it for those that keep in step.
 */
export function lastContactAmong(objects: readonly Placed[], window: number): number {
  const tracks = objects.map(trackOfPlaced);
  let last = -Infinity;
  objects.forEach(({ cluster: { object: ship } }, index) => {
    if (!isMoving(ship)) return;
    for (let at = 0; at < objects.length; at++) {
      const other = objects[at].cluster.object;
      if (sameVelocity(ship, other) && lcm(ship.phases.length, other.phases.length) <= window) continue;
      if (at !== index) last = Math.max(last, lastContactWith(tracks[index], tracks[at].box, tracks[at].velocities[0]));
    }
  });
  return last;
}

/**
 * The last generation at which a track is in reach of a box that has this velocity; -Infinity if it never is. It is
 * `lastContact` for single objects, and far quicker, since it is asked hundreds of times for each soup.
 */
export function lastContactWith({ box, velocities }: Track, other: Extent, velocity: Shift): number {
  const dx = velocities[0].dx - velocity.dx;
  const dy = velocities[0].dy - velocity.dy;
  const left = other.left - ROOM - box.right;
  const right = other.right + ROOM - box.left;
  const top = other.top - ROOM - box.bottom;
  const bottom = other.bottom + ROOM - box.top;
  const first = Math.max(-leavingTime(left, right, -dx), -leavingTime(top, bottom, -dy));
  const last = Math.min(leavingTime(left, right, dx), leavingTime(top, bottom, dy));
  return first <= last ? last : -Infinity;
}

/** When a point that is at 0 at time 0 is last between `low` and `high`. */
function leavingTime(low: number, high: number, speed: number): number {
  if (speed === 0) return low <= 0 && high >= 0 ? Infinity : -Infinity;
  return (speed > 0 ? high : low) / speed;
}

// The periodic objects that soups leave.
import { type PeriodicObject, sameVelocity, shapeAt } from "../../analysis/objects/periodic-object.js";
import { inReadingOrder, isMoving, type Shape, shiftBetween, shifted } from "../../analysis/objects/shape.js";
import { lastContact, type Track, trackOf } from "../../analysis/proofs/contact.js";
import { lcm } from "../../base/arithmetic.js";
import type { Kernel } from "../../engine/compile/kernels.js";
import { modulo, PLANE } from "../../pattern/grid.js";
import { MIDDLE, RADIUS, SoupPlane } from "./plane/plane.js";

/** Cells further apart than this share no neighbour, so neither affects what the other does next. */
export const REACH = 2;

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

/** Runs shapes alone, on a plane of its own. */
export class ClusterProver {
  private readonly plane: SoupPlane;

  constructor(kernel: Kernel) {
    this.plane = new SoupPlane(kernel);
  }

  /** The cluster that starts as this shape, which lies near (0, 0), if it repeats within `longestPeriod`. */
  prove(shape: Shape, longestPeriod: number): Cluster | undefined {
    const { plane } = this;
    const phases = [[...shape].sort(inReadingOrder) as Shape];
    const farthest = shape.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
    if (farthest + longestPeriod > RADIUS) return undefined;
    plane.clear();
    plane.paint(shifted(shape, MIDDLE.x, MIDDLE.y));
    while (phases.length <= longestPeriod) {
      plane.stepTowards(phases.length);
      const phase = shifted(plane.cells().sort(inReadingOrder), -MIDDLE.x, -MIDDLE.y);
      const shift = shiftBetween(phases[0], phase);
      if (shift) {
        const object = { since: 0, phases, ...shift };
        return { object, track: trackOf(object, PLANE) };
      }
      phases.push(phase);
    }
    return undefined;
  }
}

export function shapeOfPlaced({ cluster, x, y, since }: Placed, generation: number): Shape {
  return shifted(shapeAt(cluster.object, generation - since), x, y);
}

export function populationOfPlaced({ cluster, since }: Placed, generation: number): number {
  const { phases } = cluster.object;
  return phases[modulo(generation - since, phases.length)].length;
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
  objects.forEach(({ cluster: { object } }, ship) => {
    if (!isMoving(object)) return;
    objects.forEach(({ cluster: { object: other } }, index) => {
      const keepsInStep = sameVelocity(object, other) && lcm(object.phases.length, other.phases.length) <= window;
      if (index !== ship && !keepsInStep) last = Math.max(last, lastContact(tracks[ship], tracks[index], REACH));
    });
  });
  return last;
}

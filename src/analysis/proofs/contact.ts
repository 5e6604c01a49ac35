// Boxes in steady motion, and when they are last near each other.
import type { Grid } from "../../pattern/grid.js";
import type { PeriodicObject } from "../objects/periodic-object.js";
import { type Extent, extentOf, type Shift } from "../objects/shape.js";
import { unboundedPartOf } from "../objects/topology.js";

/**
 * A box at time 0, and how far it goes in a unit of time. With two velocities it stands for a stream: at a later
 * time it covers all the way between where each of them has taken the box.
 */
export interface Track {
  readonly box: Extent;
  readonly velocities: readonly Shift[];
}

/** A track that always holds an object. Time is in generations, from the object's `since`. */
export function trackOf({ phases, dx, dy }: PeriodicObject, grid: Grid): Track {
  const velocity = unboundedPartOf(grid, { dx: dx / phases.length, dy: dy / phases.length });
  const boxes = phases.map((phase, step) => {
    const { left, right, top, bottom } = extentOf(phase);
    const [x, y] = [velocity.dx * step, velocity.dy * step];
    return { left: left - x, right: right - x, top: top - y, bottom: bottom - y };
  });
  return { box: unboundedPartOfBox(grid, boxAround(boxes)), velocities: [velocity] };
}

/** Along a finite axis things can come round again, so there every box is taken to be in the same place. */
export function unboundedPartOfBox({ width, height }: Grid, box: Extent): Extent {
  const across = width === Infinity ? box : { ...box, left: 0, right: 0 };
  return height === Infinity ? across : { ...across, top: 0, bottom: 0 };
}

function boxAround(boxes: readonly Extent[]): Extent {
  let { left, right, top, bottom } = boxes[0];
  for (const box of boxes) {
    left = Math.min(left, box.left);
    right = Math.max(right, box.right);
    top = Math.min(top, box.top);
    bottom = Math.max(bottom, box.bottom);
  }
  return { left, right, top, bottom };
}

/** Distances between cells are whole, so this much to spare costs nothing and covers any rounding. */
const SPARE = 0.5;

/**
 * The last time at which two tracks are within `reach` cells; -Infinity if they never are. It may be in the past.
 * They are in contact unless a line parts them, and only lines along an axis or along a stream need be tried.
 */
export function lastContact(a: Track, b: Track, reach: number): number {
  let first = -Infinity;
  let last = Infinity;
  /** Narrows the times to those at which `a` is not wholly beyond `b` in the direction (x, y). */
  const exclude = (x: number, y: number) => {
    const nearestOfA = x * (x > 0 ? a.box.left : a.box.right) + y * (y > 0 ? a.box.top : a.box.bottom);
    const furthestOfB = x * (x > 0 ? b.box.right : b.box.left) + y * (y > 0 ? b.box.bottom : b.box.top);
    const overlap = furthestOfB - nearestOfA + (reach + SPARE) * (Math.abs(x) + Math.abs(y));
    const parting = leastSpeed(a, x, y) + leastSpeed(b, -x, -y);
    if (parting > 0) last = Math.min(last, overlap / parting);
    else if (parting < 0) first = Math.max(first, overlap / parting);
    else if (overlap < 0) last = -Infinity;
  };
  const excludeBothWays = (x: number, y: number) => {
    exclude(x, y);
    exclude(-x, -y);
  };
  excludeBothWays(1, 0);
  excludeBothWays(0, 1);
  for (const { velocities } of [a, b]) {
    if (velocities.length > 1)
      excludeBothWays(velocities[0].dy - velocities[1].dy, velocities[1].dx - velocities[0].dx);
  }
  return first <= last ? last : -Infinity;
}

function leastSpeed({ velocities }: Track, x: number, y: number): number {
  let least = Infinity;
  for (const { dx, dy } of velocities) least = Math.min(least, x * dx + y * dy);
  return least;
}

/** Boxes as a tree of halves, which is only built as far down as it is needed. */
export class BoxTree {
  readonly box: Extent;
  private knownHalves?: BoxTree[];

  constructor(private readonly boxes: readonly Extent[]) {
    this.box = boxAround(boxes);
  }

  /** The length of its longer side, or -1 if it is a single box and cannot be halved. */
  get size(): number {
    return this.boxes.length > 1 ? Math.max(this.box.right - this.box.left, this.box.bottom - this.box.top) : -1;
  }

  get halves(): BoxTree[] {
    if (this.knownHalves) return this.knownHalves;
    const side = this.size === this.box.right - this.box.left ? "left" : "top";
    const sorted = this.boxes.toSorted((a, b) => a[side] - b[side]);
    const middle = sorted.length >> 1;
    this.knownHalves = [new BoxTree(sorted.slice(0, middle)), new BoxTree(sorted.slice(middle))];
    return this.knownHalves;
  }
}

/** Many tracks with the same velocities. */
export interface TrackGroup {
  readonly boxes: BoxTree;
  readonly velocities: readonly Shift[];
}

/** The last contact between any track of one group and any of another, or `atLeast` if that is later. */
export function lastContactOfGroups(a: TrackGroup, b: TrackGroup, reach: number, atLeast: number): number {
  const pairOf = (ofA: BoxTree, ofB: BoxTree) => {
    const contact = lastContact(
      { box: ofA.box, velocities: a.velocities },
      { box: ofB.box, velocities: b.velocities },
      reach,
    );
    return { ofA, ofB, contact };
  };
  let last = atLeast;
  // The boxes around two trees part no sooner than anything in them, so most pairs are never opened.
  const pending = [pairOf(a.boxes, b.boxes)];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const { ofA, ofB, contact } = pair;
    if (contact <= last) continue;
    if (ofA.size < 0 && ofB.size < 0) {
      last = contact;
    } else {
      const [one, other] =
        ofA.size > ofB.size ? ofA.halves.map((half) => pairOf(half, ofB)) : ofB.halves.map((half) => pairOf(ofA, half));
      pending.push(...(one.contact < other.contact ? [one, other] : [other, one]));
    }
  }
  return last;
}

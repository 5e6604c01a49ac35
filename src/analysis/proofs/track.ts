import type { Grid } from "../../pattern/grid.js";
import type { PeriodicObject } from "../objects/periodic-object.js";
import { extentOf } from "../objects/shape.js";

/** An interval of one axis in steady motion: at time t it covers from `low + speed * t` to `high + speed * t`. */
interface Slide {
  readonly low: number;
  readonly high: number;
  readonly speed: number;
}

/** A moving box that always holds an object. Time is counted from the object's `since`. */
export interface Track {
  readonly x: Slide;
  readonly y: Slide;
}

/** Along a finite axis things can come round again, so there every track is taken to be in the same place. */
const EVERYWHERE: Slide = { low: 0, high: 0, speed: 0 };

export function trackOf({ phases, dx, dy }: PeriodicObject, grid: Grid): Track {
  const extents = phases.map(extentOf);
  const slide = (distance: number, from: "left" | "top", to: "right" | "bottom"): Slide => {
    const speed = distance / phases.length;
    const low = extents.reduce((least, extent, step) => Math.min(least, extent[from] - speed * step), Infinity);
    const high = extents.reduce((most, extent, step) => Math.max(most, extent[to] - speed * step), -Infinity);
    return { low, high, speed };
  };
  return {
    x: grid.width === Infinity ? slide(dx, "left", "right") : EVERYWHERE,
    y: grid.height === Infinity ? slide(dy, "top", "bottom") : EVERYWHERE,
  };
}

/** The same box, stopped. */
export function halted({ x, y }: Track): Track {
  return { x: { ...x, speed: 0 }, y: { ...y, speed: 0 } };
}

/** Distances between cells are whole, so this much to spare costs nothing and covers any rounding. */
const SPARE = 0.5;

/** The last time, past or future, at which two tracks are within `reach` cells; -Infinity if they never are. */
export function lastContact(a: Track, b: Track, reach: number): number {
  const gap = reach + SPARE;
  const from = Math.max(-leaves(a.x, b.x, gap, -1), -leaves(a.y, b.y, gap, -1));
  const to = Math.min(leaves(a.x, b.x, gap, 1), leaves(a.y, b.y, gap, 1));
  return from <= to ? to : -Infinity;
}

/** When two slides last lie within `gap` of each other, with time running forwards (1) or backwards (-1). */
function leaves(a: Slide, b: Slide, gap: number, direction: 1 | -1): number {
  const speed = (a.speed - b.speed) * direction;
  const [least, most] = [b.low - a.high - gap, b.high - a.low + gap];
  if (speed !== 0) return (speed > 0 ? most : least) / speed;
  return least <= 0 && most >= 0 ? Infinity : -Infinity;
}

/**
 * A time after which neither of two moving tracks is within `reach` cells of anywhere that the other goes
 * from time 0 on; Infinity if they share a lane.
 */
export function pathsPart(a: Track, b: Track, reach: number): number {
  const [speedA, speedB] = [a, b].map(({ x, y }) => Math.hypot(x.speed, y.speed));
  /** How far `a` must go along an axis, relative to `b`, to be clear of it. */
  const clearance = (x: number, y: number) => {
    const along = (weight: number, from: Slide, to: Slide) =>
      Math.abs(weight) * (reach + SPARE) + weight * (weight > 0 ? to.high - from.low : to.low - from.high);
    return along(x, a.x, b.x) + along(y, a.y, b.y);
  };
  // Along the difference of their headings, `a` only ever advances and `b` only ever retreats.
  const x = a.x.speed / speedA - b.x.speed / speedB;
  const y = a.y.speed / speedA - b.y.speed / speedB;
  const parting = Math.min(x * a.x.speed + y * a.y.speed, -(x * b.x.speed + y * b.y.speed));
  if (parting > 1e-9) return clearance(x, y) / parting;
  const areLanesApart = clearance(-a.y.speed, a.x.speed) < 0 || clearance(a.y.speed, -a.x.speed) < 0;
  return areLanesApart ? -Infinity : Infinity;
}

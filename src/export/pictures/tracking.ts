// How an animation's view moves with its pattern.
import { maxOf, minOf } from "../../base/arithmetic.js";
import { type Box, isEmpty } from "../../cells/box.js";

/** Gives how far the view has moved at each frame. It must be shown the frames in order, from the first. */
export type Tracker = (age: bigint, bounds: Box) => [dx: bigint, dy: bigint];

/** A displacement in each period. */
export interface Velocity {
  readonly dx: bigint;
  readonly dy: bigint;
  readonly period: bigint;
}

/** A spaceship's bounds wobble as it goes through its phases. The view lets their middle stray this far. */
const SLACK = 1n;

export function atVelocity({ dx, dy, period }: Velocity): Tracker {
  return (age) => [(dx * age) / period, (dy * age) / period];
}

export function keepingTheMiddle(): Tracker {
  let first: bigint[] | undefined;
  let middle: bigint[] | undefined;
  return (_, bounds) => {
    if (!isEmpty(bounds)) {
      const now = [bounds.x + bounds.width / 2n, bounds.y + bounds.height / 2n];
      middle = now.map((place, axis) => minOf(maxOf(middle?.[axis] ?? place, place - SLACK), place + SLACK));
      first ??= middle;
    }
    return middle && first ? [middle[0] - first[0], middle[1] - first[1]] : [0n, 0n];
  };
}

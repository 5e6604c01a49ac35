// The claim that is made of a pattern that grows steadily: a gun, a rake, a puffer, or several of them.
//
// Look at the pattern once in a step of `period` generations, which is a multiple of every period in it. Then all
// that is periodic, a gun's mechanism or a stray glider alike, is a body: cells that shift by the same velocity in
// every step. The rest is streams. A stream runs between two ends that move apart, such as a gun and its first
// glider, and gains one copy of its batch of cells in every step.
import type { ListedCell, Shape, Shift } from "../objects/shape.js";

export interface Body {
  /** In cells for each step. */
  readonly velocity: Shift;
  /** At step 0. */
  readonly cells: Shape;
}

export interface Stream {
  /** The velocities of its ends, in no particular order. */
  readonly ends: readonly [Shift, Shift];
  /** All of the stream at step 1. At step k it has k copies, each moved k - 1 times by one velocity or the other. */
  readonly batch: Shape;
}

export interface GrowthModel {
  /** The age at step 0. */
  readonly age: number;
  readonly period: number;
  readonly bodies: readonly Body[];
  readonly streams: readonly Stream[];
}

/** How many cells the model has at a step. */
export function cellCountAt({ bodies, streams }: GrowthModel, step: number): number {
  const inBodies = bodies.reduce((sum, { cells }) => sum + cells.length, 0);
  return streams.reduce((sum, { batch }) => sum + step * batch.length, inBodies);
}

/** The cells that the model has at a step. */
export function predict({ bodies, streams }: GrowthModel, step: number): Shape {
  const predicted: ListedCell[] = [];
  const add = (shape: Shape, dx: number, dy: number) => {
    for (const { x, y, state } of shape) predicted.push({ x: x + dx, y: y + dy, state });
  };
  for (const { velocity, cells } of bodies) add(cells, step * velocity.dx, step * velocity.dy);
  for (const { ends, batch } of streams) {
    const [a, b] = ends;
    for (let byA = 0, byB = step - 1; byB >= 0; byA++, byB--)
      add(batch, byA * a.dx + byB * b.dx, byA * a.dy + byB * b.dy);
  }
  return predicted;
}

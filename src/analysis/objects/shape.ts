// Cells as a plain list, for the geometry that proofs need. Patterns are listed only at the few generations
// that a proof examines.
import type { Offset } from "../../base/orientation.js";
import type { Cells } from "../../cells/cells.js";
import { MAX_REACH, TileBuilder } from "../../cells/tiles/builder.js";
import { tileOf } from "../../cells/tiles/tile-cells.js";

export interface Place {
  readonly x: number;
  readonly y: number;
}

export interface ListedCell extends Place {
  readonly state: number;
}

export type Shape = readonly ListedCell[];

export type Shift = Offset;

/** The outermost columns and rows, all inclusive. */
export interface Extent {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const IN_PLACE: Shift = { dx: 0, dy: 0 };

/** Listing this many takes a few hundred megabytes. It is the ash of a soup of over 10,000 cells a side. */
const MAX_LISTED_CELLS = 2 ** 22;

export function isListable({ population, bounds }: Cells): boolean {
  return population <= MAX_LISTED_CELLS && bounds.width <= MAX_REACH && bounds.height <= MAX_REACH;
}

/** The cells in reading order. */
export function shapeOf(cells: Cells): Shape {
  const { bounds } = cells;
  const [left, top] = [Number(bounds.x), Number(bounds.y)];
  const shape: ListedCell[] = [];
  for (const { y, runs } of cells.rows(bounds)) {
    for (let run = 0; run < runs.length; run += 3) {
      const [first, length, state] = [left + runs[run], runs[run + 1], runs[run + 2]];
      for (let x = first; x < first + length; x++) shape.push({ x, y: top + y, state });
    }
  }
  return shape;
}

export function cellsOf(shape: Shape): Cells {
  const builder = new TileBuilder();
  for (const { x, y, state } of shape) builder.fill(x, y, 1, state);
  return builder.build();
}

/** Whether the cells are exactly those of the shape, in any order, with none given twice. */
export function isMadeOf(cells: Cells, shape: Shape): boolean {
  if (cells.population !== BigInt(shape.length)) return false;
  const stateAt = readerOf(cells);
  return shape.every(({ x, y, state }) => stateAt(x, y) === state) && cellsOf(shape).population === cells.population;
}

export type StateReader = (x: number, y: number) => number;

/** Looks up many cells quickly, the more so when each is near the last. */
export function readerOf(cells: Cells): StateReader {
  const { store, originX, originY } = cells.toTiles();
  const { offsets, bitPlanes } = store;
  const [left, top] = [Number(originX), Number(originY)];
  let [column, row, offset]: [number, number, number | undefined] = [0, 0, offsets.get(0, 0)];
  return (x, y) => {
    const across = x - left;
    const down = y - top;
    if (tileOf(across) !== column || tileOf(down) !== row) {
      column = tileOf(across);
      row = tileOf(down);
      offset = offsets.get(column, row);
    }
    if (offset === undefined) return 0;
    let state = 0;
    for (let bit = 0; bit < bitPlanes.length; bit++) {
      state |= ((bitPlanes[bit][offset + (down & 31)] >>> (across & 31)) & 1) << bit;
    }
    return state;
  };
}

export function isMoving({ dx, dy }: Shift): boolean {
  return dx !== 0 || dy !== 0;
}

export function sameShift(a: Shift, b: Shift): boolean {
  return a.dx === b.dx && a.dy === b.dy;
}

export function minus(a: Shift, b: Shift): Shift {
  return { dx: a.dx - b.dx, dy: a.dy - b.dy };
}

export function dot(a: Shift, b: Shift): number {
  return a.dx * b.dx + a.dy * b.dy;
}

export function shifted(shape: Shape, dx: number, dy: number): Shape {
  return dx === 0 && dy === 0 ? shape : shape.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
}

export function inReadingOrder(a: Place, b: Place): number {
  return a.y - b.y || a.x - b.x;
}

/** The shift that turns one shape into another, if any does. Both are in reading order. */
export function shiftBetween(from: Shape, to: Shape): Shift | undefined {
  if (from.length !== to.length || from.length === 0) return undefined;
  const dx = to[0].x - from[0].x;
  const dy = to[0].y - from[0].y;
  const matches = from.every(
    ({ x, y, state }, at) => to[at].x === x + dx && to[at].y === y + dy && to[at].state === state,
  );
  return matches ? { dx, dy } : undefined;
}

/** Text that is equal for equal shapes, as seen from (left, top). */
export function keyOf(shapes: readonly Shape[], left: number, top: number): string {
  const numbers = [];
  for (const shape of shapes) {
    numbers.push(shape.length);
    for (const { x, y, state } of shape) numbers.push(x - left, y - top, state);
  }
  return numbers.join();
}

export function extentOf(shape: Shape): Extent {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { x, y } of shape) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, right, top, bottom };
}

/** The cells of `shape` that `other` lacks, or has in another state. */
export function without(shape: Shape, other: Shape): Shape {
  const stateAt = readerOf(cellsOf(other));
  return shape.filter(({ x, y, state }) => stateAt(x, y) !== state);
}

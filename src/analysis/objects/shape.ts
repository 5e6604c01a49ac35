// Cells as a plain list, for the geometry that proofs need. Only patterns of up to MAX_LISTED_CELLS cells are
// ever listed, and only at the few generations that a proof looks at.
import { type Cells, eachCell } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TileMap } from "../../cells/tiles/tile-map.js";

export interface ListedCell {
  readonly x: number;
  readonly y: number;
  readonly state: number;
}

export type Shape = readonly ListedCell[];

export interface Shift {
  readonly dx: number;
  readonly dy: number;
}

/** The outermost columns and rows, all inclusive. */
export interface Extent {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const IN_PLACE: Shift = { dx: 0, dy: 0 };

const MAX_LISTED_CELLS = 2 ** 18;
const MAX_SIDE = 2 ** 30;

export function isListable({ population, bounds }: Cells): boolean {
  return population <= MAX_LISTED_CELLS && bounds.width <= MAX_SIDE && bounds.height <= MAX_SIDE;
}

/** The cells in reading order. */
export function shapeOf(cells: Cells): Shape {
  const { bounds } = cells;
  const [left, top] = [Number(bounds.x), Number(bounds.y)];
  return Array.from(eachCell(cells), ([x, y, state]) => ({ x: left + x, y: top + y, state }));
}

export function cellsOf(shape: Shape): Cells {
  const builder = new TileBuilder();
  for (const { x, y, state } of shape) builder.fill(x, y, 1, state);
  return builder.build();
}

/** Whether the cells are exactly these cells, in any order, with no cell given twice. */
export function isMadeOf(cells: Cells, shape: Shape): boolean {
  return cells.population === BigInt(shape.length) && sameCells(cells, cellsOf(shape));
}

export function isMoving({ dx, dy }: Shift): boolean {
  return dx !== 0 || dy !== 0;
}

export function shifted(shape: Shape, dx: number, dy: number): Shape {
  return dx === 0 && dy === 0 ? shape : shape.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
}

export function inReadingOrder(a: ListedCell, b: ListedCell): number {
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

/** The shape's states, to look up by place. */
export function statesOf(shape: Shape): TileMap {
  const states = new TileMap();
  for (const { x, y, state } of shape) states.set(x, y, state);
  return states;
}

/** The cells of `shape` that `other` lacks, or has in another state. */
export function without(shape: Shape, other: Shape): Shape {
  const states = statesOf(other);
  return shape.filter(({ x, y, state }) => states.get(x, y) !== state);
}

// A grid whose edges join behaves as a plane tiled with copies of it: shifted, flipped or turned as the
// joins say. On that plane, the cover, an object that lies across a seam is in one piece.
import type { Cells } from "../../cells/cells.js";
import { type Grid, modulo } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Rule } from "../../rules/rule.js";
import { type Place, readerOf, type Shape, type Shift, type StateReader } from "./shape.js";

/** Gives the cell of the grid that a place on the cover is a copy of. */
export type Fold = (x: number, y: number) => [x: number, y: number];

export function isTwisted({ edge }: Grid): boolean {
  return edge === "klein" || edge === "cross" || edge === "sphere";
}

export function isJoined(grid: Grid): boolean {
  return grid.edge === "wrap" || isTwisted(grid);
}

/** Under a triangular rule, an odd shift would turn each triangle upside down. */
export function ruleAllowsShift({ isCheckered }: Rule, { dx, dy }: Shift): boolean {
  return !isCheckered || (dx + dy) % 2 === 0;
}

/** Whether a pattern shifted this way is sure to behave as it did before. */
export function allowsShift({ rule, grid }: Pick<Pattern, "rule" | "grid">, { dx, dy }: Shift): boolean {
  if (!ruleAllowsShift(rule, { dx, dy })) return false;
  return grid.edge === "wrap" || ((dx === 0 || grid.width === Infinity) && (dy === 0 || grid.height === Infinity));
}

/** A grid's top-left cell, from which a triangular rule counts odd and even. Along an infinite axis it is 0. */
export function cornerOf({ width, height }: Grid): Place {
  return { x: firstOf(width), y: firstOf(height) };
}

/** Whether a place is on the grid, were that wider by a margin all round. The margin may be negative. */
export function isOnGrid({ width, height }: Grid, x: number, y: number, margin = 0): boolean {
  const isWithin = (at: number, side: number) =>
    side === Infinity || (at >= firstOf(side) - margin && at < firstOf(side) + side + margin);
  return isWithin(x, width) && isWithin(y, height);
}

export function foldOf(grid: Grid): Fold {
  if (!isJoined(grid)) return (x, y) => [x, y];
  const { x: left, y: top } = cornerOf(grid);
  return (x, y) => {
    const [column, row] = foldFromCorner(grid, x - left, y - top);
    return [wrapped(column, grid.width) + left, wrapped(row, grid.height) + top];
  };
}

export function folded(shape: Shape, grid: Grid): Shape {
  if (!isJoined(grid)) return shape;
  const fold = foldOf(grid);
  return shape.map((cell) => {
    const [x, y] = fold(cell.x, cell.y);
    return { x, y, state: cell.state };
  });
}

/** Reads the cells of a grid from anywhere on its cover. */
export function coverReaderOf(cells: Cells, grid: Grid): StateReader {
  const stateAt = readerOf(cells);
  if (!isJoined(grid)) return stateAt;
  const fold = foldOf(grid);
  return (x, y) => (isOnGrid(grid, x, y) ? stateAt(x, y) : stateAt(...fold(x, y)));
}

/** A shift without its part along a finite axis, which never takes anything further away. */
export function unboundedPartOf({ width, height }: Grid, { dx, dy }: Shift): Shift {
  return { dx: width === Infinity ? dx : 0, dy: height === Infinity ? dy : 0 };
}

/** Undoes the shifts, flips and turns that lie between a place and the grid, leaving only plain wrapping. */
function foldFromCorner({ edge, width, height, shiftX = 0, shiftY = 0, twist }: Grid, x: number, y: number): number[] {
  const across = width === Infinity ? 0 : Math.floor(x / width);
  const down = height === Infinity ? 0 : Math.floor(y / height);
  if (edge === "wrap") return [x + down * shiftX, y + across * shiftY];
  // A sphere's copies are quarter turns about its top-left corner.
  if (edge === "sphere" && (across + down) & 1) return down & 1 ? [-1 - y, x] : [y, -1 - x];
  return [down & 1 && twist !== "y" ? -1 - shiftX - x : x, across & 1 && twist !== "x" ? -1 - shiftY - y : y];
}

/** Of all the shifts that have the same effect on a torus, the shortest. */
export function shortestShift({ width, height, shiftX = 0, shiftY = 0 }: Grid, { dx, dy }: Shift): Shift {
  const down = laps(dy, height);
  const across = laps(dx + down * shiftX, width);
  return { dx: withoutLaps(dx + down * shiftX, width), dy: withoutLaps(dy + across * shiftY, height) };
}

/** Cuts a torus open where the phases leave the widest gaps, so that nothing lies across a seam if it need not. */
export function cutOpen(phases: readonly Shape[], { width, height, shiftX = 0, shiftY = 0 }: Grid): readonly Shape[] {
  const cut = (shapes: readonly Shape[], axis: "x" | "y", side: number, lap: Shift) => {
    if (side === Infinity) return shapes;
    const first = endOfWidestGap(
      shapes.flatMap((shape) => shape.map((cell) => modulo(cell[axis], side))),
      side,
    );
    return shapes.map((shape) =>
      shape.map((cell) => {
        const turns = Math.floor((cell[axis] - first) / side);
        return { x: cell.x - turns * lap.dx, y: cell.y - turns * lap.dy, state: cell.state };
      }),
    );
  };
  const cutAcross = (shapes: readonly Shape[]) => cut(shapes, "x", width, { dx: width, dy: -shiftY });
  const cutDown = (shapes: readonly Shape[]) => cut(shapes, "y", height, { dx: -shiftX, dy: height });
  // The pair of edges that joins with a shift goes first, since cutting it moves cells along the other axis.
  return shiftY ? cutDown(cutAcross(phases)) : cutAcross(cutDown(phases));
}

function endOfWidestGap(coordinates: readonly number[], side: number): number {
  const used = [...new Set(coordinates)].sort((a, b) => a - b);
  const gapBefore = (at: number) => used[at] - (at === 0 ? used[used.length - 1] - side : used[at - 1]);
  return used[used.reduce((widest, _, at) => (gapBefore(at) > gapBefore(widest) ? at : widest), 0)];
}

const firstOf = (side: number) => (side === Infinity ? 0 : -Math.floor(side / 2));
const wrapped = (value: number, side: number) => (side === Infinity ? value : modulo(value, side));
const laps = (distance: number, side: number) => (side === Infinity ? 0 : Math.ceil(distance / side - 0.5));
const withoutLaps = (distance: number, side: number) =>
  side === Infinity ? distance : distance - laps(distance, side) * side;

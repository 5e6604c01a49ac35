// The cursor: the cell that the keyboard acts on.
import { maxOf, minOf } from "../../base/arithmetic.js";
import { type Box, box, contains } from "../../cells/box.js";
import { gridBox } from "../../pattern/grid.js";
import { areaIn, cellsPerDot, middleOf, type Point, panned, placeOf } from "../../render/board/camera.js";
import { holds } from "../../render/screen.js";
import { layoutOf } from "../layout.js";
import type { Change, Model } from "../model.js";
import { chosenView } from "./viewing.js";

/** The key hints for a stamp or a tool cover about this much of the foot of the board. */
const BANNER_ROWS = 4;

export const cellBox = ({ x, y }: Point): Box => box(x, y, 1, 1);

export function isOnGrid({ document }: Model, area: Box): boolean {
  return contains(gridBox(document.grid, area), area);
}

export function stateAt({ document }: Model, { x, y }: Point): number {
  const dot = new Uint8Array(1);
  document.universe.raster({ x, y, width: 1, height: 1, zoom: 0 }, dot);
  return dot[0];
}

function nearestOnGrid({ document }: Model, cell: Point): Point {
  const { x, y, width, height } = gridBox(document.grid, cellBox(cell));
  return { x: maxOf(x, minOf(cell.x, x + width - 1n)), y: maxOf(y, minOf(cell.y, y + height - 1n)) };
}

/** The cursor, or the middle of the view once the cursor has been left out of sight. */
export function cursorInSight(model: Model): Point {
  const { board } = layoutOf(model);
  const isInSight = holds(board, placeOf(model.camera, model.cursor));
  return nearestOnGrid(model, isInSight ? model.cursor : middleOf(areaIn(model.camera, board)));
}

/**
 * The cursor some steps on, with the view scrolled to keep up. A step is a cell, or a character where that is
 * further; but a stamp or a selection shows finer moves than the cursor does, so for those it is a dot. The pen
 * always goes by cells.
 */
export function steppedCursor(model: Model, across: number, down: number): Change & { cursor: Point } {
  const { camera, stamp, tool } = model;
  const { x, y } = cursorInSight(model);
  const oneStep = panned({ x: 0n, y: 0n, zoom: camera.zoom }, 1, 1);
  const dot = tool?.kind === "pen" ? 1n : cellsPerDot(camera.zoom);
  const [dx, dy] = stamp || tool || model.isAsking ? [dot, dot] : [oneStep.x, oneStep.y];
  const cursor = nearestOnGrid(model, { x: x + dx * BigInt(across), y: y + dy * BigInt(down) });
  const { board } = layoutOf(model);
  const { column, row } = placeOf(camera, cursor);
  const lastRow = board.rows - 1 - (down > 0 && (stamp || tool) ? Math.min(BANNER_ROWS, board.rows >> 1) : 0);
  const scrollX = column < 0 || column >= board.columns ? cursor.x - x : 0n;
  const scrollY = row < 0 || row > lastRow ? cursor.y - y : 0n;
  const isScrolled = scrollX !== 0n || scrollY !== 0n;
  const view = isScrolled && chosenView({ ...camera, x: camera.x + scrollX, y: camera.y + scrollY });
  return { cursor, showsCursor: true, pointer: undefined, ...view };
}

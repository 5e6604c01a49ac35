// The cursor, strokes, stamps and undo.
import { maxOf, minOf } from "../../base/arithmetic.js";
import { type Box, box, contains } from "../../cells/box.js";
import type { Cell } from "../../engine/universe.js";
import { gridBox } from "../../pattern/grid.js";
import { areaIn, EXACT_ZOOM, middleOf, type Point, panned, placeOf } from "../../render/camera.js";
import { holds } from "../../render/screen.js";
import type { Sight } from "../document/world.js";
import { layoutOf } from "../layout.js";
import { centredAt, flipped, imprint, rotated, type Stamp } from "../stamp.js";
import { type Action, type Change, notice, type State } from "../state.js";
import { looking, zoomInToDraw } from "./viewing.js";

const cellBox = ({ x, y }: Point): Box => box(x, y, 1, 1);

function isOnGrid({ grid }: State, area: Box): boolean {
  return contains(gridBox(grid, area), area);
}

function nearestIn(area: Box, { x, y }: Point): Point {
  return {
    x: maxOf(area.x, minOf(x, area.x + area.width - 1n)),
    y: maxOf(area.y, minOf(y, area.y + area.height - 1n)),
  };
}

/** Where the keyboard acts: the cursor, or the middle of the view once the cursor has been left out of sight. */
export function cursorInSight(state: State): Point {
  const { board } = layoutOf(state);
  const isInSight = holds(board, placeOf(state.camera, state.cursor));
  const cell = isInSight ? state.cursor : middleOf(areaIn(state.camera, board));
  return nearestIn(gridBox(state.grid, cellBox(cell)), cell);
}

/** By a cell, or by a character where that is further. The view scrolls to keep up. */
export function moveCursor(across: number, down: number): Action {
  return (state) => {
    const { camera } = state;
    const { board } = layoutOf(state);
    const moved = panned({ ...cursorInSight(state), zoom: camera.zoom }, across, down);
    const cursor = nearestIn(gridBox(state.grid, cellBox(moved)), moved);
    if (holds(board, placeOf(camera, cursor))) return { cursor, showsCursor: true };
    return { cursor, showsCursor: true, ...looking(panned(camera, across, down)) };
  };
}

export const toggleAtCursor: Action = (state, sight) => {
  const cursor = cursorInSight(state);
  const isExact = state.camera.zoom >= EXACT_ZOOM;
  const change = isExact
    ? beginStroke(state, sight, cursor)
    : zoomInToDraw(state, placeOf(state.camera, cursor), cursor);
  return { ...change, cursor, showsCursor: true, drag: undefined };
};

/** Toggles a cell, and so chooses the state that the rest of a drag paints. */
export function beginStroke(state: State, { universe }: Sight, cell: Point): Change {
  if (!isOnGrid(state, cellBox(cell))) return notice("That is beyond the edge of the grid.");
  const dot = new Uint8Array(1);
  universe.raster({ x: cell.x, y: cell.y, width: 1, height: 1, zoom: 0 }, dot);
  const painted = dot[0] === state.brush ? 0 : state.brush;
  return {
    drag: { kind: "paint", state: painted, last: cell },
    fit: undefined,
    effects: [{ kind: "paint", cells: [{ ...cell, state: painted }], beginsStroke: true }],
  };
}

export function continueStroke({ drag }: State, cell: Point): Change {
  if (drag?.kind !== "paint") return {};
  const cells = line(drag.last, cell, drag.state);
  if (cells.length === 0) return {};
  return { cursor: cell, drag: { ...drag, last: cell }, effects: [{ kind: "paint", cells, beginsStroke: false }] };
}

/** The cells after `from` on a straight line to `to`, each touching the one before. */
function line(from: Point, to: Point, state: number): Cell[] {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length }, (_, index) => ({
    x: from.x + BigInt(Math.round((dx * (index + 1)) / length)),
    y: from.y + BigInt(Math.round((dy * (index + 1)) / length)),
    state,
  }));
}

export function chooseBrush(brush: number): Action {
  return ({ rule }) => (brush < rule.states.length ? { brush } : notice("This rule has no walls."));
}

export const undo: Action = (_, { timeline }) =>
  timeline.canUndo ? { isPlaying: false, drag: undefined, effects: [{ kind: "undo" }] } : notice("Nothing to undo.");

export const redo: Action = (_, { timeline }) =>
  timeline.canRedo ? { isPlaying: false, drag: undefined, effects: [{ kind: "redo" }] } : notice("Nothing to redo.");

export function takeStamp(state: State, stamp: Stamp): Change {
  return { stamp, cursor: cursorInSight(state), drag: undefined, dialog: undefined };
}

export const rotateStamp: Action = ({ stamp }) => ({ stamp: stamp && rotated(stamp) });
export const flipStamp: Action = ({ stamp }) => ({ stamp: stamp && flipped(stamp) });
export const dropStamp: Action = () => ({ stamp: undefined });

export function placeStamp(state: State, cursor = cursorInSight(state)): Change {
  const { stamp, brush } = state;
  if (!stamp) return {};
  if (!isOnGrid(state, centredAt(stamp, cursor).bounds)) {
    return { cursor, ...notice("Part of the stamp is beyond the edge of the grid. Move it, or press esc.") };
  }
  return {
    cursor,
    stamp: undefined,
    fit: undefined,
    effects: [{ kind: "paint", cells: imprint(stamp, cursor, brush), beginsStroke: true }],
  };
}

// Zooming, panning, fitting and following.
import { type Box, contains, isEmpty } from "../../cells/box.js";
import { type Grid, gridBox, isBounded } from "../../pattern/grid.js";
import {
  areaIn,
  type Camera,
  cellAmid,
  centredOn,
  EXACT_ZOOM,
  fitting,
  HALF_BLOCK_ZOOM,
  MAX_ZOOM,
  MIN_ZOOM,
  middleOf,
  type Point,
  panned,
  pinning,
  placeOf,
} from "../../render/camera.js";
import { holds, type Place, type Size } from "../../render/screen.js";
import { THEME_NAMES } from "../../render/theme.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, notice, type State } from "../state.js";

/** One key press pans by this share of the board. */
const PAN_SHARE = 1 / 8;
/** A longer jump could leave what was clicked on outside the new view. */
const MOST_ZOOM_PER_CLICK = 4;

/** A view that the user chose, which nothing else may then move. */
export function looking(camera: Camera): Change {
  return { camera, isFollowing: false, fit: undefined };
}

/** Shows the live cells as large as they fit, up to `closest`; and the whole grid too, if that costs nothing. */
export function fitted(grid: Grid, bounds: Box, board: Size, closest: number): Camera {
  const onCells = fitting(bounds, board, closest);
  if (!isBounded(grid)) return onCells;
  const onGrid = fitting(gridBox(grid, bounds), board, closest);
  return onGrid.zoom === onCells.zoom ? squared(onGrid, gridBox(grid, bounds), board) : onCells;
}

/** Puts the top of a grid of half blocks between two rows of characters, if the grid then stays in sight. */
function squared(camera: Camera, area: Box, board: Size): Camera {
  if (camera.zoom !== HALF_BLOCK_ZOOM) return camera;
  const shifted = { ...camera, y: camera.y + ((area.y - camera.y) & 1n) };
  return contains(areaIn(shifted, board), area) ? shifted : camera;
}

/** Shows the live cells at a given zoom, with the whole grid if that fits. */
export function centred(grid: Grid, bounds: Box, board: Size, zoom: number): Camera {
  const area = gridBox(grid, bounds);
  const onGrid = centredOn(middleOf(area), board, zoom);
  return contains(areaIn(onGrid, board), area)
    ? squared(onGrid, area, board)
    : centredOn(middleOf(bounds), board, zoom);
}

export const fit: Action = (state, { universe: { bounds } }) => ({
  camera: fitted(state.grid, bounds, layoutOf(state).board, EXACT_ZOOM),
  fit: { bounds, closest: EXACT_ZOOM },
});

export const toggleFollowing: Action = (state, sight) =>
  state.isFollowing ? { isFollowing: false } : { isFollowing: true, ...keepInSight(state, sight) };

/** The view moves only when the pattern leaves it, since a view that moved every frame would hide the motion. */
export const keepInSight: Action = (state, { universe: { bounds } }) => {
  const { board } = layoutOf(state);
  if (isEmpty(bounds) || contains(areaIn(state.camera, board), bounds)) return {};
  return { camera: fitted(state.grid, bounds, board, state.camera.zoom), fit: undefined };
};

export function pan(across: number, down: number): Action {
  return (state) => {
    const { columns, rows } = layoutOf(state).board;
    return looking(panned(state.camera, across * Math.ceil(columns * PAN_SHARE), down * Math.ceil(rows * PAN_SHARE)));
  };
}

export function zoomAt({ camera }: State, place: Place, steps: number, cell: Point = cellAmid(camera, place)): Change {
  const zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, camera.zoom + steps));
  return zoom === camera.zoom ? {} : looking(pinning(cell, place, zoom));
}

/** About the cursor if it is showing, else the middle. */
export function zoom(steps: number): Action {
  return (state) => {
    const { board } = layoutOf(state);
    const place = placeOf(state.camera, state.cursor);
    if (state.showsCursor && holds(board, place)) return zoomAt(state, place, steps, state.cursor);
    const next = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, state.camera.zoom + steps));
    return looking(centredOn(middleOf(areaIn(state.camera, board)), board, next));
  };
}

/** What a click does where a character holds several cells. */
export function zoomInToDraw(state: State, place: Place, cell?: Point): Change {
  const steps = Math.min(EXACT_ZOOM - state.camera.zoom, MOST_ZOOM_PER_CLICK);
  const isExact = state.camera.zoom + steps === EXACT_ZOOM;
  return {
    ...zoomAt(state, place, steps, cell),
    ...(isExact && notice("Zoomed in to draw. f fits the pattern again.")),
  };
}

/** Keeps the middle of the view in the middle when the board changes size. */
function reframe(state: State, change: Pick<State, "size" | "wantsPanel">): Change {
  const { board } = layoutOf(change);
  const middle = middleOf(areaIn(state.camera, layoutOf(state).board));
  const camera = state.fit
    ? fitted(state.grid, state.fit.bounds, board, state.fit.closest)
    : centredOn(middle, board, state.camera.zoom);
  return { ...change, camera, drag: undefined };
}

export function resize(state: State, size: Size): Change {
  return reframe(state, { size, wantsPanel: state.wantsPanel });
}

export const togglePanel: Action = (state) => {
  const { size } = state;
  if (!layoutOf({ size, wantsPanel: true }).panel) return notice("No room for the panel. ? shows the keys.");
  return reframe(state, { size, wantsPanel: !state.wantsPanel });
};

export const nextTheme: Action = ({ theme }) => ({
  theme: THEME_NAMES[(THEME_NAMES.indexOf(theme) + 1) % THEME_NAMES.length],
});

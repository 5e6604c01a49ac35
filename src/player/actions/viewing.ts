// Choosing what is shown: zooming, panning, fitting and following, and the panel, the chart, the theme and the help.
import { type Box, contains, isEmpty } from "../../cells/box.js";
import { THEME_NAMES } from "../../export/options.js";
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
} from "../../render/board/camera.js";
import { holds, type ScreenPlace, type Size } from "../../render/screen.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, type Model, notice, task } from "../model.js";

/** One key press pans by this share of the board. */
const PAN_SHARE = 1 / 8;
/** A longer jump could leave what was clicked on outside the new view. */
const MOST_ZOOM_PER_CLICK = 4;

/** Sets a view that the user chose, and so stops following and fitting. */
export function chosenView(camera: Camera): Change {
  return { camera, following: undefined, fit: undefined };
}

/** Shows the live cells as large as they fit, up to `closest`; and the whole grid too, if it fits at the same zoom. */
export function fitted(grid: Grid, bounds: Box, board: Size, closest: number): Camera {
  const onCells = fitting(bounds, board, closest);
  if (!isBounded(grid)) return onCells;
  const onGrid = fitting(gridBox(grid, bounds), board, closest);
  return onGrid.zoom === onCells.zoom ? alignedToRows(onGrid, gridBox(grid, bounds), board) : onCells;
}

/** In half blocks, shifts the view so that the grid's top edge does not split a character, if all stays in sight. */
function alignedToRows(camera: Camera, area: Box, board: Size): Camera {
  if (camera.zoom !== HALF_BLOCK_ZOOM) return camera;
  const shifted = { ...camera, y: camera.y + ((area.y - camera.y) & 1n) };
  return contains(areaIn(shifted, board), area) ? shifted : camera;
}

/** Shows the live cells at a given zoom, with the whole grid if that fits. */
export function centred(grid: Grid, bounds: Box, board: Size, zoom: number): Camera {
  const area = gridBox(grid, bounds);
  const onGrid = centredOn(middleOf(area), board, zoom);
  return contains(areaIn(onGrid, board), area)
    ? alignedToRows(onGrid, area, board)
    : centredOn(middleOf(bounds), board, zoom);
}

function fitUpTo(closest: number, model: Model): Change {
  const {
    grid,
    universe: { bounds },
  } = model.document;
  return { camera: fitted(grid, bounds, layoutOf(model).board, closest), fit: { bounds, closest } };
}

export const fit: Action = (model) => ({ ...fitUpTo(EXACT_ZOOM, model), following: model.following && "whole" });

/** Fits the pattern without zooming in. */
export const showAll: Action = (model) => fitUpTo(model.camera.zoom, model);

export const toggleFollowing: Action = (model) =>
  model.following ? { following: undefined } : { following: "whole", ...follow({ ...model, following: "whole" }) };

/** The view moves only when the pattern leaves it, since a view that moved every frame would hide the motion. */
export const follow: Action = (model) => {
  const {
    camera,
    following,
    document: { grid, universe },
  } = model;
  if (!following || isEmpty(universe.bounds)) return {};
  const { bounds } = universe;
  const { board } = layoutOf(model);
  const inSight = areaIn(camera, board);
  if (following === "whole") {
    return contains(inSight, bounds) ? {} : { camera: fitted(grid, bounds, board, camera.zoom), fit: undefined };
  }
  const middle = middleOf(bounds);
  const isInSight = contains(inSight, { ...middle, width: 1n, height: 1n });
  return isInSight ? {} : { camera: centredOn(middle, board, camera.zoom), fit: undefined };
};

/** Following goes on after a zoom, and keeps to the new zoom even if the pattern no longer fits. */
function zoomedTo(model: Model, camera: Camera): Change {
  if (!model.following) return chosenView(camera);
  const { board } = layoutOf(model);
  const following =
    fitting(model.document.universe.bounds, board, camera.zoom).zoom === camera.zoom ? "whole" : "middle";
  return { camera, following, fit: undefined, ...follow({ ...model, camera, following }) };
}

export function pan(across: number, down: number): Action {
  return (model) => {
    const { columns, rows } = layoutOf(model).board;
    return chosenView(
      panned(model.camera, across * Math.ceil(columns * PAN_SHARE), down * Math.ceil(rows * PAN_SHARE)),
    );
  };
}

export function zoomAt(
  model: Model,
  place: ScreenPlace,
  steps: number,
  cell: Point = cellAmid(model.camera, place),
): Change {
  const { camera } = model;
  const zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, camera.zoom + steps));
  return zoom === camera.zoom ? {} : zoomedTo(model, pinning(cell, place, zoom));
}

/** About the cursor if it is showing, else the middle. */
export function zoom(steps: number): Action {
  return (model) => {
    const { board } = layoutOf(model);
    const place = placeOf(model.camera, model.cursor);
    if (model.showsCursor && holds(board, place)) return zoomAt(model, place, steps, model.cursor);
    const next = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, model.camera.zoom + steps));
    return zoomedTo(model, centredOn(middleOf(areaIn(model.camera, board)), board, next));
  };
}

/** What a click does where a character holds several cells. */
export function zoomInToDraw(model: Model, place: ScreenPlace, cell?: Point): Change {
  const steps = Math.min(EXACT_ZOOM - model.camera.zoom, MOST_ZOOM_PER_CLICK);
  const isExact = model.camera.zoom + steps === EXACT_ZOOM;
  return {
    ...zoomAt({ ...model, following: undefined }, place, steps, cell),
    ...(isExact && notice("Zoomed in to draw. f fits the pattern again.")),
  };
}

/** Keeps the middle of the view in the middle when the board changes size. */
function reframe(model: Model, change: Pick<Model, "size" | "wantsPanel">): Change {
  const { board } = layoutOf(change);
  const middle = middleOf(areaIn(model.camera, layoutOf(model).board));
  const camera = model.fit
    ? fitted(model.document.grid, model.fit.bounds, board, model.fit.closest)
    : centredOn(middle, board, model.camera.zoom);
  return { ...change, camera, drag: undefined };
}

export function resize(model: Model, size: Size): Change {
  return reframe(model, { size, wantsPanel: model.wantsPanel });
}

export const togglePanel: Action = (model) => {
  const { size } = model;
  if (!layoutOf({ size, wantsPanel: true }).panel) return notice("No room for the panel. ? shows the keys.");
  return reframe(model, { size, wantsPanel: !model.wantsPanel });
};

export const toggleChart: Action = (model) => {
  if (model.drawChart) return { drawChart: undefined };
  return task(async () => {
    const { drawChart } = await import("../../render/chart/terminal.js");
    return () => ({ drawChart, stamp: undefined, tool: undefined, drag: undefined, isAsking: false });
  });
};

/** The chart gives way to anything that is done on the board. */
export function keepBoardInSight(before: Model, { cursor, stamp, tool, isAsking }: Model): Change {
  return cursor !== before.cursor || stamp || tool || isAsking ? { drawChart: undefined } : {};
}

export const nextTheme: Action = ({ theme }) => ({
  theme: THEME_NAMES[(THEME_NAMES.indexOf(theme) + 1) % THEME_NAMES.length],
});

export const openHelp: Action = () => ({ dialog: { kind: "help", scroll: 0 } });

/** This may overshoot: `update` brings it back within the help's length. */
export function scrollHelp(by: number): Action {
  return ({ dialog }) => (dialog?.kind === "help" ? { dialog: { ...dialog, scroll: dialog.scroll + by } } : {});
}

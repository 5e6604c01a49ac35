import { cellAmid, EXACT_ZOOM, panned } from "../../render/camera.js";
import { holds, type Place } from "../../render/screen.js";
import type { Sight } from "../document/world.js";
import { layoutOf } from "../layout.js";
import type { Change, State } from "../state.js";
import type { Mouse } from "../terminal/input.js";
import { beginStroke, continueStroke, placeStamp } from "./drawing.js";
import { looking, zoomAt, zoomInToDraw } from "./viewing.js";

export function useMouse(state: State, sight: Sight, mouse: Mouse): Change {
  if (mouse.action === "release") return { drag: undefined };
  if (mouse.action === "drag") return drag(state, mouse);
  if (!holds(layoutOf(state).board, mouse)) return {};
  switch (mouse.action) {
    case "hover":
      return state.stamp ? { cursor: cellAmid(state.camera, mouse) } : {};
    case "wheel-up":
      return { ...zoomAt(state, mouse, 1), drag: undefined };
    case "wheel-down":
      return { ...zoomAt(state, mouse, -1), drag: undefined };
    case "press":
      if (mouse.button !== "left") return { drag: { kind: "pan", from: mouse, camera: state.camera } };
      return { drag: undefined, notices: [], showsCursor: false, ...click(state, sight, mouse) };
  }
}

function click(state: State, sight: Sight, place: Place): Change {
  const cursor = cellAmid(state.camera, place);
  if (state.camera.zoom < EXACT_ZOOM) return { cursor, ...zoomInToDraw(state, place) };
  return state.stamp ? placeStamp(state, cursor) : { cursor, ...beginStroke(state, sight, cursor) };
}

function drag(state: State, { column, row }: Place): Change {
  const { camera } = state;
  if (state.drag?.kind === "pan") {
    const { from, camera: grabbed } = state.drag;
    return grabbed.zoom === camera.zoom ? looking(panned(grabbed, from.column - column, from.row - row)) : {};
  }
  if (camera.zoom < EXACT_ZOOM) return { drag: undefined };
  // A stroke that runs off the board stops at its edge, and paints nothing out of sight.
  const { columns, rows } = layoutOf(state).board;
  const within = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));
  return continueStroke(state, cellAmid(camera, { column: within(column, columns), row: within(row, rows) }));
}

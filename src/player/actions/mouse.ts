import { contains } from "../../cells/box.js";
import { cellAmid, cellsAt, EXACT_ZOOM, panned } from "../../render/board/camera.js";
import { holds, type ScreenPlace } from "../../render/screen.js";
import { layoutOf } from "../layout.js";
import type { Change, Model } from "../model.js";
import type { Mouse } from "../terminal/input.js";
import { cellBox } from "./cursor.js";
import { beginStroke, paintLine } from "./drawing.js";
import { lift, select, selectBetween } from "./selecting.js";
import { placeStamp } from "./stamping.js";
import { chosenView, zoomAt, zoomInToDraw } from "./viewing.js";

export function useMouse(model: Model, mouse: Mouse): Change {
  if (mouse.action === "release") return { drag: undefined, ...release(model) };
  if (mouse.action === "drag") return drag(model, withinBoard(model, mouse));
  if (model.drawChart || !holds(layoutOf(model).board, mouse)) return {};
  switch (mouse.action) {
    case "hover":
      // No button is down, so a drag is over even if its release was never reported.
      return { pointer: mouse, drag: undefined, ...(model.stamp && { cursor: cellAmid(model.camera, mouse) }) };
    case "wheel-up":
    case "wheel-down":
      return { ...zoomAt(model, mouse, mouse.action === "wheel-up" ? 1 : -1), drag: undefined };
    case "press":
      if (mouse.button !== "left") return { drag: { kind: "pan", from: mouse, camera: model.camera } };
      return {
        pointer: mouse,
        drag: undefined,
        tool: undefined,
        notices: [],
        mistake: undefined,
        showsCursor: false,
        ...press(model, mouse),
      };
  }
}

/** While there is a selection, the left button moves it or makes another, and never draws. */
function press(model: Model, mouse: Mouse): Change {
  const {
    camera,
    stamp,
    tool,
    document: { selection },
  } = model;
  const cursor = cellAmid(camera, mouse);
  if (stamp) return placeStamp(model, cursor);
  if (model.isAsking) return { cursor, showsCursor: true };
  if (selection && !tool && !mouse.hasModifier && contains(selection, cellBox(cursor))) {
    return { cursor, drag: { kind: "move", grip: cursor } };
  }
  if (selection || mouse.hasModifier)
    return { cursor, drag: { kind: "select", from: cellsAt(camera, mouse), hasMoved: false } };
  return { cursor, ...(camera.zoom < EXACT_ZOOM ? zoomInToDraw(model, mouse) : beginStroke(model, cursor)) };
}

/** A drag that runs off the board stops at its edge, and so paints nothing out of sight. Panning goes on. */
function withinBoard(model: Model, place: ScreenPlace): ScreenPlace {
  const { columns, rows } = layoutOf(model).board;
  const within = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));
  return model.drag?.kind === "pan" ? place : { column: within(place.column, columns), row: within(place.row, rows) };
}

function drag(model: Model, pointer: ScreenPlace): Change {
  const {
    camera,
    drag,
    stamp,
    document: { selection },
  } = model;
  const cursor = cellAmid(camera, pointer);
  switch (drag?.kind) {
    case "pan":
      if (drag.camera.zoom !== camera.zoom) return {};
      return chosenView(panned(drag.camera, drag.from.column - pointer.column, drag.from.row - pointer.row));
    case "paint":
      if (camera.zoom < EXACT_ZOOM) return { drag: undefined };
      return { pointer, cursor, drag: { ...drag, last: cursor }, ...paintLine(drag.last, cursor, drag.state) };
    case "select":
      return {
        pointer,
        cursor,
        drag: { ...drag, hasMoved: true },
        ...selectBetween(model, drag.from, cellsAt(camera, pointer)),
      };
    case "move":
      return { ...(!stamp && selection && lift(model, selection, drag.grip)), pointer, cursor };
    default:
      return {};
  }
}

function release(model: Model): Change {
  const { drag } = model;
  if (drag?.kind === "move") return placeStamp(model);
  return drag?.kind === "select" && !drag.hasMoved ? select(undefined) : {};
}

// Strokes of the mouse and the pen, the state that they draw, and undo.
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Cell } from "../../engine/universe.js";
import { cellAmid, EXACT_ZOOM, type Point, placeOf } from "../../render/board/camera.js";
import { type Action, type Change, editing, type Model, NOTHING, notice, task } from "../model.js";
import { cellBox, cursorInSight, isOnGrid, stateAt, steppedCursor } from "./cursor.js";
import { selectBetween } from "./selecting.js";
import { zoomAt, zoomInToDraw } from "./viewing.js";

/** Moves the cursor, and with it a stamp, the pen or the corner of a selection. */
export function moveCursor(across: number, down: number): Action {
  return (model) => {
    const { tool } = model;
    const moved = steppedCursor(model, across, down);
    if (tool?.kind === "select")
      return { ...moved, ...selectBetween(model, cellBox(tool.anchor), cellBox(moved.cursor)) };
    return tool ? { ...moved, ...paintLine(cursorInSight(model), moved.cursor, tool.state) } : moved;
  };
}

/** Acts on the cursor's cell. Where a character holds several cells, it zooms in instead. */
function atCursor(act: (model: Model, cursor: Point) => Change): Action {
  return (model) => {
    const cursor = cursorInSight(model);
    const isExact = model.camera.zoom >= EXACT_ZOOM;
    const change = isExact ? act(model, cursor) : zoomInToDraw(model, placeOf(model.camera, cursor), cursor);
    return { ...change, cursor, showsCursor: true, pointer: undefined, drag: undefined };
  };
}

export const toggleAtCursor = atCursor(beginStroke);

/** Like a drag, the pen draws whatever its first cell became. */
export const lowerPen = atCursor((model, cursor) => ({
  ...beginStroke(model, cursor),
  tool: { kind: "pen", state: toggled(model, cursor) },
  stamp: undefined,
}));

export const putToolAway: Action = () => ({ tool: undefined });

/** Opens the box that says what may become of the cursor's cell. The view zooms in until that cell can be seen. */
export const askAboutCell: Action = (model) => {
  const cursor = model.pointer ? cellAmid(model.camera, model.pointer) : cursorInSight(model);
  const view = zoomAt(model, placeOf(model.camera, cursor), Math.max(0, EXACT_ZOOM - model.camera.zoom), cursor);
  const away = { tool: undefined, stamp: undefined, pointer: undefined };
  return { ...view, ...away, cursor, showsCursor: true, isAsking: true, isPlaying: false };
};

export const stopAsking: Action = () => ({ isAsking: false });

function toggled(model: Model, cell: Point): number {
  return stateAt(model, cell) === model.brush ? 0 : model.brush;
}

/** Toggles a cell, and so chooses the state that the rest of a drag paints. */
export function beginStroke(model: Model, cell: Point): Change {
  if (!isOnGrid(model, cellBox(cell))) return notice("That is beyond the edge of the grid.");
  const state = toggled(model, cell);
  return {
    drag: { kind: "paint", state, last: cell },
    fit: undefined,
    ...editing((document) => document.paint([{ ...cell, state }], true)),
  };
}

/** Goes on with a stroke: paints the cells after `from` on a straight line to `to`, each touching the one before. */
export function paintLine(from: Point, to: Point, state: number): Change {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  const cells = Array.from(
    { length },
    (_, index): Cell => ({
      x: from.x + BigInt(Math.round((dx * (index + 1)) / length)),
      y: from.y + BigInt(Math.round((dy * (index + 1)) / length)),
      state,
    }),
  );
  return length === 0 ? {} : editing((document) => document.paint(cells, false));
}

export function chooseBrush(brush: number): Action {
  return ({ document: { rule }, tool }) => {
    if (brush >= rule.states.length) return notice(`This rule's states end at ${rule.states.length - 1}.`);
    return {
      brush,
      tool: tool?.kind === "pen" ? { ...tool, state: brush } : tool,
      ...notice(`Drawing ${rule.states[brush].name}.`),
    };
  };
}

/** By its name, its number (which completion puts before the name), or a part that only one name has. */
export function chooseBrushNamed(text: string): Action {
  return (model) => {
    const { id, states } = model.document.rule;
    const wanted = text.toLowerCase();
    const where = (test: (name: string, state: number) => boolean) =>
      [...states.keys()].filter((state) => state > 0 && test(states[state].name.toLowerCase(), state));
    const [exact] = where((name, state) => [`${state}`, `${state} ${name}`, name].includes(wanted));
    const found = exact ? [exact] : where((name) => name.includes(wanted));
    if (found.length === 1) return chooseBrush(found[0])(model);
    if (["0", "dead", "empty"].includes(wanted)) {
      throw new LifeError("usage", "to erase, draw over a cell in its own state, or select it and press del");
    }
    throw new LifeError(
      "usage",
      `${id} has ${found.length > 1 ? "several states like" : "no state"} ${quote(text)}; :draw lists them`,
    );
  };
}

function goingThroughVersions(direction: "undo" | "redo"): Action {
  return ({ document: { canUndo, canRedo } }) => {
    if (!(direction === "undo" ? canUndo : canRedo)) return notice(`Nothing to ${direction}.`);
    const change = task((document) => document[direction]().then(() => NOTHING));
    return { isPlaying: false, drag: undefined, tool: undefined, ...change };
  };
}

export const undo = goingThroughVersions("undo");
export const redo = goingThroughVersions("redo");

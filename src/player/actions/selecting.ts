// Making a selection, and what can be done to it. Each change to the cells is one step to undo.

import type { Orientation } from "../../base/orientation.js";
import { type Box, intersection, isEmpty, moveBox, union } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { cleared, cropped } from "../../cells/operations/crop.js";
import { filled } from "../../cells/operations/make.js";
import { writeRle } from "../../formats/rle/writer.js";
import { gridBox, PLANE } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { middleOf, type Point, placeOf } from "../../render/board/camera.js";
import { holds } from "../../render/screen.js";
import { checkFits } from "../document/conversion.js";
import { needsMacrocell } from "../document/files/saver.js";
import { randomSoup } from "../document/files/sources.js";
import { stampOf, turnedInPlace } from "../document/stamp.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, editing, type Model, notice, task } from "../model.js";
import { cellBox, cursorInSight, isOnGrid } from "./cursor.js";
import { turnNotices } from "./stamping.js";

/** In base 64 this is a million bytes. A longer escape sequence would hold up the screen, and terminals drop it. */
const MOST_COPIED_BYTES = 750_000;

export function select(area: Box | undefined): Change {
  return editing((document) => {
    document.selection = area && !isEmpty(area) ? area : undefined;
  });
}

/** The smallest box around two others, as far as it is on the grid. */
export function selectBetween({ document }: Model, first: Box, second: Box): Change {
  const area = union(first, second);
  return select(intersection(area, gridBox(document.grid, area)));
}

export const beginSelecting: Action = (model) => {
  const cursor = cursorInSight(model);
  const tool = { kind: "select", anchor: cursor } as const;
  return { cursor, showsCursor: true, pointer: undefined, stamp: undefined, tool, ...select(cellBox(cursor)) };
};

export const selectAll: Action = ({ document: { universe } }) =>
  isEmpty(universe.bounds)
    ? notice("There are no cells to select.")
    : { tool: undefined, stamp: undefined, ...select(universe.bounds) };

export const deselect: Action = () => ({ tool: undefined, ...select(undefined) });

function onSelection(act: (model: Model, selection: Box) => Change): Action {
  return (model) => (model.document.selection ? { tool: undefined, ...act(model, model.document.selection) } : {});
}

/** The selected cells by themselves, on the plane. */
export function selectedPattern({ document }: Model, selection: Box): Pattern {
  const { rule, generation, cells } = document.present();
  return { rule, grid: PLANE, generation, cells: cropped(cells, selection), comments: [] };
}

/** Empties the selection, and puts other cells on the board. */
function replacing(selection: Box, replacement: Cells, newSelection = selection): Change {
  const change = (cells: Cells) => combined(cleared(cells, selection), replacement, "or");
  return { fit: undefined, ...editing((document) => document.edit(change, newSelection)) };
}

export const clearSelection = onSelection((_, selection) => replacing(selection, filled(selection, 0)));
export const fillSelection = onSelection(({ brush }, selection) => replacing(selection, filled(selection, brush)));

export const fillSelectionWithSoup = onSelection((_, selection) =>
  task(({ rule, settings }) => {
    const soup = randomSoup(selection, rule, settings);
    return () => replacing(selection, soup);
  }),
);

export function turnSelection(orientation: Orientation): Action {
  return onSelection((model, selection) => {
    const { grid, rule } = model.document;
    const { cells, area } = turnedInPlace(selectedPattern(model, selection).cells, selection, orientation);
    checkFits("once turned, the selection", cells.bounds, grid);
    if (!isOnGrid(model, cells.bounds))
      return notice("Turned here, it would cross the edge of the grid. m moves it, and r then turns it.");
    return {
      ...replacing(selection, cells, intersection(area, gridBox(grid, area))),
      notices: turnNotices(rule, orientation),
    };
  });
}

/** The cells as RLE with no position, or undefined if that is too long to send to a terminal. */
function clipboardText(pattern: Pattern): string | undefined {
  const { cells } = pattern;
  if (needsMacrocell(cells)) return undefined;
  let text = "";
  for (const chunk of writeRle({ ...pattern, generation: 0n, cells: cells.moved(-cells.bounds.x, -cells.bounds.y) })) {
    text += Buffer.from(chunk).toString();
    if (text.length > MOST_COPIED_BYTES) return undefined;
  }
  return text.replace(/^#CXRLE.*\n/, "");
}

function copying(isCut: boolean): Action {
  return onSelection((model, selection) => {
    const clipboard = selectedPattern(model, selection);
    if (isEmpty(clipboard.cells.bounds)) return notice("The selection is empty.");
    const text = clipboardText(clipboard);
    const effects = [
      ...(text ? [{ kind: "copy", text } as const] : []),
      ...((isCut && clearSelection(model).effects) || []),
    ];
    const where = text ? ", and sent to the clipboard as text" : ", but too large for the system's clipboard";
    return { clipboard, effects, ...notice(`${isCut ? "Cut" : "Copied"}${where}. P pastes it.`) };
  });
}

export const copySelection = copying(false);
export const cutSelection = copying(true);

/** Makes the selection a stamp, held at one cell. The board keeps the cells until the stamp is placed. */
export function lift(model: Model, selection: Box, grip: Point): Change {
  const { rule, revision, universe } = model.document;
  const stamp = stampOf("the selection", selectedPattern(model, selection), rule, grip);
  const lifted = { frame: moveBox(selection, -grip.x, -grip.y), revision, generation: universe.generation };
  return { stamp: { ...stamp, lifted }, cursor: grip, isPlaying: false, tool: undefined };
}

export const moveSelection = onSelection((model, selection) => {
  const middle = middleOf(selection);
  const isInSight = holds(layoutOf(model).board, placeOf(model.camera, middle));
  return lift(model, selection, isInSight ? middle : cursorInSight(model));
});

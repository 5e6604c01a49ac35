// Taking a stamp, turning it, stepping it to another phase, and placing it.
import type { Orientation } from "../../base/orientation.js";
import { printable } from "../../base/text.js";
import { type Box, intersection, moveBox } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { cleared } from "../../cells/operations/crop.js";
import { gridBox } from "../../pattern/grid.js";
import { areaIn, fitting, type Point } from "../../render/board/camera.js";
import { isSameRule } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { asymmetryNote } from "../../run/changes.js";
import { checkFits } from "../document/conversion.js";
import { loadNamed, loadPasted, PASTED_TEXT } from "../document/files/sources.js";
import {
  frameAt,
  imprint,
  nextPhase,
  previousPhase,
  type Stamp,
  type StampSource,
  stampOf,
  turnedStamp,
} from "../document/stamp.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, editing, type Model, notice, task } from "../model.js";
import { cursorInSight, isOnGrid } from "./cursor.js";
import { switchRule } from "./setting.js";
import { chosenView } from "./viewing.js";

/** The view zooms out if it is too small to show the stamp. */
export function takeStamp(model: Model, stamp: Stamp): Change {
  const cursor = cursorInSight(model);
  const { board } = layoutOf(model);
  const area = moveBox(stamp.cells.bounds, cursor.x, cursor.y);
  const inSight = areaIn(model.camera, board);
  const isTooLarge = area.width > inSight.width || area.height > inSight.height;
  const view = isTooLarge && chosenView(fitting(area, board, model.camera.zoom));
  return { stamp, cursor, drag: undefined, tool: undefined, dialog: undefined, ...view };
}

/** A warning, if the pattern would behave differently under the board's rule than under its own. */
export function ruleMismatch(name: string, own: Rule, board: Rule): string | undefined {
  const isAlike = isSameRule(own, board) || (board.baseRule !== undefined && isSameRule(own, board.baseRule));
  return isAlike ? undefined : `${name} is for the rule ${own.id}, but the board runs ${board.id}.`;
}

/** Takes a pattern as a stamp, asking first which rule to keep if it has another. */
function offer(name: string, pattern: StampSource, notices: readonly string[] = []): Action {
  const take: Action = (model) => ({ ...takeStamp(model, stampOf(name, pattern, model.document.rule)), notices });
  return (model) => {
    const { rule, grid } = model.document;
    const mismatch = ruleMismatch(name, pattern.rule, rule);
    if (!mismatch) return take(model);
    const answers = [
      { key: "k", label: `keep ${rule.id}`, act: take },
      { key: "s", label: `switch the board to ${pattern.rule.id}`, act: switchRule(pattern.rule, grid, take) },
    ];
    return { dialog: { kind: "question", text: mismatch[0].toUpperCase() + mismatch.slice(1), answers } };
  };
}

export function stampText(text: string): Change {
  return task(async ({ rule, settings }) => offer(PASTED_TEXT, await loadPasted(text, rule, settings)));
}

export function stampFile(name: string): Action {
  return () =>
    task(async ({ settings }) => {
      const { pattern, warnings } = await loadNamed(name, settings);
      return offer(`the pattern ${name}`, pattern, warnings.map(printable));
    });
}

export const stampClipboard: Action = (model) =>
  model.clipboard
    ? offer("the copy", model.clipboard)(model)
    : notice("Nothing has been copied. For text from elsewhere, use the terminal's own paste.");

function onStamp(act: (stamp: Stamp, model: Model) => Change): Action {
  return (model) => (model.stamp ? act(model.stamp, model) : {});
}

export function turnNotices(rule: Rule, orientation: Orientation): string[] {
  const note = asymmetryNote(rule, orientation);
  return note ? [`${note}.`] : [];
}

export function turnStamp(orientation: Orientation): Action {
  return onStamp((stamp) => ({
    stamp: turnedStamp(stamp, orientation),
    notices: turnNotices(stamp.rule, orientation),
  }));
}

export const stepStampForward = onStamp((stamp) =>
  task(async ({ universe }) => {
    const stepped = await nextPhase(stamp, universe.generation);
    return () => ({ stamp: stepped });
  }),
);

export const stepStampBack = onStamp((stamp) => ({ stamp: previousPhase(stamp) }));
export const dropStamp: Action = () => ({ stamp: undefined, drag: undefined });

/** The board's cells as they would be with the stamp placed. */
export function withStamp(cells: Cells, { document: { selection }, brush }: Model, stamp: Stamp, cursor: Point): Cells {
  return combined(stamp.lifted && selection ? cleared(cells, selection) : cells, imprint(stamp, cursor, brush), "or");
}

export function stampBounds({ cells }: Stamp, { x, y }: Point): Box {
  return moveBox(cells.bounds, x, y);
}

export function placeStamp(model: Model, cursor = cursorInSight(model)): Change {
  const {
    stamp,
    document: { grid },
  } = model;
  if (!stamp) return {};
  checkFits("the stamp", stamp.cells.bounds, grid);
  if (!isOnGrid(model, stampBounds(stamp, cursor))) {
    return { cursor, ...notice("Part of the stamp is beyond the edge of the grid. Move it, or press esc.") };
  }
  const frame = frameAt(stamp, cursor);
  const selection = frame && intersection(frame, gridBox(grid, frame));
  const change = editing((document) => document.edit((cells) => withStamp(cells, model, stamp, cursor), selection));
  return { cursor, stamp: undefined, fit: undefined, ...change };
}

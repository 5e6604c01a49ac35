// The analyse key. Its report stays up to date with the board, the selection or the stamp until it is closed.
import type { Pattern } from "../../pattern/pattern.js";
import type { Action, Change, Model, Report } from "../model.js";
import { cursorInSight, isOnGrid } from "./cursor.js";
import { selectedPattern } from "./selecting.js";
import { stampBounds, withStamp } from "./stamping.js";

export const analyse: Action = (model) => {
  const { stamp, document } = model;
  const cursor = cursorInSight(model);
  const start = (subject: string, pattern: Pattern): Change => ({
    report: { subject, inputs: inputsOf(model) },
    effects: [{ kind: "analyse", pattern }],
  });
  if (stamp && isOnGrid(model, stampBounds(stamp, cursor))) {
    const board = document.present();
    return start("With the stamp here", { ...board, cells: withStamp(board.cells, model, stamp, cursor) });
  }
  return document.selection && !stamp
    ? start("The selection", selectedPattern(model, document.selection))
    : start("The board", document.present());
};

/** Playing on is left out, since it does not change how the pattern ends. */
function inputsOf(model: Model): unknown[] {
  const { document, stamp, brush } = model;
  const { x, y } = cursorInSight(model);
  return [document, document.revision, document.selection, stamp, ...(stamp ? [x, y, brush] : [])];
}

/** Analyses again if what was analysed has changed, once the change is over. */
export const keepReportCurrent: Action = (model) => {
  const { report, drag, document } = model;
  if (!report || (drag && drag.kind !== "move") || document.playback.rewindingTo !== undefined) return {};
  return inputsOf(model).every((input, index) => input === report.inputs[index]) ? {} : analyse(model);
};

export function updateReport(change: Pick<Report, "progress" | "lines">): Action {
  return ({ report }) => ({ report: report && { ...report, ...change } });
}

export const closeReport: Action = () => ({ report: undefined });

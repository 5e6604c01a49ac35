// The analyse key. Its report stays up to date with the board, the selection or the stamp until it is closed.
import { cleared } from "../../cells/operations/crop.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Findings } from "../document/background-analysis.js";
import type { Action, Change, Model } from "../model.js";
import { cursorInSight, isOnGrid } from "./cursor.js";
import { selectedPattern } from "./selecting.js";
import { stampBounds, withStamp } from "./stamping.js";

export const analyse: Action = (model) => {
  const { stamp, document, report } = model;
  const { selection } = document;
  const start = (subject: string, pattern: Pattern): Change => ({
    report: { subject, inputs: inputsOf(model) },
    effects: [{ kind: "analyse", pattern }],
  });
  if (selection && !stamp) return start("The selection", selectedPattern(model, selection));
  const board = document.present();
  const cursor = cursorInSight(model);
  if (!stamp || !isOnGrid(model, stampBounds(stamp, cursor))) return start("The board", board);

  // The envelope is of the board alone, so moving the stamp does not change it.
  const inputs = inputsOf(model);
  const isSameBoard = inputs.slice(0, BOARD_INPUTS).every((input, index) => input === report?.inputs[index]);
  const envelope = isSameBoard ? report?.envelope : undefined;
  const rest = stamp.lifted && selection ? { ...board, cells: cleared(board.cells, selection) } : board;
  const pattern = { ...board, cells: withStamp(board.cells, model, stamp, cursor) };
  return {
    report: { subject: "With the stamp here", inputs, envelope },
    effects: [{ kind: "analyse", pattern, envelopeOf: envelope ? undefined : rest }],
  };
};

/** How many of the inputs, from the first, are about the board and not the stamp. */
const BOARD_INPUTS = 3;

/** What the verdict depends on. The generation matters only with a stamp, and is ignored during play. */
function inputsOf(model: Model): unknown[] {
  const { document, stamp, brush } = model;
  const { x, y } = cursorInSight(model);
  const generation = model.isPlaying ? undefined : document.universe.generation;
  return [document, document.revision, document.selection, stamp, ...(stamp ? [x, y, brush, generation] : [])];
}

/** Analyses again if what was analysed has changed, once the change is over. */
export const keepReportCurrent: Action = (model) => {
  const { report, drag, document } = model;
  if (!report || (drag && drag.kind !== "move") || document.playback.rewindingTo !== undefined) return {};
  return inputsOf(model).every((input, index) => input === report.inputs[index]) ? {} : analyse(model);
};

export function addToReport(findings: Findings): Action {
  return ({ report }) => ({ report: report && { ...report, ...findings } });
}

export const closeReport: Action = () => ({ report: undefined });

// The whole screen, from the model. Pure.

import { drawBoard, type Scene } from "../../render/board/board.js";
import type { Shades } from "../../render/board/shades.js";
import type { LineChart } from "../../render/chart/chart.js";
import type { Rect } from "../../render/screen.js";
import { isModelRule } from "../../rules/model/model.js";
import { reportedStatesOf } from "../../rules/rule.js";
import { cursorInSight } from "../actions/cursor.js";
import { currentSearch, frameOfMatch } from "../actions/finding.js";
import { inPlayerWords } from "../advice.js";
import type { DocumentView } from "../document/document.js";
import { type Sample, spreadEvenly } from "../document/time/samples.js";
import { activeModes, bindingsIn, type ModeGroup } from "../keys.js";
import { inset, layoutOf, PANEL_COLUMNS } from "../layout.js";
import type { Model } from "../model.js";
import { drawDialog } from "./dialogs/dialogs.js";
import { drawLines, Frame } from "./frame.js";
import { drawInquiry, drawModelFault } from "./inquiry.js";
import { hintRows, paragraph } from "./lines.js";
import { panelLines } from "./panel.js";
import { drawReport } from "./report.js";
import { fitsStatusLine, statusLine } from "./status.js";

/** Their keys are in a box's footer, or in the status line. */
const MODES_SHOWN_ELSEWHERE: readonly ModeGroup[] = ["report", "travel", "asking", "fault"];
const SAMPLES_PER_COLUMN = 4;

export function view(model: Model, cells: Scene["cells"], shades: Shades): Frame {
  const { palette } = shades;
  const { board, panel, status } = layoutOf(model);
  const frame = new Frame(model);
  const { drawChart } = model;
  if (drawChart) {
    frame.fill(board, shades.style(0, 0));
    drawChart(frame, inset(board, 1, 0), chartOf(model.document, board.columns), palette);
  }
  const showsCells = drawChart !== undefined || drawBoard(frame, board, sceneOf(model, cells), shades);

  if (panel) {
    const styles = palette.textOn(palette.theme.panel);
    const inside = inset(panel, panel.columns > PANEL_COLUMNS ? 2 : 1, 0);
    frame.fill(panel, styles.text);
    if (palette.looksSame(palette.theme.panel.background, palette.theme.empty)) {
      for (let row = 0; row < panel.rows; row++) frame.put(panel.column, row, "│", styles.quiet);
    }
    drawLines(frame, inside, panelLines(model, inside, shades), styles);
  }
  if (status) {
    const styles = palette.textOn(palette.theme.status);
    const inside = inset(status, 1, 0);
    frame.fill(status, styles.text);
    const isOutOfView = !showsCells && model.document.universe.population > 0n;
    drawLines(frame, inside, [statusLine(model, inside.columns, isOutOfView)], styles);
  }
  const { rule } = model.document;
  if (model.isAsking && isModelRule(rule)) drawInquiry(frame, model, rule, shades);
  drawBanner(frame, board, model, shades);
  if (model.modelFault) drawModelFault(frame, model, model.modelFault, shades);
  if (model.report) drawReport(frame, model, model.report, shades);
  if (model.dialog) drawDialog(frame, model, model.dialog, shades);
  return frame;
}

/** A line for each state that is counted, or else for the population. */
function chartOf({ rule, playback }: DocumentView, columns: number): LineChart {
  const samples = spreadEvenly(playback.samples, SAMPLES_PER_COLUMN * columns);
  const pointsOf = (countOf: (sample: Sample) => bigint | undefined) =>
    samples.map((sample) => ({ x: Number(sample.generation), y: Number(countOf(sample)) }));
  const reported = reportedStatesOf(rule);
  const states = reported.length > 0 ? reported : [...(samples.at(-1)?.counts.keys() ?? [])];
  const series = states.map((state) => ({
    ...rule.states[state],
    points: pointsOf(({ counts }) => counts.get(state)),
  }));
  const whole = { name: "population", colour: "ink", points: pointsOf(({ population }) => population) } as const;
  return {
    kind: "lines",
    x: { label: "generation" },
    y: { label: "cells" },
    series: series.length > 0 ? series : [whole],
  };
}

function sceneOf(model: Model, cells: Scene["cells"]): Scene {
  const { camera, stamp, document } = model;
  const cursor = cursorInSight(model);
  const search = currentSearch(model);
  return {
    cells,
    camera,
    grid: document.grid,
    selection: document.selection ?? (search && frameOfMatch(search)),
    highlighted: model.report?.envelope,
    hidesSelected: stamp?.lifted !== undefined,
    ghost: stamp?.cells.moved(cursor.x, cursor.y) ?? search?.cells,
    cursor: model.showsCursor && !stamp ? cursor : undefined,
  };
}

/** Notices, and the keys for a stamp, a tool or a selection, lie over the foot of the board. They never take more than half of it. */
function drawBanner(frame: Frame, board: Rect, model: Model, { palette }: Shades): void {
  const { columns } = inset(board, 1, 0);
  const mistake = inPlayerWords(model.mistake ?? "");
  // A mistake that is too long for the status line is shown here instead.
  const texts = [...model.notices.map(inPlayerWords), ...(fitsStatusLine(mistake, model) ? [] : [mistake])];
  const modes = activeModes(model).filter((mode) => !MODES_SHOWN_ELSEWHERE.includes(mode));
  // In a drag, the keys would only cover the cells that it is heading for.
  const keys = model.drag || model.dialog ? [] : hintRows(bindingsIn(modes, model.document.rule), columns);
  if (model.dialog?.kind === "saving") texts.push("Saving…");
  const mostRows = board.rows >> 1;
  const words = texts.flatMap((text) => paragraph(text, columns)).slice(0, Math.max(mostRows - keys.length, 1));
  const lines = [...words, ...keys];
  const rows = Math.min(lines.length, mostRows);
  const rect = { ...board, row: board.rows - rows, rows };
  const styles = palette.textOn(palette.theme.dialog);
  frame.fill(rect, styles.text);
  drawLines(frame, inset(rect, 1, 0), lines, styles);
}

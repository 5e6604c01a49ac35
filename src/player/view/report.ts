// The verdict of the analyse key. It lies over the panel's place, so that the board stays in sight and in use.

import type { Shades } from "../../render/board/shades.js";
import { shorten, spellGrouped } from "../../render/text.js";
import { bindingsIn } from "../keys.js";
import { layoutOf, PANEL_COLUMNS } from "../layout.js";
import type { Model, Report } from "../model.js";
import { drawBox, drawLines, type Frame, insideOf } from "./frame.js";
import { BLANK, hintRow, type Line, paragraph } from "./lines.js";

/** A row of a census is a count, a name and a code, two spaces apart. */
const TABLE_ROW = /^ *\d+ {2}/;
const ENVELOPE_LEGEND = "The shading shows where the cells on the board will go.";

export function drawReport(frame: Frame, model: Model, report: Report, { palette }: Shades): void {
  const { stage, panel } = layoutOf(model);
  const columns = Math.min(panel?.columns ?? PANEL_COLUMNS, stage.columns);
  const room = insideOf({ ...stage, columns });
  const legend = report.envelope ? [BLANK, ...paragraph(ENVELOPE_LEGEND, room.columns, "quiet")] : [];
  const all = [...reportLines(report, room.columns), ...legend];
  const lines: Line[] =
    all.length > room.rows ? [...all.slice(0, room.rows - 1), [["… ? shows the rest", "quiet"]]] : all;
  const rect = { column: stage.columns - columns, row: 0, columns, rows: Math.min(lines.length + 2, stage.rows) };
  const styles = palette.textOn(palette.theme.dialog);
  const footer = model.stamp || model.tool?.kind === "pen" ? [] : bindingsIn(["report"], model.document.rule);
  drawBox(frame, rect, report.subject, hintRow(footer, room.columns), styles);
  drawLines(frame, insideOf(rect), lines, styles);
}

export function reportLines({ lines, progress }: Report, columns: number): Line[] {
  if (!lines) {
    return paragraph(
      progress ? `Analysing… generation ${spellGrouped(progress, columns)}` : "Analysing…",
      columns,
      "quiet",
    );
  }
  return lines.flatMap((text, index) =>
    TABLE_ROW.test(text)
      ? [[[tableRow(text, columns), "text"]]]
      : paragraph(text, columns, index === 0 ? "accent" : "text"),
  );
}

/** Where there is no room for both a name and a code, the name is enough. */
function tableRow(text: string, columns: number): string {
  const [count] = TABLE_ROW.exec(text) ?? [""];
  return text.length <= columns ? text : shorten(count + text.slice(count.length).trim().split(/ {2,}/)[0], columns);
}

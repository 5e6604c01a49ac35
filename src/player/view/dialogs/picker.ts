// The list of bundled patterns, with a picture of the chosen one.

import { PLANE } from "../../../pattern/grid.js";
import { drawBoard } from "../../../render/board/board.js";
import { EXACT_ZOOM, fitting } from "../../../render/board/camera.js";
import type { Shades } from "../../../render/board/shades.js";
import type { TextStyles } from "../../../render/palette.js";
import type { Rect } from "../../../render/screen.js";
import { shorten } from "../../../render/text.js";
import { choose, matching, moveInList } from "../../actions/picking.js";
import type { Model, Picker } from "../../model.js";
import { lineOf } from "../../prompt/line-editing.js";
import { drawLines, type Frame } from "../frame.js";
import { type Line, padded, wrapWithin } from "../lines.js";
import { field } from "./prompt.js";

const LIST_COLUMNS = 24;
const ABOUT_ROWS = 4;

export function drawPicker(
  frame: Frame,
  rect: Rect,
  model: Model,
  picker: Picker,
  styles: TextStyles,
  shades: Shades,
): void {
  const entries = matching(model.library, picker.filter);
  const listRows = Math.max(rect.rows - 1, 0);
  const first = Math.max(0, Math.min(picker.index - (listRows >> 1), entries.length - listRows));
  const width = LIST_COLUMNS - 2;
  const list = entries.slice(first, first + listRows).map(({ name }, index): Line => {
    const distance = first + index - picker.index;
    const text = shorten(`${distance === 0 ? ">" : " "} ${name}`, width).padEnd(width);
    return [distance === 0 ? [text, "chosen", choose] : [text, "text", moveInList(distance)]];
  });
  const none: Line[] = entries.length === 0 ? [[["  nothing matches", "quiet"]]] : [];
  drawLines(frame, rect, [padded(field("Search: ", lineOf(picker.filter), width), width), ...list, ...none], styles);

  const entry = entries.at(picker.index);
  const side = { ...rect, column: rect.column + LIST_COLUMNS, columns: rect.columns - LIST_COLUMNS };
  if (!entry || side.columns < 1 || side.rows <= ABOUT_ROWS) return;
  const picture = { ...side, rows: side.rows - ABOUT_ROWS };
  const heading: Line = [
    [entry.title, "accent"],
    [`  ${entry.kind}`, "quiet"],
  ];
  const about = [
    heading,
    ...wrapWithin(entry.about, side.columns, ABOUT_ROWS - 1).map((text): Line => [[text, "text"]]),
  ];
  drawLines(frame, { ...side, row: side.row + picture.rows, rows: ABOUT_ROWS }, about, styles);
  if (!picker.preview) return;
  const { cells } = picker.preview;
  drawBoard(frame, picture, { cells, grid: PLANE, camera: fitting(cells.bounds, picture, EXACT_ZOOM) }, shades);
}

import { printable } from "../../base/text.js";
import { PLANE } from "../../pattern/grid.js";
import { drawBoard } from "../../render/board.js";
import { EXACT_ZOOM, fitting } from "../../render/camera.js";
import type { TextStyles } from "../../render/palette.js";
import type { Rect, Screen } from "../../render/screen.js";
import type { Shades } from "../../render/shades.js";
import { shorten } from "../../render/text.js";
import { matching } from "../actions/picking.js";
import { bindingsIn } from "../keys.js";
import { centredIn, layoutOf } from "../layout.js";
import type { Dialog, NamePrompt, Picker, Question, State } from "../state.js";
import { drawBox, insideOf } from "./box.js";
import { helpBox } from "./help.js";
import { BLANK, drawLines, hintRow, type Line, padded, paragraph } from "./lines.js";

const QUESTION_COLUMNS = 60;
const PICKER_SIZE = { columns: 96, rows: 30 };
const LIST_COLUMNS = 24;
const ABOUT_ROWS = 4;
/** A box's corners, and the spaces around its footer. */
const FOOTER_MARGIN = 6;

export function drawDialog(screen: Screen, state: State, dialog: Dialog, shades: Shades): void {
  const styles = shades.palette.textOn(shades.palette.theme.dialog);
  const { stage } = layoutOf(state);
  const open = (rect: Rect, title: string): Rect => {
    drawBox(screen, rect, title, hintRow(bindingsIn([dialog.kind], state.rule), rect.columns - FOOTER_MARGIN), styles);
    return insideOf(rect);
  };
  switch (dialog.kind) {
    case "help": {
      const { rect, lines } = helpBox(state);
      drawLines(screen, open(rect, "Keys"), lines.slice(dialog.scroll), styles);
      break;
    }
    case "picker":
      drawPicker(screen, open(centredIn(stage, PICKER_SIZE), "Patterns"), state, dialog, styles, shades);
      break;
    case "question":
    case "name": {
      const { columns } = insideOf(centredIn(stage, { columns: QUESTION_COLUMNS, rows: 0 }));
      const all = dialog.kind === "name" ? nameLines(dialog, columns) : questionLines(dialog, columns);
      const lines = all.length + 2 > stage.rows ? all.filter((line) => line !== BLANK) : all;
      if (lines.length + 2 > stage.rows) {
        screen.fill(stage, styles.text);
        drawLines(screen, stage, crampedLines(dialog, stage), styles);
        break;
      }
      const rect = centredIn(stage, { columns: QUESTION_COLUMNS, rows: lines.length + 2 });
      drawLines(screen, open(rect, dialog.kind === "name" ? "Save as" : "Question"), lines, styles);
      break;
    }
  }
}

/** Where a frame does not fit. A question's answers get their rows before its text does. */
function crampedLines(dialog: Question | NamePrompt, { columns, rows }: Rect): Line[] {
  if (dialog.kind === "name") return nameLines(dialog, columns).filter((line) => line !== BLANK);
  const lines = questionLines(dialog, columns).filter((line) => line !== BLANK);
  const answers = lines.splice(-dialog.answers.length);
  return [...lines.slice(0, Math.max(rows - answers.length, 0)), ...answers];
}

function questionLines({ text, answers }: Question, columns: number): Line[] {
  const choices = answers.map(
    ({ key, label }, index): Line => [
      [`  ${key}  `, "accent"],
      [label, "text"],
      [index === 0 ? " (enter)" : "", "quiet"],
    ],
  );
  return [BLANK, ...paragraph(text, columns), BLANK, ...choices, BLANK];
}

function field(label: string, text: string, columns: number): Line {
  return [
    [label, "quiet"],
    [shorten(text, columns - label.length - 1, "start"), "title"],
    [" ", "chosen"],
  ];
}

function nameLines({ text, problem }: NamePrompt, columns: number): Line[] {
  const advice = "The extension chooses the format. RLE, the default, keeps everything.";
  return [
    BLANK,
    field("File name: ", printable(text), columns),
    BLANK,
    ...(problem ? paragraph(problem, columns, "accent") : paragraph(advice, columns, "quiet")),
    BLANK,
  ];
}

function drawPicker(
  screen: Screen,
  rect: Rect,
  state: State,
  picker: Picker,
  styles: TextStyles,
  shades: Shades,
): void {
  const entries = matching(state.library, picker.filter);
  const listRows = Math.max(rect.rows - 1, 0);
  const first = Math.max(0, Math.min(picker.index - (listRows >> 1), entries.length - listRows));
  const width = LIST_COLUMNS - 2;
  const list = entries.slice(first, first + listRows).map(({ name }, index): Line => {
    const isChosen = first + index === picker.index;
    return [[shorten(`${isChosen ? ">" : " "} ${name}`, width).padEnd(width), isChosen ? "chosen" : "text"]];
  });
  const none: Line[] = entries.length === 0 ? [[["  nothing matches", "quiet"]]] : [];
  drawLines(screen, rect, [padded(field("Search: ", picker.filter, width), width), ...list, ...none], styles);

  const entry = entries.at(picker.index);
  const side = { ...rect, column: rect.column + LIST_COLUMNS, columns: rect.columns - LIST_COLUMNS };
  if (!entry || side.columns < 1 || side.rows <= ABOUT_ROWS) return;
  const frame = { ...side, rows: side.rows - ABOUT_ROWS };
  const about = [[[entry.kind.replaceAll("-", " "), "accent"]] as const, ...paragraph(entry.about, side.columns)];
  drawLines(screen, { ...side, row: side.row + frame.rows, rows: ABOUT_ROWS }, about, styles);
  if (!picker.preview) return;
  const { cells } = picker.preview;
  drawBoard(screen, frame, { cells, grid: PLANE, camera: fitting(cells.bounds, frame, EXACT_ZOOM) }, shades);
}

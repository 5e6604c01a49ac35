import type { Shades } from "../../../render/board/shades.js";
import type { Rect } from "../../../render/screen.js";
import { inPlayerWords } from "../../advice.js";
import { bindingsIn, dialogGroups } from "../../keys.js";
import { centredIn, layoutOf } from "../../layout.js";
import type { Dialog, Model, Prompt, Question } from "../../model.js";
import { drawBox, drawLines, type Frame, insideOf } from "../frame.js";
import { BLANK, hintRow, type Line, paragraph } from "../lines.js";
import { helpBox } from "./help.js";
import { drawPicker } from "./picker.js";
import { completionLines, drawCommandPrompt, field } from "./prompt.js";

const QUESTION_COLUMNS = 60;
const PICKER_SIZE = { columns: 96, rows: 30 };
const FILE_LIST_ROWS = 4;
/** A box's corners, and the spaces around its footer. */
const FOOTER_MARGIN = 6;

export function drawDialog(frame: Frame, model: Model, dialog: Dialog, shades: Shades): void {
  const styles = shades.palette.textOn(shades.palette.theme.dialog);
  const { stage } = layoutOf(model);
  const open = (rect: Rect, title: string): Rect => {
    const footer = hintRow(bindingsIn(dialogGroups(dialog), model.document.rule), rect.columns - FOOTER_MARGIN);
    drawBox(frame, rect, title, footer, styles);
    return insideOf(rect);
  };
  frame.removeButtons();
  switch (dialog.kind) {
    case "help": {
      const { rect, lines } = helpBox(model);
      drawLines(frame, open(rect, "Help"), lines.slice(dialog.scroll), styles);
      break;
    }
    case "picker":
      drawPicker(frame, open(centredIn(stage, PICKER_SIZE), "Patterns"), model, dialog, styles, shades);
      break;
    case "command":
      drawCommandPrompt(frame, model, dialog, shades);
      break;
    case "question":
    case "name": {
      const linesFor = (columns: number) =>
        dialog.kind === "question" ? questionLines(dialog, columns) : nameLines(dialog, columns, shades);
      const all = linesFor(insideOf(centredIn(stage, { columns: QUESTION_COLUMNS, rows: 0 })).columns);
      const lines = all.length + 2 > stage.rows ? withoutBlanks(all) : all;
      if (lines.length + 2 > stage.rows) {
        frame.fill(stage, styles.text);
        const answerRows = dialog.kind === "question" ? dialog.answers.length : 0;
        drawLines(frame, stage, keepingLast(answerRows, withoutBlanks(linesFor(stage.columns)), stage.rows), styles);
        break;
      }
      const rect = centredIn(stage, { columns: QUESTION_COLUMNS, rows: lines.length + 2 });
      drawLines(frame, open(rect, dialog.kind === "name" ? "Save as" : "Question"), lines, styles);
      break;
    }
  }
}

function withoutBlanks(lines: readonly Line[]): Line[] {
  return lines.filter((line) => line !== BLANK);
}

/** Cuts lines to the rows there are, but not the last few: a question's answers matter more than its text. */
function keepingLast(count: number, lines: readonly Line[], rows: number): Line[] {
  const last = lines.length - count;
  return lines.filter((_, index) => index >= last || index < rows - count);
}

function questionLines({ text, answers }: Question, columns: number): Line[] {
  const choices = answers.map(
    ({ key, label, act }, index): Line => [
      [`  ${key}  `, "accent", act],
      [label, "text", act],
      [index === 0 ? " (enter)" : "", "quiet"],
    ],
  );
  return [BLANK, ...paragraph(inPlayerWords(text), columns), BLANK, ...choices, BLANK];
}

/** The list of files always has its rows, so that the box holds still as the user types. */
function nameLines(prompt: Prompt, columns: number, shades: Shades): Line[] {
  const advice = "End the name in .rle to keep everything, in .png for a picture, or in .gif for a film of the run.";
  const files = completionLines(prompt, { columns, rows: FILE_LIST_ROWS }, shades);
  return [
    BLANK,
    field("File name: ", prompt.line, columns),
    BLANK,
    ...(prompt.problem
      ? paragraph(inPlayerWords(prompt.problem), columns, "accent")
      : paragraph(advice, columns, "quiet")),
    BLANK,
    files.length > 0 ? [["Already in the folder (tab fills one in):", "quiet"]] : BLANK,
    ...Array.from({ length: FILE_LIST_ROWS }, (_, index) => files[index] ?? BLANK),
  ];
}

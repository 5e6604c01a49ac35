// The line that is being typed, and the ways to complete it.

import type { Shades } from "../../../render/board/shades.js";
import { glyphsOf, widthOf } from "../../../render/screen.js";
import { shorten } from "../../../render/text.js";
import { bindingsIn, dialogGroups } from "../../keys.js";
import { inset, layoutOf } from "../../layout.js";
import type { Model, Prompt } from "../../model.js";
import type { EditedLine } from "../../prompt/line-editing.js";
import { takeCompletion } from "../../prompt/prompt.js";
import { drawLines, type Frame } from "../frame.js";
import { hintRow, type Line, lineWidth, padded, shortenAtWord, spread, swatch } from "../lines.js";

const MOST_COMPLETION_ROWS = 10;
const WIDEST_LABEL = 32;

/** A long line is cut at its start, so that the caret stays in sight. */
export function field(label: string, { before, after }: EditedLine, columns: number): Line {
  const [atCaret = " ", ...rest] = glyphsOf(after);
  return [
    [label, "quiet"],
    [shorten(before, columns - label.length - widthOf(atCaret), "start"), "title"],
    [atCaret, "chosen"],
    [rest.join(""), "title"],
  ];
}

/** The `:` prompt takes the status line's place, with its completions above it. */
export function drawCommandPrompt(frame: Frame, model: Model, prompt: Prompt, shades: Shades): void {
  const { palette } = shades;
  const { columns, rows } = model.size;
  const width = Math.max(0, columns - 2);
  const typed = field(":", prompt.line, width);
  const hints = hintRow(bindingsIn(dialogGroups(prompt), model.document.rule).slice(0, 2), width);
  const line = lineWidth(typed) + lineWidth(hints) + 2 <= width ? spread(typed, hints, width) : typed;
  const listRows = Math.min(MOST_COMPLETION_ROWS, layoutOf(model).stage.rows >> 1);
  const lines = [...completionLines(prompt, { columns: width, rows: listRows }, shades), line];
  const rect = { column: 0, row: rows - lines.length, columns, rows: lines.length };
  const styles = palette.textOn(palette.theme.status);
  frame.fill(rect, styles.text);
  drawLines(frame, inset(rect, 1, 0), lines, styles);
}

/** As many as there is room for, around the chosen one. */
export function completionLines(
  { completions, chosen }: Prompt,
  room: { columns: number; rows: number },
  shades: Shades,
): Line[] {
  const count = completions.length > room.rows ? Math.max(room.rows - 1, 0) : completions.length;
  const first = Math.max(0, Math.min((chosen ?? 0) - (count >> 1), completions.length - count));
  const shown = completions.slice(first, first + count);
  const labelWidth = Math.min(WIDEST_LABEL, Math.max(...shown.map(({ label }) => widthOf(label))));
  const lines = shown.map(({ text, label, about, state }, index): Line => {
    const take = takeCompletion(text);
    const style = first + index === chosen ? "chosen" : "accent";
    const name: Line = [
      ...(state === undefined ? [] : [swatch(state, shades), [" ", "text"] as const]),
      [shorten(label, room.columns), style, take],
    ];
    if (about === undefined) return name;
    const start = padded(name, labelWidth + 1);
    return [...start, [shortenAtWord(` ${about}`, room.columns - lineWidth(start)), "quiet", take]];
  });
  const hidden = completions.length - count;
  return hidden > 0 && count > 0 ? [...lines, [[`… and ${hidden} more`, "quiet"]]] : lines;
}

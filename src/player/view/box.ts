import type { TextStyles } from "../../render/palette.js";
import type { Rect } from "../../render/screen.js";
import { inset } from "../layout.js";
import { NOTHING } from "../model.js";
import type { Frame } from "./frame.js";
import { drawLines, type Line, lineWidth } from "./lines.js";

export function insideOf(box: Rect): Rect {
  return inset(box, 2, 1);
}

/** An empty box, with a title in its top and a footer in its bottom. A click does not go through it. */
export function drawBox(frame: Frame, rect: Rect, title: string, footer: Line, styles: TextStyles): void {
  const edge = ([first, last]: string, text: Line): Line => {
    const gap = text.length > 0 ? " " : "─";
    const rest = Math.max(0, rect.columns - lineWidth(text) - 5);
    return [[`${first}─${gap}`, "quiet"], ...text, [`${gap}${"─".repeat(rest)}${last}`, "quiet"]];
  };
  const side: Line = [[`│${" ".repeat(Math.max(0, rect.columns - 2))}│`, "quiet"]];
  const sides = Array.from({ length: Math.max(0, rect.rows - 2) }, () => side);
  frame.addButton(rect, NOTHING);
  drawLines(frame, rect, [edge("╭╮", [[title, "title"]]), ...sides, edge("╰╯", footer)], styles);
}

import type { TextStyles } from "../../render/palette.js";
import type { Rect, Screen } from "../../render/screen.js";
import { inset } from "../layout.js";
import { drawLines, type Line, lineWidth } from "./lines.js";

export function insideOf(box: Rect): Rect {
  return inset(box, 2, 1);
}

/** An empty frame, with a title in its top and a footer in its bottom. */
export function drawBox(screen: Screen, rect: Rect, title: string, footer: Line, styles: TextStyles): void {
  const edge = ([first, last]: string, text: Line): Line => {
    const rest = Math.max(0, rect.columns - lineWidth(text) - 5);
    return [[`${first}─ `, "quiet"], ...text, [` ${"─".repeat(rest)}${last}`, "quiet"]];
  };
  const side: Line = [[`│${" ".repeat(Math.max(0, rect.columns - 2))}│`, "quiet"]];
  const sides = Array.from({ length: Math.max(0, rect.rows - 2) }, () => side);
  drawLines(screen, rect, [edge("╭╮", [[title, "title"]]), ...sides, edge("╰╯", footer)], styles);
}

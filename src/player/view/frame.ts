// The screen that is being drawn, and drawing lines and boxes on it.
import type { TextStyles } from "../../render/palette.js";
import { holds, type Rect, Screen, type ScreenPlace } from "../../render/screen.js";
import { inset } from "../layout.js";
import { type Action, type Model, NOTHING } from "../model.js";
import { type Line, lineWidth } from "./lines.js";

/** A screen, with the places on it that can be clicked. */
export class Frame extends Screen {
  private buttons: { rect: Rect; action: Action }[] = [];

  constructor(private readonly drawnFrom: Model) {
    super(drawnFrom.size);
  }

  addButton(rect: Rect, action: Action): void {
    this.buttons.push({ rect, action });
  }

  /** For a dialog, behind which nothing can be clicked. */
  removeButtons(): void {
    this.buttons = [];
  }

  /** What a click does, unless a dialog or a stamp has come or gone since the frame was drawn. */
  actionAt(place: ScreenPlace, { dialog, stamp }: Model): Action | undefined {
    const before = this.drawnFrom;
    const isSameDialog = dialog?.kind === "question" ? dialog === before.dialog : dialog?.kind === before.dialog?.kind;
    if (!isSameDialog || !stamp !== !before.stamp) return undefined;
    return this.buttons.findLast(({ rect }) => holds(rect, place))?.action;
  }
}

/** Whatever does not fit the rectangle is cut off. */
export function drawLines(frame: Frame, rect: Rect, lines: readonly Line[], styles: TextStyles): void {
  const end = rect.column + rect.columns;
  for (const [index, line] of lines.slice(0, rect.rows).entries()) {
    let column = rect.column;
    const row = rect.row + index;
    for (const [text, style, action] of line) {
      const next = frame.write(column, row, text, typeof style === "string" ? styles[style] : style, end);
      if (action) frame.addButton({ column, row, columns: next - column, rows: 1 }, action);
      column = next;
    }
  }
}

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

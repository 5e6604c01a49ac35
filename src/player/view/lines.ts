// Lines of styled text, which the panel, the status line and the dialogs are all made of.
import type { TextStyles } from "../../render/palette.js";
import { type Rect, type Screen, type Style, widthOf } from "../../render/screen.js";
import { wrap } from "../../render/text.js";
import type { Binding } from "../keys.js";

/** Text, in one of its surface's styles or in a style of its own. */
export type Span = readonly [text: string, style: keyof TextStyles | Style];
export type Line = readonly Span[];

export const BLANK: Line = [];

export function lineWidth(line: Line): number {
  return line.reduce((sum, [text]) => sum + widthOf(text), 0);
}

export function padded(line: Line, columns: number): Line {
  return [...line, [" ".repeat(Math.max(0, columns - lineWidth(line))), "text"]];
}

/** One line at the left and another at the right. */
export function spread(left: Line, right: Line, columns: number): Line {
  return [...padded(left, columns - lineWidth(right)), ...right];
}

export function paragraph(text: string, columns: number, style: Span[1] = "text"): Line[] {
  return wrap(text, columns).map((line) => [[line, style]]);
}

export function hintOf({ label, hint, help }: Binding): Line {
  return [
    [label, "accent"],
    [` ${hint?.[0] ?? help}`, "text"],
  ];
}

/** The `count` items of lowest rank, in their own order. */
export function foremost<Item>(items: readonly Item[], count: number, rankOf: (item: Item) => number): Item[] {
  const chosen = new Set(items.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, Math.max(count, 0)));
  return items.filter((item) => chosen.has(item));
}

/** Phrases side by side. Those of highest rank are left out until the rest fit. */
export function row(phrases: readonly (readonly [Line, rank: number])[], columns: number): Line {
  for (let count = phrases.length; ; count--) {
    const kept = foremost(phrases, count, ([, rank]) => rank);
    const line = kept.flatMap(([phrase], index): Line => (index === 0 ? phrase : [["  ", "text"], ...phrase]));
    if (count <= 1 || lineWidth(line) <= columns) return line;
  }
}

export function hintRow(bindings: readonly Binding[], columns: number): Line {
  return row(
    bindings.map((binding) => [hintOf(binding), binding.hint?.[1] ?? Infinity]),
    columns,
  );
}

/** Whatever does not fit the rectangle is cut off. */
export function drawLines(screen: Screen, rect: Rect, lines: readonly Line[], styles: TextStyles): void {
  const end = rect.column + rect.columns;
  for (const [index, line] of lines.slice(0, rect.rows).entries()) {
    let column = rect.column;
    for (const [text, style] of line) {
      column = screen.write(column, rect.row + index, text, typeof style === "string" ? styles[style] : style, end);
    }
  }
}

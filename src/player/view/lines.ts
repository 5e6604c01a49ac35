// Lines of styled text, which the panel, the status line and the dialogs are all made of.

import type { Shades } from "../../render/board/shades.js";
import type { TextStyles } from "../../render/palette.js";
import { type Style, widthOf } from "../../render/screen.js";
import { shorten, wrap } from "../../render/text.js";
import type { Binding } from "../keys.js";
import type { Action } from "../model.js";

/** Text, in one of its surface's styles or in a style of its own, and what a click on it does. */
export type Span = readonly [text: string, style: keyof TextStyles | Style, action?: Action];
export type Line = readonly Span[];

export const BLANK: Line = [];

/** The keys that a label shows by another name than the decoder's. */
const KEY_NAMES: Readonly<Record<string, string>> = {
  "↑": "up",
  "↓": "down",
  "←": "left",
  "→": "right",
  esc: "escape",
  del: "delete",
};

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

/** Wraps text to at most so many rows. What does not fit is left out from the end of a sentence, or else of a word. */
export function wrapWithin(text: string, columns: number, rows: number): readonly string[] {
  const lines = wrap(text, columns);
  if (lines.length <= rows || rows < 1) return lines.slice(0, rows);
  const start = lines.slice(0, rows).join(" ");
  const sentences = wrap(/^.*[.!?](?= |$)/.exec(start)?.[0] ?? "", columns);
  // Whole sentences are better unless they would leave most of the rows empty.
  if (sentences[0] !== "" && sentences.length <= rows && 2 * sentences.length >= rows) return sentences;
  return [...lines.slice(0, rows - 1), shortenAtWord(`${lines[rows - 1]} ${lines[rows]}`, columns)];
}

/** One line of text, with an ellipsis for the words that do not fit. */
export function shortenAtWord(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  const cut = shorten(text, columns + 1);
  return cut.includes(" ", 1) ? cut.replace(/[,;:.]? +\S*$/, "…") : shorten(text, columns);
}

/** A click on a key presses it, and one on the word presses the first. */
export function hintOf({ label, hint, help, keys }: Binding): Line {
  const actionOf = (shown: string): Action | undefined => keys[KEY_NAMES[shown] ?? shown];
  const pieces = label.split(/( )/).flatMap((word) => ([...word].every(actionOf) ? [...word] : [word]));
  const spans = pieces.map((piece): Span => [piece, "accent", actionOf(piece)]);
  return [...spans, [` ${hint?.[0] ?? help}`, "text", spans[0][2]]];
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

/** As many rows as it takes to show every hint. */
export function hintRows(bindings: readonly Binding[], columns: number): Line[] {
  const lines: Line[] = [];
  for (const hint of bindings.map(hintOf)) {
    const joined: Line = [...(lines.at(-1) ?? []), ["  ", "text"], ...hint];
    if (lines.length > 0 && lineWidth(joined) <= columns) lines[lines.length - 1] = joined;
    else lines.push(hint);
  }
  return lines;
}

/** A cell in a state, as it looks on the board. */
export function swatch(state: number, shades: Shades): Span {
  const { glyph, style } = shades.whole(state, false, false);
  return [` ${glyph.repeat(2)} `, style];
}

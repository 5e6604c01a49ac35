// Fitting text to columns.
import wrapAnsi from "wrap-ansi";
import { glyphsOf, widthOf } from "./screen.js";

const MOST_REMEMBERED = 200;

/** The same few paragraphs are wrapped for every frame, and wrapping one takes longer than drawing a frame. */
const wrapped = new Map<string, readonly string[]>();

export function wrap(text: string, columns: number): readonly string[] {
  const key = `${columns} ${text}`;
  let lines = wrapped.get(key);
  if (!lines) {
    if (wrapped.size >= MOST_REMEMBERED) wrapped.clear();
    lines = wrapAnsi(text, Math.max(columns, 1), { hard: true }).split("\n");
    wrapped.set(key, lines);
  }
  return lines;
}

/** The text, with an ellipsis for whatever must go from one of its ends. */
export function shorten(text: string, columns: number, cut: "start" | "end" = "end"): string {
  if (widthOf(text) <= columns) return text;
  const glyphs = glyphsOf(text);
  const kept: string[] = [];
  let room = columns - 1;
  for (const glyph of cut === "end" ? glyphs : glyphs.reverse()) {
    room -= widthOf(glyph);
    if (room < 0) break;
    kept.push(glyph);
  }
  return cut === "end" ? `${kept.join("")}…` : `…${kept.reverse().join("")}`;
}

/** With thousands separators, if there is room for them. */
export function spellGrouped(count: bigint, columns: number): string {
  const grouped = `${count}`.replace(/\B(?=(\d{3})+$)/g, ",");
  return grouped.length <= columns ? grouped : spellCount(count, columns);
}

/** A whole number in full if it has room, and else like 1.234e56. */
export function spellCount(count: bigint, columns: number): string {
  if (count < 0n) return `-${spellCount(-count, columns - 1)}`;
  const digits = `${count}`;
  return digits.length <= columns ? digits : `${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

// Cells as lines of text that scroll by, for pipes and listings. The player draws its own screen.
import type { ColorSupportLevel } from "chalk";
import type { Box } from "../cells/box.js";
import { type Cells, denseRows } from "../cells/cells.js";
import type { Rule } from "../rules/rule.js";
import { type Paint, paintFor } from "./palette.js";
import { stateColours, THEMES } from "./theme.js";

/** The terminal's own colours, with one for all dying cells. */
const THEME = { ...THEMES.plain, grey: THEMES.plain.fade[3], fade: [THEMES.plain.fade[0]] };

/** Kept, since a run prints many frames under one rule. */
let last: { rule: Rule; level: ColorSupportLevel; paints: (Paint | undefined)[] } | undefined;

/** By state. A plain live cell has none: it is in the terminal's own ink, which cannot be a background. */
function paintsFor(rule: Rule, level: ColorSupportLevel): (Paint | undefined)[] {
  if (last?.rule !== rule || last.level !== level) {
    last = { rule, level, paints: level ? stateColours(THEME, rule).map((colour) => paintFor(colour, level)) : [] };
  }
  return last.paints;
}

/** Half blocks, two cells to a character. Species without colour are letters instead, a cell to a character. */
export function* pictureLines(cells: Cells, area: Box, rule: Rule, level: ColorSupportLevel): Generator<string> {
  if (rule.species.length > 0 && level === 0) {
    for (const row of denseRows(cells, area)) yield Array.from(row, (state) => rule.states[state].symbol).join("");
    return;
  }
  const paints = paintsFor(rule, level);
  const glyphs: string[] = [];
  const lineOf = (upper: Uint8Array, lower?: Uint8Array) => {
    let line = "";
    for (let x = 0; x < upper.length; x++) {
      const [top, bottom] = [upper[x], lower?.[x] ?? 0];
      const pair = top * rule.states.length + bottom;
      glyphs[pair] ??= halfBlock(top, bottom, paints);
      line += glyphs[pair];
    }
    return line;
  };

  let upper: Uint8Array | undefined;
  for (const row of denseRows(cells, area)) {
    if (upper) yield lineOf(upper, row);
    upper = upper ? undefined : row.slice();
  }
  if (upper) yield lineOf(upper);
}

function halfBlock(top: number, bottom: number, paints: readonly (Paint | undefined)[]): string {
  if (!top && !bottom) return " ";
  const inked = (glyph: string, paint?: Paint) => paint?.ink(glyph) ?? glyph;
  const [upper, lower] = [paints[top], paints[bottom]];
  if (!top || !bottom) return top ? inked("▀", upper) : inked("▄", lower);
  if (upper?.ink(" ") === lower?.ink(" ")) return inked("█", upper);
  return lower?.paper(inked("▀", upper)) ?? upper?.paper("▄") ?? "█";
}

// Cells as lines of text that scroll by, for pipes and listings. The player draws its own screen.
import { Chalk, type ChalkInstance } from "chalk";
import type { Box } from "../cells/box.js";
import { type Cells, denseRows } from "../cells/cells.js";
import type { Rule } from "../rules/rule.js";

interface Paint {
  readonly ink: ChalkInstance;
  readonly paper: ChalkInstance;
}

const chalk = new Chalk({ level: 1 });

/** By state name. A live cell has none: it is in the terminal's own ink, which cannot be a background. */
const PAINTS: Record<string, Paint | undefined> = {
  red: { ink: chalk.red, paper: chalk.bgRed },
  blue: { ink: chalk.blueBright, paper: chalk.bgBlueBright },
  wall: { ink: chalk.gray, paper: chalk.bgGray },
  dying: { ink: chalk.cyan, paper: chalk.bgCyan },
};

/** Half blocks, two cells to a character. Species without colour are letters instead, a cell to a character. */
export function* pictureLines(cells: Cells, area: Box, rule: Rule, hasColour: boolean): Generator<string> {
  if (rule.species.length > 0 && !hasColour) {
    for (const row of denseRows(cells, area)) yield Array.from(row, (state) => rule.states[state].symbol).join("");
    return;
  }
  const glyphs: string[] = [];
  const lineOf = (upper: Uint8Array, lower?: Uint8Array) => {
    let line = "";
    for (let x = 0; x < upper.length; x++) {
      const [top, bottom] = [upper[x], lower?.[x] ?? 0];
      const pair = top * rule.states.length + bottom;
      glyphs[pair] ??= halfBlock(top, bottom, (state) => (hasColour ? PAINTS[rule.states[state].name] : undefined));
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

function halfBlock(top: number, bottom: number, paintOf: (state: number) => Paint | undefined): string {
  if (!top && !bottom) return " ";
  const inked = (glyph: string, paint?: Paint) => paint?.ink(glyph) ?? glyph;
  const [upper, lower] = [paintOf(top), paintOf(bottom)];
  if (!top || !bottom) return top ? inked("▀", upper) : inked("▄", lower);
  if (upper === lower) return inked("█", upper);
  return lower?.paper(inked("▀", upper)) ?? upper?.paper("▄") ?? "█";
}

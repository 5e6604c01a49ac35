// What a row may hold besides its cells: a number, a frame or quotes, and a second column for each cell.
import { quote } from "../../base/text.js";
import { isRuling } from "./headings.js";
import { firstOf, type Reading, type Rows, rowsFrom } from "./rows.js";

/**
 * The rows without the numbers that count them, if they have them: `1,`, `"1"`, `1:` or R's `[1,]`. Under a header that
 * leaves room for them any such numbers count. Otherwise they must go past the rule's states.
 */
export function withoutRowNumbers(rows: Rows, isExpected: boolean, { rule }: Reading): Rows {
  const label = /^\s*["[]?(\d+)(?:"|,\]|:)?[,;\t ]/;
  const numbers = firstOf(rows).map(({ text }) => Number(label.exec(text)?.[1]));
  const countsUp = numbers[0] <= 1 && numbers.every((each, at) => each === numbers[0] + at);
  if (!countsUp || !(isExpected || numbers[0] + numbers.length > rule.states.length)) return rows;
  return trimmed(rows, label);
}

/** The top or the bottom of a frame whose sides are bars. */
const isBarsEnd = (line: string) => isRuling(line) || /^\s*([-_])\1{2,}\s*$/.test(line);

/** The rows without the frame around them, the quotes at their two ends, or a reply's `>`, if they have them. */
export function withoutFrame(rows: Rows, reading: Reading): Rows {
  const first = firstOf(rows).filter(({ text }) => !isBarsEnd(text));
  const isFramed = (frame: RegExp) => first.length > 1 && first.every(({ text }) => frame.test(text));
  if (isFramed(/^\s*("[^"]{2,}"|'[^']{2,}')[\s,;+]*$/)) return trimmed(rows, /^\s*["']/, /(\\n)?["'][\s,;+]*$/);
  if (isFramed(/^> [^>]*$/)) return trimmed(rows, /^> /);
  if (reading.ownSymbols.includes("|") || !isFramed(/^\s*[|│║].*[^|].*[|│║]\s*$/)) return insideBorder(rows, reading);
  return trimmed(rows, /^\s*[|│║]/, /[|│║]\s*$/, isBarsEnd);
}

/** A rectangle of a symbol that could be a live cell is a frame if it holds empty cells, and live ones drawn otherwise. */
function insideBorder(rows: Rows, { ownSymbols, isProper, notes }: Reading): Rows {
  const top = firstOf(rows, 1)[0]?.text.trim() ?? "";
  const [symbol] = top;
  if (isProper || !/^([#*X@█])(?: ?\1){2,}$/.test(top) || ownSymbols.includes(symbol)) return rows;
  const lines = firstOf(rows, Infinity).map(({ text }) => text.trim());
  const middle = lines.slice(1, -1);
  const isBetweenSides = (line: string) => line[0] === symbol && line.indexOf(symbol, 1) === top.length - 1;
  const isBordered = lines.at(-1) === top && middle.every((line) => line.length === top.length && isBetweenSides(line));
  if (!isBordered) return rows;
  const inside = middle.map((line) => line.slice(1, -1)).join("");
  if (!(/[ ._0-]/.test(inside) && /[^ ._0-]/.test(inside))) return rows;
  notes.push(`the border of ${quote(symbol)} seems to be a frame, and was skipped; a first line "!" makes it cells`);
  return trimmed(rows, /^\s*\S/, /\S\s*$/, (line) => line.trim() === top);
}

function trimmed(rows: Rows, before: RegExp, after?: RegExp, isSkipped = isRuling): Rows {
  return rowsFrom(function* () {
    for (const { text, index } of rows) {
      const start = before.exec(text)?.[0].length ?? 0;
      if (!isSkipped(text)) yield { text: text.slice(start, after?.exec(text)?.index), index: index + start };
    }
  });
}

/**
 * Terminal programs make a cell square by drawing it two columns wide: as a character and a blank, as `██`, or as an
 * emoji among pairs of blanks.
 */
const WIDE_CELLS = [/([^\t])(?: |$)/guy, /([█▓▒░# ])\1/gy, /(?=(.))(?:\p{Emoji_Presentation}| {2})/guy];
/** A picture with fewer symbols may fit one of those by chance. */
const LEAST_WIDE_CELLS = 16;

/** The rows with one column to a cell, if they have two. If that is unclear and `--cell-size` is silent, it throws. */
export function narrowed(rows: Rows, reading: Reading): Rows {
  const { cellSize } = reading.options;
  for (const cell of cellSize === 1 ? [] : WIDE_CELLS) {
    const indent = indentOfCells(rows, cell);
    if (indent === undefined) continue;
    const lines = Array.from(rows, ({ text }) => text.slice(indent).trimEnd());
    const cells = lines.map((line) => line.replace(cell, "$1"));
    const narrow = Array.from(rows, ({ index }, at) => ({ text: " ".repeat(indent >> 1) + cells[at], index }));
    if (cellSize === 2) return narrow;
    if (cells.every((text, at) => text === lines[at]) || areBlocks(lines)) return rows;

    // Stripes, and a pattern that is enlarged or spread out both ways, fit whatever their size.
    const top = lines.findIndex(Boolean);
    const isIrregular = lines.some(
      (line, at) => (at - top) % 2 === 1 && line && lines[at - 1] && line !== lines[at - 1],
    );
    const symbolCount = cells.reduce((sum, text) => sum + [...text.replaceAll(" ", "")].length, 0);
    if (isIrregular && symbolCount >= LEAST_WIDE_CELLS) {
      reading.notes.push("each cell is drawn two columns wide; --cell-size 1 makes each column a cell");
      return narrow;
    }
    const advice = "give --cell-size 2 if so, or --cell-size 1 if each column is a cell";
    throw reading.error(narrow[top].index, `each cell may be drawn two columns wide; ${advice}`);
  }
  if (cellSize === 2) reading.warnings.push("--cell-size has no effect, as the cells are not two columns wide");
  return rows;
}

/** The indent that the rows have in common, if past it they are all made of such cells. */
function indentOfCells(rows: Rows, cell: RegExp): number | undefined {
  const indents = new Set<number>();
  for (const { text } of rows) {
    if (text.trim().replace(cell, "") !== "" || /^ *\t/.test(text)) return undefined;
    if (text.trim() !== "") indents.add(text.search(/\S/));
  }
  const least = Math.min(...indents);
  return indents.size > 0 && [...indents].every((each) => (each - least) % 2 === 0) ? least : undefined;
}

/** Whether the picture is 2x2 blocks alone, which are far more common than upright dominoes. */
function areBlocks(lines: string[]): boolean {
  const isOneOfTwo = (line: string, at: number) => (line === lines[at - 1]) !== (line === lines[at + 1]);
  return lines.every((line, at) => line === "" || (isOneOfTwo(line, at) && /^(?: *(\S)\1(?!\S))+$/u.test(line)));
}

// Plaintext (.cells), and every other text that draws a grid or lists coordinates. The text is pared down to its
// rows, which grid.ts or coordinates.ts then reads:
//
//   comments.ts    `!` and `#` lines
//   remarks.ts     words beside a row
//   headings.ts    titles, captions, and a header such as `x,y`
//   brackets.ts    rows in brackets, if they are; otherwise a row is a line
//   bare-list.ts   whether rows of numbers are coordinates
//   sizes.ts       figures above a grid
//   trimming.ts    row numbers, frames, and cells that are two columns wide
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { builtInRule, ruleNamed } from "../reading/file-rule.js";
import { SourceText } from "../reading/source-text.js";
import { endsOfList, figuresAboveList, isList, PAIRS_NOTE } from "./bare-list.js";
import { bracketedRows, checkAfterList, listStart, readBracketed } from "./brackets.js";
import { passOrnaments, readComments } from "./comments.js";
import { type Columns, fieldsOf, PLAIN_COLUMNS, readCoordinates } from "./coordinates.js";
import { readPicture } from "./grid.js";
import { endAtProse, MOST_HEADINGS, Remainder, skipHeadings, skipListHeader, skippedNote } from "./headings.js";
import { withoutRemarks } from "./remarks.js";
import { type Content, firstOf, linesOf, ownSymbolsOf, piecesOf, Reading, type Row, type Rows } from "./rows.js";
import { folded, sizesAbove } from "./sizes.js";
import { withoutFrame, withoutRowNumbers } from "./trimming.js";

const RULE_HEADING = /^[#/\s]*(?:rules?\s*[:=]?|(?<=#)R\s)\s*(\S+)\s*$/i;
/** NumPy prints its own numbers as `np.int64(3)`. */
const NUMPY_NUMBER = /\bnp\.(?:u?int|float)\d+\(([^()]*)\)/g;
const TYPESET_MINUS = /−(?=\d)/g;
/** A character, or a number or a word that may be one cell. */
const ONE_CELL = /^\s*("?.?"?|\d[.,]0+|[a-z]{4,5})\s*$/iu;
const TWO_OR_THREE_NAMES = /^[^,;\t]+([,;\t]\S[^,;\t]*){1,2}$/;
/** A data frame's header leaves its first field empty, above the rows' numbers. R leaves it out. */
const DATA_FRAME_HEADER = /^(""|[,;\s]).*\w|^"V1" /;

export async function readPlaintext(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const text = new SourceText(bytes);
  const { description, start, end, ...comments } = readComments(text);
  const written = withPlainNumbers(text.slice(start, end));
  const rule = comments.rule ?? ruleInHeadings(written);
  const inForce = options.rule ?? (await ruleNamed(rule, options));
  const isHashACell = ownSymbolsOf(inForce, options).includes("#");
  const reading = new Reading(withoutRemarks(written, isHashACell, description), inForce, options, text, start);
  const rest = new Remainder(reading, description);
  if (comments.hasHashComment) passOrnaments(rest);

  const columns = reading.isProper ? undefined : skipListHeader(rest, description.build().comments.at(-1));
  const content = readBrackets(rest, columns) ?? (columns ? readTable(rest, columns) : readLines(rest));

  const { notes, warnings } = reading;
  if (content.size?.height === 0 && comments.rule === undefined) throw noCells(rest);
  if (end < bytes.length) warnings.push(text.secondPattern(end));
  if (rest.skipped.length > 0) notes.unshift(skippedNote(rest.skipped));
  return { ...description.build(), ...content, rule, notes, warnings };
}

/** Each is padded to the bytes that it had, so that errors give the right place. */
function withPlainNumbers(source: string): string {
  return source.replace(NUMPY_NUMBER, (all, number) => number.padStart(all.length)).replace(TYPESET_MINUS, "  -");
}

function ruleInHeadings(source: string): string | undefined {
  const values = firstOf(linesOf(source), MOST_HEADINGS).map(({ text }) => RULE_HEADING.exec(text)?.[1]);
  return values.find((value) => value && builtInRule(value));
}

/** Undefined if the rows are not in brackets. */
function readBrackets(rest: Remainder, columns: Columns | undefined): Content | undefined {
  const { reading } = rest;
  const start = listStart(rest.first(MOST_HEADINGS), columns !== undefined, reading);
  if (start === undefined) return undefined;
  for (const { text, index } of linesOf(reading.source.slice(0, start), rest.start)) {
    if (index + text.length < start) rest.keepAsComment(text);
  }
  const rows = bracketedRows(reading, start, (end) => checkAfterList(end, reading));
  if (columns) return readCoordinates(rows, columns, reading);
  const isRound = reading.source[(firstOf(rows, 1)[0]?.index ?? 0) - 1] === "(";
  return readBracketed(rows, { leaning: reading.isProper ? "grid" : isRound ? "pairs" : undefined }, reading);
}

/** A list under its header. R and pandas print a number before each row, which has no name there. */
function readTable(rest: Remainder, columns: Columns): Content {
  const [first = "", second] = rest.first(2).map(({ text }) => text);
  const hasExtraField = second !== undefined && fieldsOf(first).length - 1 === columns.count;
  const isNumbered = hasExtraField || /^\s*\[1,\]/.test(first);
  const rows = isNumbered ? withoutRowNumbers(rest.lines, true, rest.reading) : rest.lines;
  return readCoordinates(rows, columns, rest.reading);
}

function readLines(rest: Remainder): Content {
  const { reading } = rest;
  const heading = skipHeadings(rest) ?? "";
  endAtProse(rest);
  const sizes = sizesAbove(rest.lines, reading);
  const figures = figuresAboveList(rest.lines);
  const listStartsAt = rest.first(figures.length + 1).at(-1)?.index;
  const listed = figures.length > 0 ? linesOf(reading.source, listStartsAt, rest.end) : rowsOf(rest);
  if (isList(listed, { sizes }, reading)) {
    if (TWO_OR_THREE_NAMES.test(heading)) {
      const cause = `the columns ${quote(heading)} do not say where cells are`;
      throw reading.error(reading.source.indexOf(heading), `${cause}; call them x and y, or row and col`);
    }
    return readBareList(rest, figures);
  }
  if (sizes.doubt) throw sizes.doubt;
  rest.skip(sizes.lines);
  const numbered = folded(rowsOf(rest), sizes.lines, reading);
  const rows = withoutFrame(withoutRowNumbers(numbered, DATA_FRAME_HEADER.test(heading), reading), reading);
  return readPicture(rows, reading);
}

function readBareList(rest: Remainder, figures: Row[]): Content {
  const { reading } = rest;
  rest.skip(figures);
  const { size, endMark } = endsOfList(rest.lines, figures.length > 0, reading);
  if (size) rest.skip([size]);
  if (endMark) {
    rest.end = endMark.index;
    reading.notes.push(`${quote(endMark.text.trim())} seems to mark the end of the list, and was skipped`);
  }
  reading.notes.push(PAIRS_NOTE);
  return readCoordinates(rowsOf(rest), PLAIN_COLUMNS, reading);
}

/** The lines or, if there is just one, the pieces of it: `.O./..O/OOO`, `0,1,0;0,0,1` and `1,0 2,1 0,2` have a row in each. */
function rowsOf(rest: Remainder): Rows {
  const [line, second] = rest.first(2);
  if (!line || second) return rest.lines;
  const partsRows = (separator: string) =>
    !rest.reading.ownSymbols.includes(separator) &&
    line.text.includes(separator) &&
    !line.text.split(separator).every((piece) => ONE_CELL.test(piece));
  const separator = ["/", "|", ";"].find(partsRows) ?? (arePairs(line.text) && " ");
  return separator ? piecesOf(line, separator).map(({ text, index }) => ({ text: text.trim(), index })) : rest.lines;
}

/** Two pairs would be taken for a grid, and `1,0 0,0 1,0` could be one row with decimal commas. */
function arePairs(line: string): boolean {
  const words = /,-?[1-9]/.test(line) ? line.trim().split(/ +/) : [];
  return words.length > 2 && words.every((word) => /^-?\d+,-?\d+$/.test(word));
}

function noCells({ skipped: [first], reading }: Remainder): LifeError {
  if (first === undefined) return new LifeError("bad-pattern", "it holds only comments, and no cells");
  const cause = `${quote(first)} is neither RLE nor a row of cells`;
  return reading.error(0, `it seems to be text with no pattern in it: ${cause}`);
}

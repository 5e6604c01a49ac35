// Rows of numbers with no header: whether they are coordinates or a narrow grid, and where such a list starts and ends.
// Both readings are tried. If both fit, and nothing else in the file decides, the file is refused.

import { COMMENT, fieldsOf, readPlainRow, wholeOf } from "./coordinates.js";

import { firstOf, type Reading, type Row, type Rows } from "./rows.js";
import { isFigures, MOST_FIGURE_LINES, type Sizes } from "./sizes.js";

const ROWS_SAMPLED = 1000;
/** Two coordinates of 1e300 fit in this many characters. */
const LONGEST_ROW = 1000;
/** With this many rows, what could be chance in a short list is not. */
const LONG_LIST = 30;

export const PAIRS_NOTE =
  "each pair of numbers was read as the x and y of a cell; a header such as row,col says otherwise";

export interface ListHints {
  readonly isBracketed?: boolean;
  /** What a JSON key says of rows that could be either. Round brackets say so only of pairs. */
  readonly leaning?: "list" | "grid" | "pairs";
  /** Whether the format says that x comes first. */
  readonly isOrderKnown?: boolean;

  /** How many states the file's author may have had in mind, if not as many as the rule has. */
  readonly stateCount?: number;
  /** The lines that would be skipped if the rows were a grid. */
  readonly sizes?: Sizes;
}

/** Whether rows with no header are coordinates. */
export function isList(rows: Rows, hints: ListHints, reading: Reading): boolean {
  if (reading.isProper && !hints.isBracketed) return false;
  const { leaning, isBracketed, sizes, stateCount = reading.rule.states.length } = hints;
  const { sample, lines, stray } = leadingNumbers(rows);
  const gridStart = sizes?.lines.some(({ index }) => index === lines[0]?.index) ? 1 : 0;
  const areStates = (some: number[][]) => some.every((row) => row.every((n) => n >= 0 && n < stateCount));
  const [arePairs, areThrees] = [2, 3].map((length) => sample.every((row) => row.length === length));
  // The first pair may be a grid's size, so it proves nothing.
  const areFarPairs = arePairs && !areStates(sample.slice(1));
  if (!isBracketed && isPictureOfDigits(lines.slice(sizes?.areTrue ? gridStart : 0))) return false;
  // Once the first rows have made a list, a fault in a later one is the list's to report.
  if (stray) return areFarPairs || (leaning === "list" && /^[-\d\s.]+,[-\d\s.]+$/.test(stray.text));
  if (sample.length === 0) return false;

  const fitsGrid = areStates(sample.slice(gridStart));
  if (leaning === "list" && !(fitsGrid && (arePairs || areThrees))) return true;
  const fitsList = arePairs ? areFarPairs || !hasRepeats(sample) : areThrees && areCellsWithStates(sample, stateCount);
  if (!fitsList || (leaning === "grid" && (fitsGrid || areThrees))) return false;
  if (!fitsGrid || (leaning && arePairs)) return true;
  if (leaning === "list") return stateCount > 2;
  if (sample.length >= LONG_LIST && !sizes?.areTrue) return true;
  if (sample.length <= sample[0].length && !(isBracketed && arePairs)) return false;

  const cause = `these rows could be coordinates, or a grid ${arePairs ? "two" : "three"} cells wide`;
  const advice = /^\s*\{\s*"/.test(reading.source)
    ? 'call them "cells" for coordinates, or "grid"'
    : `put a line "${arePairs ? "x,y" : "x,y,state"}" above them for coordinates, or a first line "!" for a grid`;
  throw reading.error(lines[0].index, `${cause}; ${advice}`);
}

const distinct = (values: unknown[]) => new Set(values).size;
const hasRepeats = (cells: number[][]) => distinct(cells.map(([x, y]) => `${x},${y}`)) < cells.length;

/** Whether each row has a place of its own and a state. A list that has empty cells has every cell of its board. */
function areCellsWithStates(cells: number[][], stateCount: number): boolean {
  const area = distinct(cells.map(([x]) => x)) * distinct(cells.map(([, y]) => y));
  const mayBeBoard = cells.length === ROWS_SAMPLED || (cells.length === area && area >= 9);
  return !hasRepeats(cells) && cells.every(([, , state]) => state >= (mayBeBoard ? 0 : 1) && state < stateCount);
}

/** In `11 1` the ones are live cells among blanks, and `01 10` is no way to write numbers. */
function isPictureOfDigits(lines: Row[]): boolean {
  const text = lines.map((line) => line.text).join("\n");
  return /^[1 \n]+$/.test(text) || (!/[2-9]/.test(text) && /(?<![\d.+])0\d/.test(text));
}

/** The numbers of a row, if it is two or three whole numbers. */
function numbersOf({ text }: Row): number[] | undefined {
  const numbers = text.length < LONGEST_ROW ? fieldsOf(text).map((field) => Number(wholeOf(field))) : [];
  return numbers.length < 2 || numbers.length > 3 || numbers.some(Number.isNaN) ? undefined : numbers;
}

/** The first rows, for as long as each is two or three whole numbers. `stray` is the row that was not. */
function leadingNumbers(rows: Rows): { sample: number[][]; lines: Row[]; stray?: Row } {
  const [sample, lines]: [number[][], Row[]] = [[], []];
  for (const row of rows) {
    if (/^[\s,;]*$/.test(row.text) || COMMENT.test(row.text)) continue;
    const numbers = numbersOf(row);
    if (!numbers) return { sample, lines, stray: row };
    sample.push(numbers);
    if (lines.push(row) === ROWS_SAMPLED) break;
  }
  return { sample, lines };
}

/** The lines that would be skipped if the rows were a list: figures, down to the last that is unlike the rows below. */
export function figuresAboveList(rows: Rows): Row[] {
  const lines = firstOf(rows, MOST_FIGURE_LINES + 1).filter(({ text }) => !COMMENT.test(text));
  const lengths = lines.map((line) => numbersOf(line)?.length);
  const above = lines.slice(0, lengths.findLastIndex((length) => length !== lengths.at(-1)) + 1);
  // Only one of them can be the size. More are rows, among which a later one is faulty.
  const longer = above.filter(({ text }) => /\d\D+\d/.test(text));
  return above.every(isFigures) && longer.length <= 1 ? above : [];
}

/**
 * Programs often put the board's size above a list of pairs, or `-1 -1` below it, and either looks like a cell. It is
 * none if it lies beyond all the others and touches none of them.
 */
export function endsOfList(rows: Rows, isUnderFigures: boolean, reading: Reading): { size?: Row; endMark?: Row } {
  const numbers = new Float64Array(3);
  let [first, last]: (Row | undefined)[] = [];
  let [width, height, x, y, count] = [0, 0, 0, 0, 0];
  let [mostX, mostY, isSizeTouched, isMarkTouched] = [0, 0, false, false];
  for (const row of rows) {
    const pair = readPlainRow(row.text, numbers) > 1 ? numbers : fieldsOf(row.text).map(Number);
    if (Number.isNaN(pair[0] + pair[1])) continue;
    // A list that has negative coordinates is on no board.
    if (Math.min(x, y) < 0) return {};
    [x, y, last] = [pair[0], pair[1], row];
    if (count++ === 0) [first, width, height] = [row, x, y];
    else {
      [mostX, mostY] = [Math.max(mostX, x), Math.max(mostY, y)];
      isSizeTouched ||= Math.abs(x - width) <= 1 && Math.abs(y - height) <= 1;
    }
    isMarkTouched ||= x === 0 && y === 0;
  }
  if (!first || !last || count < 4 || fieldsOf(first.text).length > 2) return {};
  const refuse = (row: Row, what: string) =>
    reading.doubt(row, `a cell or ${what}`, 'remove it, or put a line "x,y" above the list');

  // How far the first pair lies beyond the rest, with either side first. Where cells are counted from 1, it may be 0.
  const room = Math.max(Math.min(width - mostX, height - mostY), Math.min(height - mostX, width - mostY));
  const endMark = x === -1 && y === -1 ? last : undefined;
  // In a short list a cell may lie beyond the rest by chance, so the pair must also look like a size.
  const looksLikeSize = (width % 10 === 0 && height % 10 === 0) || ((width === height || endMark) && room > 2);
  const isSize = room > 0 && !isSizeTouched && !isUnderFigures && (looksLikeSize || count >= LONG_LIST);
  const mayBeSize = room > 0 || (room === 0 && !isSizeTouched && Math.min(width, height) > 2);
  if (mayBeSize && !isSize) throw refuse(first, "the board's size");
  if (endMark && isMarkTouched && !isSize) throw refuse(endMark, "a mark for the end");
  return { size: isSize ? first : undefined, endMark };
}

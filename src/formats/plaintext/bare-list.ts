// Rows of numbers with no header: whether they are coordinates or a narrow grid, and where such a list starts and ends.
import { quote } from "../../base/text.js";
import { COMMENT, fieldsOf, readPlainRow, wholeOf } from "./coordinates.js";
import type { Reading, Row, Rows } from "./rows.js";

/** How many rows decide, unless the rule has so many states that a grid two cells wide need not repeat one of them. */
const ROWS_SAMPLED = 1000;
/** Two coordinates of 1e300 fit in this many characters. */
const LONGEST_ROW = 1000;
const LONG_LIST = 30;

export const PAIRS_NOTE =
  "each pair of numbers was read as the x and y of a cell; a header such as row,col says otherwise";

export interface ListHints {
  /** What a JSON key says of rows that could be either. Round brackets say so only of pairs. */
  readonly leaning?: "list" | "grid" | "pairs";
  /** Whether the format says that x comes first. */
  readonly isOrderKnown?: boolean;
  readonly isBracketed?: boolean;
  /** How many states the file's author may have had in mind. */
  readonly stateCount: number;
  /** The figures on the lines above the rows, which may be a size. */
  readonly figures?: readonly number[];
}

/** Whether rows with no header are coordinates. If they could as well be a grid, that is an error. */
export function isList(rows: Rows, hints: ListHints, reading: Reading): boolean {
  const { leaning, isBracketed, stateCount, figures = [] } = hints;
  const most = Math.max(ROWS_SAMPLED, stateCount ** 2 + 2);
  const { sample, lines, stray } = leadingNumbers(rows, most);
  const areStates = (some: number[][]) => some.every((row) => row.every((n) => n >= 0 && n < stateCount));
  const areOfLength = (length: number) => sample.every((row) => row.length === length);
  const distinct = (values: unknown[]) => new Set(values).size;
  const hasRepeats = (some: number[][]) => distinct(some.map(([x, y]) => `${x},${y}`)) < some.length;
  if (!isBracketed && isPictureOfDigits(lines, figures)) return false;
  // The first row may be a size, so it proves nothing.
  const below = sample.slice(1);
  if (stray) {
    // Once the first rows have made a list, a fault in a later one is the list's to report.
    return (areOfLength(2) && !areStates(below)) || (leaning === "list" && /^[-\d\s.]+,[-\d\s.]+$/.test(stray.text));
  }
  if (sample.length === 0) return false;

  const couldBeGrid = areStates(sample);
  const isSizeOf = (size: readonly number[], grid: number[][]) =>
    areStates(grid) && [size[0], size[1] ?? size[0]].sort().join() === [grid.length, grid[0]?.length].sort().join();
  if (!isBracketed && (isSizeOf(figures, sample) || isSizeOf(sample[0], below))) return false;
  if (!areOfLength(2)) {
    // A list that has empty cells in it has every cell of the board.
    const area = distinct(sample.map(([x]) => x)) * distinct(sample.map(([, y]) => y));
    const least = sample.length === most || (sample.length === area && area >= 9 && leaning !== "list") ? 0 : 1;
    const hasStates = !hasRepeats(sample) && sample.every(([, , state = 1]) => state >= least && state < stateCount);
    if (leaning === "list") return !(couldBeGrid && areOfLength(3)) || (hasStates && stateCount > 2);
    return areOfLength(3) && hasStates && !couldBeGrid && leaning !== "grid";
  }
  if (!couldBeGrid) return isBracketed || !(areStates(below) && hasRepeats(below));
  if (hasRepeats(sample)) return false;
  if (leaning) return leaning !== "grid";
  if (sample.some((row) => Math.max(...row) > 1)) return true;
  if (sample.length < 3 && !isBracketed) return false;
  const advice = 'put a line "x,y" above them for coordinates, or a line "!" for a grid';
  throw reading.error(lines[0].index, `these pairs could be coordinates, or a grid two cells wide; ${advice}`);
}

/** The first rows, for as long as each is two or three whole numbers. `stray` is the row that was not. */
function leadingNumbers(rows: Rows, most: number): { sample: number[][]; lines: Row[]; stray?: Row } {
  const [sample, lines]: [number[][], Row[]] = [[], []];
  for (const row of rows) {
    if (/^[\s,;]*$/.test(row.text) || COMMENT.test(row.text)) continue;
    const numbers = row.text.length < LONGEST_ROW ? fieldsOf(row.text).map((field) => Number(wholeOf(field))) : [];
    if (numbers.length < 2 || numbers.length > 3 || numbers.some(Number.isNaN)) return { sample, lines, stray: row };
    sample.push(numbers);
    if (lines.push(row) === most) break;
  }
  return { sample, lines };
}

/** In `11 1` the ones are live cells among blanks, even under a size, and `01 10` is no way to write numbers. */
function isPictureOfDigits(lines: Row[], figures: readonly number[]): boolean {
  const text = lines.map((line) => line.text).join("\n");
  const isUnderSize = figures.length === 0 && /^(1 \d+|\d+ 1)\n[1 ]+$/.test(text);
  return isUnderSize || /^[1 \n]+$/.test(text) || (!/[2-9]/.test(text) && /(?<![\d.+])0\d/.test(text));
}

/**
 * Programs often put the board's size above a bare list, or `-1 -1` below it, and either looks like a cell. It is none
 * if it lies beyond all the others and touches none of them. If it touches one, it could be either.
 */
export function endsOfList(rows: Rows, reading: Reading): { size?: Row; endMark?: Row } {
  const numbers = new Float64Array(3);
  let [first, last]: (Row | undefined)[] = [];
  let [width, height, x, y, count] = [0, 0, 0, 0, 0];
  let [mostX, mostY, isSizeTouched, isMarkTouched] = [0, 0, false, false];
  for (const row of rows) {
    const isPlain = readPlainRow(row.text, numbers) > 1;
    const pair = isPlain ? numbers : fieldsOf(row.text).map(Number);
    if (Number.isNaN(pair[0] + pair[1])) continue;
    if (Math.min(x, y) < 0) return {};
    [x, y, last] = [pair[0], pair[1], row];
    if (count++ === 0) [first, width, height] = [row, x, y];
    else {
      [mostX, mostY] = [Math.max(mostX, x), Math.max(mostY, y)];
      isSizeTouched ||= Math.abs(x - width) <= 1 && Math.abs(y - height) <= 1;
    }
    isMarkTouched ||= x === 0 && y === 0;
  }
  if (!first || !last || count < 4) return {};
  const refuse = ({ index, text }: Row, what: string) =>
    reading.error(
      index,
      `${quote(text.trim())} could be a cell or ${what}; remove it, or put a line "x,y" above the list`,
    );
  // Either side may come first. Where cells are counted from 1, the last may equal the size.
  const room = Math.max(Math.min(width - mostX, height - mostY), Math.min(height - mostX, width - mostY));
  if (isSizeTouched ? room > 0 : room === 0 && Math.min(width, height) > 2) throw refuse(first, "the board's size");
  const size = room > 0 ? first : undefined;
  const endMark = x === -1 && y === -1 ? last : undefined;
  // In a short list a cell may lie beyond the rest by chance, so the pair must also look like a size.
  const isRound = width === height || (width % 10 === 0 && height % 10 === 0);
  if (size && !endMark && !isRound && count < LONG_LIST) throw refuse(size, "the board's size");
  if (endMark && isMarkTouched && !size) throw refuse(endMark, "a mark for the end");
  return { size, endMark };
}

// The lines of figures above a grid: its size, and perhaps a count of generations. In a grid that is drawn with digits
// they may look like rows. They are skipped if they cannot be rows, or if they give the grid's true size. If they give
// its true size and could be rows as well, the file is refused.
import { quote } from "../../base/text.js";
import { firstOf, type Reading, type Row, type Rows } from "./rows.js";

/** A line such as `5`, `5 5`, `5x5`, `(5, 5)` or `20 20 100`. */
const FIGURES = /^\s*(?:0|\(?[1-9]\d*(?:(?:\s*[x×,;]\s*|\s+)(?:0|[1-9]\d*)){0,3}\)?)[,;\s]*$/i;
/** Ones with more than a blank before them, or zeros and ones that are parted, are cells and never a size. */
const CELLS = /^(?= |.*1 {2,}1)[1 ]+$|^\s*[01]([\s,;]+[01])+[\s,;]*$/;

export const MOST_FIGURE_LINES = 5;
const ROWS_SAMPLED = 64;

export const isFigures = ({ text }: Row) => FIGURES.test(text) && !CELLS.test(text);
const numbersIn = (lines: Row[]) => lines.flatMap(({ text }) => text.match(/\d+/g) ?? []).map(Number);

/** The first lines that are not rows, if the lines are a grid. */
export interface Sizes {
  readonly lines: Row[];
  /** Whether they give the true size of the rows below them. */
  readonly areTrue: boolean;
  /** Why the grid must be refused, if a line could be a size or a row. */
  readonly doubt?: Error;
}

/** With `isProper`, a line that looks like the other rows is one of them, whatever it says. */
export function sizesAbove(rows: Rows, isProper: boolean, reading: Reading): Sizes {
  const lines = firstOf(rows, ROWS_SAMPLED);
  const most = lines.findIndex((line, at) => !isFigures(line) || at === MOST_FIGURE_LINES || !lines[at + 1]);
  if (most <= 0) return { lines: [], areTrue: false };
  const figures = lines.slice(0, most);
  const below = new RowSample(lines.slice(most), reading.rule.states.length);
  // Above rows of digits, a line of their width with another digit is a faulty row, which readGrid will report.
  const least =
    figures.findLastIndex((line) => below.isForeign(line) && !(below.hasDigits && below.isAsWide(line))) + 1;
  const all = trueSizesIn(figures, rows, below).filter(({ count }) => count >= least);
  // A size that takes a likely row for its extra figures is a last resort, for when the first line is no row.
  const likely = all.filter(({ count, hasExtra }) => !hasExtra || !below.couldHave(figures[count - 1]));
  const trueSizes = likely.length > 0 || below.couldHave(figures[0]) ? likely : all;
  const { count = least, hasExtra = false } = trueSizes.at(-1) ?? {};

  // The other reading skips fewer lines: those of a shorter true size, all but an extra figure, or none.
  const fewer = trueSizes.at(-2)?.count ?? (hasExtra ? count - 1 : 0);

  const couldBeRows = fewer < count && figures.slice(fewer, count).every((line) => below.couldHave(line));
  if (couldBeRows && isProper) return { lines: figures.slice(0, fewer), areTrue: fewer > 0 };

  const sizes = { lines: figures.slice(0, count), areTrue: trueSizes.length > 0 };
  const doubt = ({ text, index }: Row, what: string) =>
    reading.error(index, `${quote(text.trim())} could be a size or ${what}`);
  if (couldBeRows)
    return { ...sizes, doubt: doubt(figures[fewer], 'a row; remove it, or put a first line "!" for a row') };
  if (count === most || !below.isPadded || below.isAsWide(figures[count])) return sizes;
  return {
    ...sizes,
    doubt: doubt(figures[count], "a short row; remove it, or fill it out to the width of the others"),
  };
}

/** Each count of lines whose figures start with the size of all that is below them. `hasExtra` if more figures follow. */
function trueSizesIn(figures: Row[], rows: Rows, below: RowSample): { count: number; hasExtra: boolean }[] {
  const lineNumbers: number[] = [];
  let [lineCount, filledCount] = [0, 0];
  for (const { text } of rows) {
    lineCount++;
    if (text.trim() !== "" && filledCount++ < figures.length) lineNumbers.push(lineCount);
  }
  return lineNumbers.flatMap((lineNumber, at) => {
    const count = at + 1;
    const numbers = numbersIn(figures.slice(0, count));
    const [first, second = first] = numbers;
    const mostRows = below.mayBeTrimmed ? lineCount - lineNumber : filledCount - count;
    const isHeight = (side: number) => side >= filledCount - count && side <= mostRows;
    const isSize = (height: number, width: number) =>
      height * width > 1 && isHeight(height) && below.mayHaveWidth(width);
    const isOnOneLine = isHeight(1) && first > 1 && first * second === below.width;
    const isHeightAlone = numbers.length === 1 && first > 1 && isHeight(first);
    if (isSize(first, second) || isSize(second, first) || isOnOneLine || isHeightAlone)
      return { count, hasExtra: numbers.length > 2 };
    return isSize(first, first) ? { count, hasExtra: true } : [];
  });
}

/** Some lines that are certainly rows, to compare a line of figures with. */
class RowSample {
  readonly width: number;
  readonly hasDigits: boolean;
  /** Whether the rows are filled out to one width with empty cells, so that a short one is out of place. */
  readonly isPadded: boolean;
  /** Whether rows may leave out empty cells, so that a blank line may be a row. */
  readonly mayBeTrimmed: boolean;
  /** Whether all the rows of the grid seem to have one width. Rows among blanks may stop at their last live cell. */
  private readonly isRectangle: boolean;
  private readonly areBlanksSpacing: boolean;
  private readonly text: string;
  private readonly separator: string;
  private readonly symbols: Set<string>;

  constructor(
    rows: Row[],
    private readonly stateCount: number,
  ) {
    const text = rows.map((row) => row.text).join("\n");
    // Among ones, a blank is an empty cell. Among other numbers it is only spacing.
    this.areBlanksSpacing = /^[\d .e+\n-]+$/.test(text) && /[02-9]/.test(text);
    this.text = this.areBlanksSpacing ? text.replace(/^ +| +$/gm, "") : text;
    const arePartedByBlanks = this.areBlanksSpacing && /\d +\d|^\s*(\d\.0+(e\S+)?(\s+|$))+$/.test(this.text);
    this.separator = /[;,\t]/.exec(this.text)?.[0] ?? (arePartedByBlanks ? " " : "");
    const cells = rows.map((row) => this.cellsOf(row));
    this.hasDigits = /\d/.test(this.text);
    const lastCells = cells.map((row) => row.at(-1));
    this.symbols = new Set(cells.flat());
    this.width = Math.max(...cells.map(({ length }) => length));
    const mayStopShort = this.separator === "" && /^[1\s]+$/.test(this.text) && !lastCells.includes("");
    this.isRectangle = !mayStopShort && cells.every(({ length }) => length === this.width);
    this.mayBeTrimmed = !this.isRectangle || this.symbols.has("") || this.symbols.size === 1;
    this.isPadded = this.isRectangle && rows.length > 2 && (lastCells.includes("0") || lastCells.includes("."));
  }

  private cellsOf({ text }: Row): string[] {
    const row = this.areBlanksSpacing ? text.trim().replace(/ +/g, " ") : text;
    return row.split(this.separator).map((cell) => cell.trim());
  }

  /** Whether a line has a symbol that the rows lack, and that they would not use for any state. */
  isForeign(line: Row): boolean {
    const [drawsEmptyOtherwise, drawsAliveOtherwise] = [/[^\s1-9,;]|^ | {2}/m, /[^\s\d.,;_-]/];
    const isState = (symbol: string) =>
      Number(symbol) < this.stateCount && !(symbol === "0" ? drawsEmptyOtherwise : drawsAliveOtherwise).test(this.text);
    return this.cellsOf(line).some((symbol) => symbol !== "" && !this.symbols.has(symbol) && !isState(symbol));
  }

  isAsWide(line: Row): boolean {
    return this.isRectangle && this.cellsOf(line).length === this.width;
  }

  couldHave(line: Row): boolean {
    return !this.isForeign(line) && (!this.isRectangle || this.isAsWide(line));
  }

  /** Rows among blanks may also have two columns to a cell. */
  mayHaveWidth(width: number): boolean {
    return width === this.width || (this.mayBeTrimmed && 2 * width >= this.width);
  }
}

/** Under its size, a whole board may be on one line. Only a square one is sure to fold the right way. */
export function folded(rows: Rows, sizes: Row[], reading: Reading): Rows {
  const [first, second = first] = numbersIn(sizes);
  const [line, other] = firstOf(rows, 2);
  if (!line || other || !(first > 1 && second > 1)) return rows;
  const cells = [...line.text.matchAll(/[\s,;]/.test(line.text.trim()) ? /[^\s,;]+/g : /\S/gu)];
  if (cells.length !== first * second) return rows;
  if (first !== second) {
    const cause = `this line holds all the cells, but the rows could be ${first} or ${second} long`;
    throw reading.error(line.index, `${cause}; put each row on a line of its own`);
  }
  return Array.from({ length: first }, (_, y) => {
    const [start, last] = [cells[y * first].index, cells[y * first + first - 1]];
    return { text: line.text.slice(start, last.index + last[0].length), index: line.index + start };
  });
}

// The lines of figures above a grid: its size, and perhaps a count of generations. In a grid that is drawn with digits
// they may look like rows. They are skipped if they cannot be rows, or if they give the grid's true size. If they give
// its true size and could be rows as well, the file is refused.

import { firstOf, type Reading, type Row, type Rows } from "./rows.js";

/** A line such as `5`, `5 5`, `5x5`, `(5, 5)` or `20 20 100`. */
const FIGURES = /^\s*(?:0|\(?[1-9]\d*(?:(?:\s*[x×,;]\s*|\s+)(?:0|[1-9]\d*)){0,3}\)?)[,;\s]*$/i;
/** Lines such as `  11`, `1   1` and `1,0,1` are cells, and never a size. */
const CELLS = /^(?= |.*1 {2,}1)[1 ]+$|^\s*[01]([\s,;]+[01])+[\s,;]*$/;

export const MOST_FIGURE_LINES = 5;

export const isFigures = ({ text }: Row) => FIGURES.test(text) && !CELLS.test(text);
export const isStateNumber = ({ text }: Row, stateCount: number) =>
  /^\s*(0|[1-9]\d*)\s*$/.test(text) && Number(text) < stateCount;
const numbersIn = (lines: Row[]) => lines.flatMap(({ text }) => text.match(/\d+/g) ?? []).map(Number);

/** The first lines that are not rows, if the lines are a grid. */
export interface Sizes {
  readonly lines: Row[];
  /** Whether they give the true size of the rows below them. */
  readonly areTrue: boolean;
  /** Why the grid must be refused, if a line could be a size or a row. */
  readonly doubt?: Error;
}

export function sizesAbove(rows: Rows, reading: Reading): Sizes {
  const sample = firstOf(rows);
  const indent = Math.min(...sample.map(({ text }) => text.search(/[^ ]/)));
  const lines = sample.map(({ text, index }) => ({ text: text.slice(indent), index: index + indent }));
  const most = lines.findIndex((line, at) => !isFigures(line) || at === MOST_FIGURE_LINES || !lines[at + 1]);
  if (most <= 0) return { lines: [], areTrue: false };
  const figures = lines.slice(0, most);
  const below = new RowSample(lines.slice(most), reading.rule.states.length);
  const least = figures.findLastIndex((line) => below.rulesOut(line)) + 1;
  const trueSizes = trueSizesIn(figures, rows, below).filter(({ count }) => count >= least);
  // A size that takes a likely row for its extra figures is a last resort, for when the first line is no row.
  const likely = trueSizes.filter(({ count, hasExtra }) => !hasExtra || !below.couldHave(figures[count - 1]));
  const [best, second] = (likely.length > 0 || below.couldHave(figures[0]) ? likely : trueSizes).reverse();
  const count = best?.count ?? least;
  // The other reading skips fewer lines: those of a shorter true size, all but an extra figure, or none.
  const fewer = second?.count ?? (best?.hasExtra ? count - 1 : 0);

  let doubt: Error | undefined;
  if (fewer < count && figures.slice(fewer, count).every((line) => below.couldHave(line))) {
    if (reading.isProper) return { lines: figures.slice(0, fewer), areTrue: fewer > 0 };
    doubt = reading.doubt(figures[fewer], "a size or a row", 'remove it, or put a first line "!" for a row');
  } else if (count < most && below.isPadded && !below.isAsWide(figures[count])) {
    doubt = reading.doubt(figures[count], "a size or a short row", "remove it, or fill it out to the others' width");
  }
  return { lines: figures.slice(0, count), areTrue: best !== undefined, doubt };
}

/** Each count of lines whose figures start with the size of all that is below them, and whether more figures follow. */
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
    const [a, b = a] = numbers;
    // An empty last row leaves no line, unless a line break follows it.
    const mostRows = below.mayBeTrimmed ? lineCount - lineNumber + 1 : filledCount - count;
    const isHeight = (side: number) => side >= filledCount - count && side <= mostRows;
    const isSize = (height: number, width: number) => height * width > 1 && isHeight(height) && below.fits(width);
    const isOnOneLine = a > 1 && isHeight(1) && a * b === below.width;
    const isHeightAlone = a > 1 && isHeight(a) && numbers.length === 1;
    if (isSize(a, b) || isSize(b, a) || isOnOneLine || isHeightAlone) return { count, hasExtra: numbers.length > 2 };
    return isSize(a, a) ? { count, hasExtra: true } : [];
  });
}

/** Some lines that are certainly rows, to compare a line of figures with. */
class RowSample {
  readonly width: number;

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
    const mayBeColumn = stateCount > 10 && rows.every((row) => isStateNumber(row, stateCount));
    this.separator = /[;,\t]/.exec(this.text)?.[0] ?? (arePartedByBlanks || mayBeColumn ? " " : "");
    const cells = rows.map((row) => this.cellsOf(row));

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
  private isForeign(line: Row): boolean {
    const [drawsEmptyOtherwise, drawsAliveOtherwise] = [/[^\s1-9,;]|^ | {2}/m, /[^\s\d.,;_-]/];
    const isState = (symbol: string) =>
      Number(symbol) < this.stateCount && !(symbol === "0" ? drawsEmptyOtherwise : drawsAliveOtherwise).test(this.text);
    return this.cellsOf(line).some((symbol) => symbol !== "" && !this.symbols.has(symbol) && !isState(symbol));
  }

  isAsWide(line: Row): boolean {
    return this.isRectangle && this.cellsOf(line).length === this.width;
  }

  /** Above rows of digits, a line of their width with another digit is a faulty row, which readGrid will report. */
  rulesOut(line: Row): boolean {
    return this.isForeign(line) && !(/\d/.test(this.text) && this.isAsWide(line));
  }

  couldHave(line: Row): boolean {
    return !this.isForeign(line) && (!this.isRectangle || this.isAsWide(line));
  }

  /** Rows among blanks may also have two columns to a cell. */
  fits(width: number): boolean {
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

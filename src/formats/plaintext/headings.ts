// The words around a grid or a list: titles, captions, and the names or numbers of columns.
import { counted, listOf, quote } from "../../base/text.js";
import type { DescriptionBuilder } from "../description.js";
import { type Columns, columnsOfHeader } from "./coordinates.js";
import { firstOf, linesOf, type Reading, type Row, type Rows } from "./rows.js";
import { familiarSymbols } from "./symbols.js";

export const MOST_HEADINGS = 100;
const MOST_HEADINGS_QUOTED = 3;
/** A line is judged by this many characters. */
const START_LENGTH = 200;
/** `width = 3`, `#N glider`, or the columns `V1,V2`. */
const LABEL = /^[#/\s]*\p{L}+\s*[:=]|^#[A-Z]\s|^[\s",;]*\p{L}+\d+"?([,;\t]"?\p{L}+\d+"?)+/u;

/** The lines that may still hold cells. It shrinks from both ends, and what it skips is kept as comments. */
export class Remainder {
  readonly skipped: string[] = [];
  start = 0;
  end: number;

  constructor(
    readonly reading: Reading,
    private readonly description: DescriptionBuilder,
  ) {
    this.end = reading.source.length;
  }

  get lines(): Rows {
    return linesOf(this.reading.source, this.start, this.end);
  }

  /** The first lines that are not blank. */
  first(count: number): Row[] {
    return firstOf(this.lines, count);
  }

  /** Moves the start past a line, and past any blank lines after it. */
  pass(line: Row): void {
    this.start = line.index + line.text.length;
    this.start = this.first(1)[0]?.index ?? this.end;
  }

  keepAsComment(line: string): void {
    if (/^[\s,;]*$/.test(line) || isRuling(line)) return;
    this.skipped.push(line.trim());
    this.description.add("comment", line.trim());
  }

  skip(lines: Row[]): void {
    for (const line of lines) {
      this.keepAsComment(line.text);
      this.pass(line);
    }
  }
}

export function skippedNote(skipped: string[]): string {
  const others = skipped.length - MOST_HEADINGS_QUOTED;
  const lines = skipped.slice(0, MOST_HEADINGS_QUOTED).map(quote);
  if (others > 0) lines.push(counted(others, "more line"));
  const what = lines.length > 1 ? "seem to be headings or sizes, and were" : "seems to be a heading or a size, and was";
  return `${listOf(lines, "and")} ${what} skipped`;
}

/** Passes a header that names the columns of a list, and all above it. NumPy writes the header as a comment. */
export function skipListHeader(rest: Remainder, lastComment = ""): Columns | undefined {
  const lines = rest.first(MOST_HEADINGS);
  const at = lines.findIndex(({ text }) => text.length < 1000 && columnsOfHeader(text));
  const below = lines.slice(at + 1);
  // Above letters, `R C` is a row of a picture.
  if (at < 0 || (below.length > 0 && !below.some(({ text }) => /\d/.test(text)))) {
    return /^\W*\d/.test(lines[0]?.text ?? "") ? columnsOfHeader(lastComment) : undefined;
  }
  rest.skip(lines.slice(0, at));
  rest.pass(lines[at]);
  return columnsOfHeader(lines[at].text);
}

/** Skips the headings, with any figures among them. It gives the last, which may name the columns. */
export function skipHeadings(rest: Remainder): string | undefined {
  const isProse = proseTest(rest.reading);
  const lines = rest.first(MOST_HEADINGS);
  const writesZeros = lines.some(({ text }) => /(^|[,;])0[,;]/.test(text));
  let count = 0;
  for (const [at, { text }] of lines.entries()) {
    const next: string | undefined = lines[at + 1]?.text;
    // A spreadsheet pads the blank row under a title with its separators.
    const isSpacer = count > 0 && count === at && /^[\s,;]+$/.test(text) && writesZeros;
    const isHeading = isProse(text, next) || isRuling(text) || isSpacer;
    const mayBeSizeAboveTitle =
      at <= count + 1 && /^(?=.*[2-9])[\d\s]{1,12}$/.test(text) && !/\d\s+\d/.test(next ?? "");
    if (isHeading || (next && isColumnNumbers(lines[at], next, rest.reading))) count = at + 1;
    else if (!mayBeSizeAboveTitle) break;
  }
  rest.skip(lines.slice(0, count));
  return lines[count - 1]?.text;
}

/** Words end the rows. They are a caption, or the heading of another pattern. */
export function endAtProse(rest: Remainder): void {
  const isProse = proseTest(rest.reading);
  // The first row has none above it, so it is compared with the second.
  let previous = rest.first(2)[1]?.text ?? "";
  let end: number | undefined;
  for (const { text, index } of rest.lines) {
    const isCommentInList = text.startsWith("# ") && /^\s*-?\d+[\s,]+-?\d+\s*$/.test(previous);
    if (text.trim() === "" || isCommentInList) continue;
    if (isProse(text, previous) || (end !== undefined && isRuling(text))) {
      end ??= index;
      rest.keepAsComment(text);
    } else if (end !== undefined) {
      rest.reading.warnOfSecondPattern(end);
      break;
    } else previous = text;
  }
  rest.end = end ?? rest.end;
}

/** The top or the bottom of a frame, or a line under a title or a table's header. `|---|` is a row of dashes. */
export const isRuling = (line: string) =>
  /^\s*((?!\|-+\|\s*$)[+|][+|: ]*[-=][-=+|: ]*[+|]|={3,}|[┌└├╔╚╭╰][─═┬┴┼]+.)\s*$/.test(line);

/** Gives the test for whether a line is words, and not a row. `neighbour` is a line beside it that may be a row. */
export function proseTest(reading: Reading): (line: string, neighbour?: string) => boolean {
  const familiar = new Set(familiarSymbols(reading).map((each) => (each.length > 1 ? each.toLowerCase() : each)));
  const areCells = (word: string) => familiar.has(word.toLowerCase()) || [...word].every((each) => familiar.has(each));
  const isRow = (line: string) => (line.slice(0, START_LENGTH).match(/\p{L}+/gu) ?? []).every(areCells);
  return (line, neighbour = "") => {
    if (!/\p{L}/u.test(line)) return false;
    const start = line.length > START_LENGTH ? line.slice(0, START_LENGTH).replace(/\p{L}+$/u, "") : line;
    // The e of an exponent is no word.
    const words = start.replace(/\de[+-]?/gi, "0").match(/\p{L}+/gu) ?? [];
    const isSetting = /^\s*\p{L}+\s*[:=]\s*\d/u.test(start);
    if ((words.every(areCells) && !isSetting) || isDamagedRow(start, neighbour)) return false;
    if (LABEL.test(start)) return true;
    // Any two letters may be a grid's two symbols.
    if (new Set(words.join("")).size < 3) return false;
    // A row with stray letters in it draws its other cells as its neighbour does.
    const shared = [...start].filter((each) => /[^\s,;]/.test(each) && neighbour.includes(each)).length;
    const isLikeNeighbour = line.length === neighbour.length ? shared > 0 : shared >= start.length / 2;
    const hasSeveralWords = /\p{L}{2} [\p{L}\d]/u.test(start);
    return hasSeveralWords || !isLikeNeighbour || !isRow(neighbour);
  };
}

/** Whether a line with a word in it, such as `0,#REF!,1`, is still mostly numbers, in as many fields as its neighbour. */
function isDamagedRow(line: string, neighbour: string): boolean {
  const separator = /[,;\t]/.exec(neighbour)?.[0];
  const [fields, others] = [line, neighbour].map((each) => each.trim().split(separator ?? /\s+/));
  const numbers = fields.filter((field) => /^\s*"?-?[\d.]+(e[+-]\d+)?"?\s*$/i.test(field)).length;
  const isAsLong = fields.length === others.length || fields.length > 20;
  return isAsLong && numbers * 2 >= fields.length + (separator ? 0 : 1) && !/^\s*\p{L}+\s*[:=]/u.test(line);
}

/**
 * Whether a line numbers a table's columns, as `,0,1,2`, `[,1] [,2]`, `"V1" "V2"` and `01234` do. Four or more numbers
 * that are all states of the rule could also be a row, and are refused unless the file starts with `!`.
 */
function isColumnNumbers(line: Row, next: string, reading: Reading): boolean {
  const { text } = line;
  if (/^(\s*(\[,\d+\]|"?V\d+"?)){2,}\s*$/.test(text)) return true;
  const isPacked = /^\s*0?123\d*\s*$/.test(text);
  const numbers = text.match(isPacked ? /\d/g : /[^\s,;"]+/g) ?? [];
  const first = Number(numbers[0]);
  const countsUp = numbers.every((each, at) => each === String(isPacked ? (first + at) % 10 : first + at));
  if (!countsUp || numbers.length < 2 || first > 1) return false;
  const isAboveRowNumbers = /^[,;\t]0/.test(text) && /^0[,;\t]/.test(next);
  const isAboveOtherSymbols = first === 0 && /^\D*[^\d\s,;]\D*$/.test(next);
  const passesStates = numbers.length > 2 && first + numbers.length > reading.rule.states.length;
  if (isAboveRowNumbers || isAboveOtherSymbols || passesStates) return true;
  if (numbers.length < 4 || reading.isProper) return false;
  throw reading.doubt(line, "the numbers of the columns or a row", 'remove it, or put a first line "!" for a row');
}

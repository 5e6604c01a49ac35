// Plaintext (.cells), and every other text that draws a grid or lists coordinates. This finds the rows among
// comments and headings; grid.ts or coordinates.ts then reads them.
import { LifeError } from "../../base/error.js";
import { counted, listOf, quote } from "../../base/text.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { builtInRule } from "../reading/built-in-rule.js";
import { SourceText } from "../reading/source-text.js";
import { endsOfList, isList, PAIRS_NOTE } from "./bare-list.js";
import { bracketedRows, checkAfterList, listStart, readBracketed } from "./brackets.js";
import { type Comments, isOrnament, readComments } from "./comments.js";
import { type Columns, columnsOfHeader, fieldsOf, PLAIN_COLUMNS, readCoordinates } from "./coordinates.js";
import { type Content, readGrid } from "./grid.js";
import {
  folded,
  isColumnNumbers,
  isRuling,
  narrowed,
  proseTest,
  sizeLineCount,
  withoutFrame,
  withoutRowNumbers,
} from "./headings.js";
import { layoutOf } from "./layout.js";
import { firstOf, linesOf, piecesOf, Reading, type Row, type Rows, ruleNamed } from "./rows.js";

const MOST_HEADINGS = 100;
const MOST_HEADINGS_QUOTED = 3;
const RULE_HEADING = /^[#/\s]*(?:rules?\s*[:=]?|(?<=#)R\s)\s*(\S+)\s*$/i;
/** NumPy prints its own numbers as `np.int64(3)`. */
const NUMPY_NUMBER = /\bnp\.(?:u?int|float)\d+\(([^()]*)\)/g;

export async function readPlaintext(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const text = new SourceText(bytes);
  const comments = readComments(text);
  const source = text
    .slice(comments.start, comments.end)
    .replace(NUMPY_NUMBER, (all, number) => number.padStart(all.length));
  const ruleName = comments.rule ?? ruleInHeadings(source);
  const rule = options.rule ?? (await ruleNamed(ruleName, options));
  const reading = new Reading(source, rule, options, { text, sourceStart: comments.start });
  const reader = new TextReader(reading, comments, bytes[text.skipSpace(0)] === "!".charCodeAt(0));
  const content = reader.read();
  if (content.size?.height === 0 && comments.rule === undefined) throw reader.noCells();
  if (comments.end < bytes.length) reading.warnings.push(text.secondPattern(comments.end));
  reader.tellOfSkipped();
  const { notes, warnings } = reading;
  return { ...comments.description.build(), ...content, rule: ruleName, notes, warnings };
}

function ruleInHeadings(source: string): string | undefined {
  const values = firstOf(linesOf(source), MOST_HEADINGS).map(({ text }) => RULE_HEADING.exec(text)?.[1]);
  return values.find((value) => value && builtInRule(value));
}

class TextReader {
  private readonly isProse: ReturnType<typeof proseTest>;
  private readonly skipped: string[] = [];
  /** The rows lie between these indices. */
  private start = 0;
  private end: number;

  /** A file that starts with `!` is plaintext proper, and so a grid. */
  constructor(
    private readonly reading: Reading,
    private readonly comments: Comments,
    private readonly isPlaintext: boolean,
  ) {
    this.isProse = proseTest(reading);
    this.end = reading.source.length;
  }

  read(): Content {
    const { reading } = this;
    this.skipOrnaments();
    const columns = this.isPlaintext ? undefined : this.skipHeader();
    const start = listStart(this.next(MOST_HEADINGS), columns !== undefined, reading);
    if (start === undefined) return columns ? this.readColumns(columns) : this.readLines();

    for (const line of linesOf(reading.source.slice(0, start), this.start)) {
      if (/[\r\n]/.test(reading.source[line.index + line.text.length])) this.keep(line.text);
    }
    const rows = bracketedRows(reading, start, (end) => checkAfterList(end, reading));
    if (columns) return readCoordinates(rows, columns, reading);
    const isRound = reading.source[(firstOf(rows, 1)[0]?.index ?? 0) - 1] === "(";
    const leaning = this.isPlaintext ? "grid" : isRound ? "pairs" : undefined;
    return readBracketed(rows, { leaning, stateCount: reading.rule.states.length }, reading);
  }

  private get lines(): Rows {
    return linesOf(this.reading.source, this.start, this.end);
  }

  /** The next lines that are not blank. */
  private next(count: number): Row[] {
    return firstOf(this.lines, count);
  }

  /** Moves the start to the next line after this one that is not blank. */
  private pass(line: Row): void {
    this.start = line.index + line.text.length;
    this.start = this.next(1)[0]?.index ?? this.end;
  }

  /** What is skipped is kept as a comment. */
  private keep(line: string): void {
    if (/^[\s,;]*$/.test(line) || isRuling(line)) return;
    this.skipped.push(line.trim());
    this.comments.description.add("comment", line.trim());
  }

  private skip(line: Row): void {
    this.keep(line.text);
    this.pass(line);
  }

  /** Under a comment, a line of `#` is a row only if the picture or the rule has a use for that character. */
  private skipOrnaments(): void {
    if (!this.comments.hasHashComment) return;
    const drawsHashes = this.reading.ownSymbols.includes("#") || /[^#\s]#|#\./.test(this.reading.source);
    for (const line of this.lines) {
      if (!isOrnament(line.text) || (drawsHashes && line.text.trim() !== "#")) return;
      this.pass(line);
    }
  }

  /** Passes a header that names the columns of a list, and all above it. NumPy writes it as a comment. */
  private skipHeader() {
    const lines = this.next(MOST_HEADINGS);
    const at = lines.findIndex(({ text }) => text.length < 1000 && columnsOfHeader(text));
    // Above letters, `R C` is a row of a picture.
    const isAboveNumbers = (below: Row[]) => below.length === 0 || below.some(({ text }) => /\d/.test(text));
    if (at < 0 || !isAboveNumbers(lines.slice(at + 1))) {
      const comment = this.comments.description.build().comments.at(-1) ?? "";
      return lines.length > 0 && /^\W*\d/.test(lines[0].text) ? columnsOfHeader(comment) : undefined;
    }
    for (const line of lines.slice(0, at)) this.keep(line.text);
    this.pass(lines[at]);
    return columnsOfHeader(lines[at].text);
  }

  /** R and pandas print a number before each row, which has no name in the header. */
  private readColumns(columns: Columns): Content {
    const isNumbered = this.next(1).some(
      ({ text }) => fieldsOf(text).length - 1 === columns.count || /^\s*\[1,\]/.test(text),
    );
    const rows = isNumbered ? withoutRowNumbers(this.lines, true, this.reading) : this.lines;
    return readCoordinates(rows, columns, this.reading);
  }

  private readLines(): Content {
    const { reading } = this;
    const header = this.skipHeadings();
    this.endAtProse();
    if (!this.isPlaintext && this.skipToList()) {
      if (header !== undefined && /^[^,;\t]+([,;\t]\S[^,;\t]*){1,2}$/.test(header)) {
        const cause = `the columns ${quote(header)} do not say where cells are`;
        throw reading.error(reading.source.indexOf(header), `${cause}; call them x and y, or row and col`);
      }
      const { size, endMark } = this.next(2).length > 1 ? endsOfList(this.lines, reading) : {};
      if (size) this.skip(size);
      if (endMark) {
        this.end = endMark.index;
        reading.notes.push(`${quote(endMark.text.trim())} seems to mark the end of the list, and was skipped`);
      }
      reading.notes.push(PAIRS_NOTE);
      return readCoordinates(this.rows, PLAIN_COLUMNS, reading);
    }
    const sizes = this.next(MOST_HEADINGS).slice(0, sizeLineCount(this.lines, reading));
    for (const line of sizes) this.skip(line);
    const expectsRowNumbers = header !== undefined && /^(""|[,;\s]).*\w|^"V1" /.test(header);
    const bare = withoutFrame(
      withoutRowNumbers(folded(this.rows, sizes, reading), expectsRowNumbers, reading),
      reading,
    );
    const rows = this.isPlaintext ? bare : narrowed(bare, reading);
    return readGrid(rows, layoutOf(rows, { ownSymbols: reading.ownSymbols, allowsRuns: this.isPlaintext }), reading);
  }

  /** The lines or, if there is just one, the pieces of it: `.O./..O/OOO` and `0,1,0;0,0,1` have a row in each. */
  private get rows(): Rows {
    const [line, second] = this.next(2);
    if (!line || second) return this.lines;
    const partsRows = (separator: string) =>
      !this.reading.ownSymbols.includes(separator) &&
      line.text.includes(separator) &&
      line.text.split(separator).some((piece) => !/^\s*("?.?"?|\d[.,]0+|[a-z]{4,5})\s*$/iu.test(piece));
    const separator = ["/", "|", ";"].find(partsRows);
    return separator ? piecesOf(line, separator).map(({ text, index }) => ({ text: text.trim(), index })) : this.lines;
  }

  /** Gives the last heading, which may name the columns. */
  private skipHeadings(): string | undefined {
    const lines = this.next(MOST_HEADINGS);
    const isFigures = (line: string) => /^[\d\s]{1,12}$/.test(line) && /[2-9]/.test(line);
    const writesZeros = lines.some(({ text }) => /(^|[,;])0[,;]/.test(text));
    let count = 0;
    for (const [at, { text }] of lines.entries()) {
      // A spreadsheet pads the blank row under a title with its separators.
      const isSpacer = count > 0 && count === at && /^[\s,;]+$/.test(text) && writesZeros;
      const isHeading = this.isProse(text, lines[at + 1]?.text) || isRuling(text) || isSpacer;
      if (isHeading || (at + 1 < lines.length && isColumnNumbers(text, this.reading))) count = at + 1;
      else if (at > count + 1 || !isFigures(text) || /\d\s+\d/.test(lines[at + 1]?.text ?? "")) break;
    }
    for (const line of lines.slice(0, count)) this.skip(line);
    return lines[count - 1]?.text;
  }

  /** Words end the rows. They are a caption, or the heading of another pattern. */
  private endAtProse(): void {
    let [previous, end] = ["", -1];
    for (const { text, index } of this.lines) {
      const isCommentInList = text.startsWith("# ") && /^\s*-?\d+[\s,]+-?\d+\s*$/.test(previous);
      if (text.trim() === "" || isCommentInList) continue;
      if (this.isProse(text, previous) || (end >= 0 && isRuling(text))) {
        if (end < 0) end = index;
        this.keep(text);
      } else if (end >= 0) {
        this.reading.warnOfSecondPattern(end);
        break;
      } else previous = text;
    }
    if (end >= 0) this.end = end;
  }

  /** If the lines are a bare list of coordinates, passes any sizes and counts above it. */
  private skipToList(): boolean {
    const lines = this.next(MOST_HEADINGS);
    const numbersIn = ({ text }: Row) => (text.match(/\d+/g) ?? []).map(Number);
    const isFigure = ({ text }: Row) => /^\s*\d+(\s*[x×]\s*\d+)?\s*$/i.test(text);
    // A pair is a size too, if a lone figure follows it. So are three or four figures above pairs.
    const isAbovePairs = lines.length > 3 && lines.every((line, at) => at > 0 === (numbersIn(line).length === 2));
    const lastFigure = lines.slice(0, 6).findLastIndex((line, at) => isFigure(line) && at + 1 < lines.length);
    const above = lines.slice(0, isAbovePairs && /^[\d ]+$/.test(lines[0].text) ? 1 : lastFigure + 1);
    const rows = above.length === 0 ? this.rows : linesOf(this.reading.source, lines[above.length].index, this.end);
    const hints = { stateCount: this.reading.rule.states.length, figures: above.flatMap(numbersIn) };
    const isOnesAmongBlanks = lines.length > 2 && lines.slice(1).every(({ text }) => /^[1 ]+$/.test(text));
    const pairsAbove = above.filter((line) => !isFigure(line));
    if (isOnesAmongBlanks || pairsAbove.length > 1 || !isList(rows, hints, this.reading)) return false;
    for (const line of above) this.skip(line);
    return true;
  }

  noCells(): LifeError {
    const [first] = this.skipped;
    if (first === undefined) return new LifeError("bad-pattern", "it holds only comments, and no cells");
    return this.reading.error(
      0,
      `it seems to be text with no pattern in it: ${quote(first)} is neither RLE nor a row of cells`,
    );
  }

  tellOfSkipped(): void {
    const { skipped } = this;
    if (skipped.length === 0) return;
    const others = skipped.length - MOST_HEADINGS_QUOTED;
    const lines = [
      ...skipped.slice(0, MOST_HEADINGS_QUOTED).map(quote),
      ...(others > 0 ? [counted(others, "more line")] : []),
    ];
    const what =
      skipped.length > 1 ? "seem to be headings or sizes, and were" : "seems to be a heading or a size, and was";
    this.reading.notes.unshift(`${listOf(lines, "and")} ${what} skipped`);
  }
}

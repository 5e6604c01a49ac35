// Plaintext (.cells) and the other pictures in text: comment lines, then a line for each row.
import { LifeError } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { MAX_STATES, type Rule } from "../../rules/rule.js";
import { DEFAULT_RULE, type PatternFile, type ReadOptions } from "../format.js";
import { builtInRule, speciesRule } from "../reading/built-in-rule.js";
import { RowCursor } from "../reading/row-cursor.js";
import { type Line, offsetOf, SourceText } from "../reading/source-text.js";
import { isOrnament, readComments } from "./comments.js";
import { type Layout, layoutOf, startsWithSize } from "./layout.js";
import { ALIVE_SYMBOLS, EMPTY_SYMBOLS } from "./recognise.js";

const UNKNOWN = -1;

export function readPlaintext(bytes: Uint8Array, options: ReadOptions): PatternFile {
  const text = new SourceText(bytes);
  const comments = readComments(text);
  const rule = options.rule ?? builtInRule(comments.rule ?? DEFAULT_RULE);
  const { end } = comments;
  let { start } = comments;
  let picture = `${text
    .slice(start, end)
    .replace(/\r\n?/g, "\n")
    .replace(/^[^\S\n]*!.*\n?/gm, "")}\n`;
  const skipLine = () => {
    start = text.nextLine(start);
    picture = picture.slice(picture.indexOf("\n") + 1);
  };

  // Under a comment, a line of `#` is a row only if the picture or the rule has a use for that character.
  const first = () => picture.slice(0, picture.indexOf("\n"));
  const drawsHashes = rule?.states.some(({ symbol }) => symbol === "#") || /[^#\s]#|#\./.test(picture);
  while (comments.hasHashComment && (first().trim() === "#" || !drawsHashes) && isOrnament(first())) skipLine();
  const notes: string[] = [];
  if (startsWithSize(picture)) {
    notes.push(`the first line, ${quote(first().trim())}, seems to give the picture's size, and was skipped`);
    skipLine();
  }

  const layout = layoutOf(picture, bytes[text.skipSpace(0)] === "!".charCodeAt(0));
  const rows = new RowReader(text, rule, layout, options.maxMemory);
  // A table that writes its zeros would write them for an empty row too.
  const skipsBlankLines = layout.kind === "fields" && picture.includes("0");
  for (const line of text.lines(start)) {
    if (line.start >= end) break;
    if (line.emptyBefore > 0 && !skipsBlankLines) rows.cursor.nextRow(line.emptyBefore);
    if (!/^\s*!/.test(line.text) && !(skipsBlankLines && line.text.trim() === "")) rows.read(line);
  }
  if (rows.size.height === 0 && comments.rule === undefined) {
    throw new LifeError("bad-pattern", "it holds only comments, and no cells");
  }
  return {
    ...comments.description.build(),
    cells: rows.cursor.build(),
    isPlaced: false,
    size: rows.size,
    rule: comments.rule,
    notes,
    warnings: end < bytes.length ? [text.secondPattern(end)] : [],
    locateHighestState: () => text.locate(rows.highest.offset),
  };
}

class RowReader {
  readonly cursor: RowCursor;
  readonly size = { width: 0, height: 0 };
  /** The highest state so far, and where it first stands. */
  highest = { state: 1, offset: 0 };
  /** Indexed by character code. */
  private readonly states = new Int16Array(2 ** 16).fill(UNKNOWN);

  constructor(
    private readonly text: SourceText,
    private readonly rule: Rule | undefined,
    private readonly layout: Layout,
    maxMemory: number | undefined,
  ) {
    this.cursor = new RowCursor(maxMemory);
    const define = (symbols: string | undefined, state: number) => {
      for (const symbol of symbols ?? "") this.states[symbol.charCodeAt(0)] = state;
    };
    define(EMPTY_SYMBOLS, 0);
    define(ALIVE_SYMBOLS, 1);
    // The first species is state 1, which every rule has.
    define(speciesRule().states[1].symbol, 1);
    for (const [state, { symbol }] of rule?.states.entries() ?? []) define(symbol, state);
  }

  read(line: Line): void {
    const { layout, cursor, size } = this;
    const isBlank = line.text.trim() === "";
    const width = isBlank
      ? 0
      : layout.kind === "characters"
        ? this.readCharacters(line, layout.indent)
        : layout.kind === "runs"
          ? this.readRuns(line)
          : this.readFields(line, layout.field);
    cursor.nextRow();
    if (!isBlank) [size.width, size.height] = [Math.max(size.width, width), cursor.y];
  }

  /** Each of these three returns the row's width. */
  private readCharacters(line: Line, indent: number): number {
    const row = line.text.trimEnd();
    for (let start = indent, end = start; start < row.length; start = end) {
      const code = row.charCodeAt(start);
      while (row.charCodeAt(end) === code) end++;
      this.add(end - start, this.states[code], line, start);
    }
    return row.length - indent;
  }

  private readRuns(line: Line): number {
    let width = 0;
    for (const { 1: count, 2: symbol, index } of line.text.matchAll(/(\d*)([.O])/g)) {
      this.add(Number(count || 1), this.states[symbol.charCodeAt(0)], line, index);
      width += Number(count || 1);
    }
    return width;
  }

  private readFields(line: Line, field: RegExp): number {
    // In a list of lists, a comma after a row parts it from the next.
    const row = line.text.replace(/\],?\s*$/, "");
    let width = 0;
    for (const { 1: content, index } of row.matchAll(field)) {
      const value = content.length > 1 ? content.replace(/[\s"[\]]/g, "") : content.trim();
      const state = value === "" ? 0 : /^\d/.test(value) ? Number(value.replace(",", ".")) : this.stateOf(value);
      if (!(Number.isInteger(state) && state >= 0 && state < MAX_STATES)) {
        const advice = "a cell is 0 (empty) or 1 (alive), so remove any headings";
        throw this.text.error(offsetOf(line, index), `${quote(value)} is not a cell; ${advice}`);
      }
      this.add(1, state, line, index);
      width++;
    }
    return width;
  }

  private stateOf(symbol: string): number {
    return symbol.length === 1 ? this.states[symbol.charCodeAt(0)] : UNKNOWN;
  }

  private add(length: number, state: number, line: Line, index: number): void {
    if (state === UNKNOWN) throw this.unknownSymbol(line, index);
    if (state > this.highest.state) this.highest = { state, offset: offsetOf(line, index) };
    try {
      this.cursor.run(length, state);
    } catch (error) {
      throw this.text.located(offsetOf(line, index), error);
    }
  }

  private unknownSymbol(line: Line, index: number): LifeError {
    const offset = offsetOf(line, index);
    const other = speciesRule();
    const meant = other.states.find(({ symbol }) => symbol === line.text[index]);
    if (meant) {
      const cause = `"${meant.symbol}" is ${meant.name}, a state that ${this.rule?.id ?? "the rule"} lacks`;
      return this.text.error(offset, `${cause}; use "O" for a live cell, or --rules ${other.id.toLowerCase()}`);
    }
    const own = this.rule?.states.flatMap(({ symbol, name }) => (symbol ? [`${symbol} (${name})`] : [])) ?? [];
    return this.text.stray(
      offset,
      "a text picture",
      `use ${listOf(own.length > 1 ? own : [". (empty)", "O (alive)"], "or")}`,
    );
  }
}

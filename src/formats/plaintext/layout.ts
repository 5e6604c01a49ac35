// How the rows of a grid spell their symbols. It is decided once, from the first rows.
import type { Reading, Rows } from "./rows.js";

/** Is given each run of equal symbols in a row, and the index at which it starts. A blank is the symbol "". */
type Visit = (symbol: string, count: number, index: number) => void;

export interface Layout {
  /** Whether cells are parted from each other, so that a symbol may be a word or a number. */
  readonly hasFields: boolean;
  readonly read: (row: string, visit: Visit) => void;
  /** Faster than `read`, where only the totals matter: it may visit all the runs of a symbol as one. */
  readonly tally?: Layout["read"];
}

/** The blanks that indent every row. They are empty, and say nothing about the other symbols. */
export const INDENT = " ";

/** The symbols that are words, in the form that `symbolOf` gives. */
export const EMPTY_WORDS = ["false", "dead", "off", "no", "empty", "null", "none", "-1"];
export const ALIVE_WORDS = ["true", "alive", "live", "on", "yes"];

/** A row such as `[ ][X][ ]`, whose brackets hold cells and not rows. */
export const BOXED_CELLS = /^\s*(\[.\] ?){2}/u;

const SAMPLE_LENGTH = 2 ** 20;
const NUMBER = /^[+-]?(0|[1-9]\d*)([.,]\d*)?(e[+-]?\d+)?$/i;
/** A character with the marks that modify it, and any that an emoji joins to it. */
const GLYPH = /.[\p{M}\p{Emoji_Modifier}]*(?:\u200d.\p{M}*)*/suy;
const isOneGlyph = (text: string) => glyphAt(text, 0).length === text.length;

function glyphAt(text: string, index: number): string {
  GLYPH.lastIndex = index;
  return GLYPH.exec(text)?.[0] ?? "";
}

/** One spelling for each symbol: `"1"`, `1.` and `1.0e+00` are 1, and `TRUE` is true. */
export function symbolOf(field: string): string {
  if (field.length === 1) return field.trim();
  const bare = field
    .trim()
    .replace(/^(["'])(.*)\1$/s, "$2")
    .replace(/[\ufe0e\ufe0f]/g, "")
    .trim();
  if (NUMBER.test(bare)) return String(Number(bare.replace(",", ".")));
  return isOneGlyph(bare) ? bare : bare.toLowerCase();
}

/** Each match of `field` holds one cell in its first group. */
export function fields(field: RegExp): Layout {
  const read = (row: string, visit: Visit) => {
    for (const match of row.matchAll(field)) visit(symbolOf(match[1]), 1, match.index);
  };
  return { hasFields: true, read };
}

function separatedBy(separator: string): Layout {
  const read = (row: string, visit: Visit) => {
    let index = 0;
    for (const field of row.split(separator)) {
      visit(symbolOf(field), 1, index);
      index += field.length + 1;
    }
  };
  return { hasFields: true, read };
}

const WORD = /("[^"]*"|'[^']*'|[^\s,]+)/g;
/** The items of a list in a program, where a last comma adds no cell. */
export const ITEMS = fields(WORD);

/** dblife's runs, such as `3.2O`. */
const RUNS: Layout = {
  hasFields: false,
  read(row, visit) {
    for (const { 1: count, 2: symbol, index } of row.matchAll(/(\d*)([.O])/g)) visit(symbol, Number(count || 1), index);
  },
};

/** Plain characters are each one unit of a string, and never join the next. */
const NOT_PLAIN = /[^\0-\u02ff\u2500-\u259f]/;
const LAST_PLAIN = 0x259f;
const plainSymbol = (code: number) => (code === 32 || code === 160 ? "" : String.fromCharCode(code));

/** A character to a cell. Tabs that indent every row are skipped. */
export function characters(rows: Rows): Layout {
  const filled = sampleOf(rows).split("\n").slice(0, -1);
  const [tabs, blanks] = [/^(\t*)/, /^\t*([ \u00a0]*)/].map((indent) => commonIndent(filled, indent));
  const reader = (readPlain: typeof plainRuns) => (line: string, visit: Visit) => {
    const row = line.trimEnd();
    const indent = row.length - row.trimStart().length;
    let start = Math.min(tabs, indent);
    if (blanks > 0 && indent >= start + blanks) {
      visit(INDENT, blanks, start);
      start += blanks;
    }
    (NOT_PLAIN.test(row) ? glyphs : readPlain)(row, start, visit);
  };
  return { hasFields: false, read: reader(plainRuns), tally: reader(plainTotals) };
}

function glyphs(row: string, from: number, visit: Visit): void {
  for (let start = from, end = from; start < row.length; start = end) {
    end += glyphAt(row, start).length;
    visit(row[start] === "\t" ? "\t" : symbolOf(row.slice(start, end)), 1, start);
  }
}

function plainRuns(row: string, from: number, visit: Visit): void {
  for (let start = from, end = from; start < row.length; start = end) {
    const code = row.charCodeAt(end++);
    while (end < row.length && row.charCodeAt(end) === code) end++;
    visit(plainSymbol(code), end - start, start);
  }
}

/** How often each plain character is in the row being counted. It is all zeros between rows. */
const totals = new Int32Array(LAST_PLAIN + 1);

function plainTotals(row: string, from: number, visit: Visit): void {
  const firsts: number[] = [];
  for (let at = from; at < row.length; at++) if (totals[row.charCodeAt(at)]++ === 0) firsts.push(at);
  for (const at of firsts) {
    const code = row.charCodeAt(at);
    visit(plainSymbol(code), totals[code], at);
    totals[code] = 0;
  }
}

/** A symbol that the legend or the rule gives a state never parts cells. */
export function layoutOf(rows: Rows, { ownSymbols, isProper }: Reading, isBracketed: boolean): Layout {
  const picture = sampleOf(rows);
  if (BOXED_CELLS.test(picture)) return fields(/\[(.)\]/gu);
  if (isBracketed && /,|["']/.test(picture)) return ITEMS;
  const separator = [";", ",", "|"].find((each) => !ownSymbols.includes(each) && isSeparator(each, picture));
  if (separator) return separatedBy(separator);
  if (areWordsCells(picture, ownSymbols)) {
    if (/\S *\t/.test(picture)) return separatedBy("\t");
    if (areBlanksSeparators(picture, isBracketed)) return fields(/(\S+)/g);
  }
  // A picture draws its live cells with either O or 1, so digits beside an O are counts.
  const hasCounts = /[1-9]/.test(picture) && picture.includes("O") && !/[^\d.O\s]|(?<!\d)0|\d\s/.test(picture);
  if (isProper && hasCounts) return RUNS;
  return characters(rows);
}

/** The first rows that are not blank, each ended by a line feed. */
function sampleOf(rows: Rows): string {
  let sample = "";
  for (const { text } of rows) {
    if (text.trim() === "") continue;
    sample += `${text.replace(/[\r\n]/g, " ")}\n`;
    if (sample.length > SAMPLE_LENGTH) break;
  }
  return sample;
}

/** A bar may also be the live cell of a picture. It parts cells if every row has as many, none beside another. */
function isSeparator(character: string, picture: string): boolean {
  if (character !== "|" || !picture.includes("|")) return picture.includes(character);
  const counts = new Set(picture.match(/^.*\S/gm)?.map((row) => row.split("|").length));
  return counts.size === 1 && !/\|\||[^\s|]{2}|\. \|/u.test(picture);
}

/** Whether nothing between blanks is more than one cell: a character, a known word, or a printed number. */
function areWordsCells(picture: string, ownSymbols: readonly string[]): boolean {
  // `11 1` is a picture, in which the blank is empty. Once there are zeros, `10 0` is two numbers.
  const hasNumbers = /[2-9]|(?<!\S)0\s/.test(picture);
  const number = hasNumbers ? /^((0|[1-9]\d*)(\.\d*)?(e[+-]\d+)?|\.\.\.)$/i : /^[01]\.0*(e[+-]0+)?$/i;
  const words = new Set([...EMPTY_WORDS, ...ALIVE_WORDS, ...ownSymbols.map(symbolOf)]);
  for (const [text] of picture.matchAll(/[^\s"]{2,}/g)) {
    if (!(number.test(text) || words.has(text.toLowerCase()) || isOneGlyph(text))) return false;
  }
  return true;
}

/**
 * A blank may also be an empty cell. So blanks part the cells only if those are words or several numbers, or if the
 * rows line up, with one gap between every two cells.
 */
function areBlanksSeparators(picture: string, isBracketed: boolean): boolean {
  if (/\de[+-]|[a-z]{2}/i.test(picture)) return true;
  if (!/\S +\S/.test(picture)) return false;
  const symbols = new Set(picture.match(/\S+/g));
  const isNumbers = [...symbols].every((symbol) => NUMBER.test(symbol) || symbol === "...");
  if (isNumbers && (isBracketed || symbols.size > 1 || /[2-9]|\./.test(picture))) return true;
  const drawsEmpty = /[._-]/.test(picture) || (symbols.has("0") && symbols.size > 1);
  const gaps = new Set(picture.match(/(?<=\S) +(?=\S)/g));
  if (gaps.size > 1 || (symbols.size === 1 && !isNumbers && !drawsEmpty)) return false;
  const rows = picture.match(/^.*\S/gm) ?? [];
  const isAligned = new Set(rows.map((row) => row.search(/\S/))).size === 1;
  const isRectangle = new Set(rows.map((row) => row.match(/\S+/g)?.length)).size === 1;
  // Rows that draw their empty cells may still stop at the last live one.
  return isAligned && (isRectangle || (drawsEmpty && symbols.size === 2)) && (gaps.has(" ") || symbols.size > 1);
}

function commonIndent(rows: string[], indentOfRow: RegExp): number {
  const lengthOf = (row: string) => indentOfRow.exec(row)?.[1].length ?? 0;
  return rows.reduce((least, row) => Math.min(least, lengthOf(row)), lengthOf(rows[0] ?? ""));
}

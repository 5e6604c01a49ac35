// The lines around a grid or a list that are not part of it: titles, sizes, frames and the names of columns.
import { quote } from "../../base/text.js";
import { firstOf, type Reading, type Row, type Rows, rowsFrom } from "./rows.js";
import { familiarSymbols } from "./symbols.js";

/** A line such as `5`, `5 5`, `5x5`, `(5, 5)` or `20 20 100`. */
const SIZE_LINE = /^\s*\(?[1-9]\d*(?:(?:\s*[x×,;]\s*|\s+)(?:0|[1-9]\d*)){0,3}\)?[,;\s]*$/i;
const MOST_SIZE_LINES = 5;
const START_LENGTH = 200;
const ROWS_SAMPLED = 2 ** 16;
const ROWS_CHECKED = 64;
const LEAST_SPACED_CELLS = 5;

/** The top or the bottom of a frame, or a line under a title. */
export const isRuling = (line: string) => /^\s*([+|][+|: ]*[-=][-=+|: ]*[+|]|={3,}|[┌└├╔╚╭╰][─═┬┴┼]+.)\s*$/.test(line);

/** Gives the test for whether a line is words, and not a row. `neighbour` is a line beside it that may be a row. */
export function proseTest(reading: Reading): (line: string, neighbour?: string) => boolean {
  const familiar = new Set(familiarSymbols(reading).map((each) => (each.length > 1 ? each.toLowerCase() : each)));
  const isFamiliar = (word: string) =>
    familiar.has(word.toLowerCase()) || [...word].every((each) => familiar.has(each));
  const isRow = (line: string) => (line.slice(0, START_LENGTH).match(/\p{L}+/gu) ?? []).every(isFamiliar);
  return (line, neighbour = "") => {
    if (!/\p{L}/u.test(line)) return false;
    const start = line.length > START_LENGTH ? line.slice(0, START_LENGTH).replace(/\p{L}+$/u, "") : line;
    const words = start.replace(/\de[+-]?/gi, "0").match(/\p{L}+/gu) ?? [];
    if (words.every(isFamiliar) && !/^\s*\p{L}+\s*[:=]\s*\d/u.test(start)) return false;
    if (isDamagedRow(start, neighbour)) return false;
    const isLabel = /^[#/\s]*\p{L}+\s*[:=]|^#[A-Z]\s|^[\s",;]*\p{L}+\d+"?([,;\t]"?\p{L}+\d+"?)+/u.test(start);
    if (!isLabel && new Set(words.join("")).size < 3) return false;
    // A row with stray letters in it draws its other cells as the next row does.
    const shared = [...start].filter((each) => /[^\s,;]/.test(each) && neighbour.includes(each)).length;
    const isLikeRow = line.length === neighbour.length ? shared > 0 : shared >= start.length / 2;
    return isLabel || !isLikeRow || /\p{L}{2} \p{L}/u.test(start) || !isRow(neighbour);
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

/** How many of the first lines give the grid's size, or other figures, and are not rows of it. */
export function sizeLineCount(rows: Rows, reading: Reading): number {
  const lines = firstOf(rows, ROWS_SAMPLED);
  const texts = lines.map(({ text }) => text.trim());
  let most = 0;
  while (most < Math.min(MOST_SIZE_LINES, texts.length - 1) && (SIZE_LINE.test(texts[most]) || texts[most] === "0")) {
    most++;
  }
  // Figures with digits that the rows lack are plainly no rows, and nor is any line above them.
  const lastWithDigits = texts.findLastIndex((text) => /[2-9]/.test(text));
  let count = lastWithDigits < most ? lastWithDigits + 1 : 0;
  const isDrawnOtherwise = (from: number) => {
    const rest = texts.slice(from, from + 1000).join("");
    return !rest.includes("1") && /[^\s\d.,;_-]/.test(rest);
  };
  for (let end = most; end > count; end--) {
    const figures = texts.slice(count, end);
    const numbers: string[] = figures.join(" ").match(/\d+/g) ?? [];
    const [next, height] = [texts[end], texts.length - end];
    const sides = [height, next.length, next.split(/[\s,;]+/).length].map(String);
    const isNoState = (text: string) =>
      /\s/.test(text) && text.split(/\s+/).some((n) => Number(n) >= reading.rule.states.length);
    const isNoRow = figures.every((text) => text.length < next.length || /[x×]/.test(text) || isNoState(text));
    const isRight =
      height > 1 && isNoRow && numbers.includes(String(height)) && numbers.every((n) => sides.includes(n));
    const isLarge = numbers.every((number) => Number(number) > 1);
    if ((isRight && numbers.some((number) => Number(number) > 1)) || (isLarge && isDrawnOtherwise(end))) count = end;
  }
  checkIsRow(lines.slice(count), reading);
  return count;
}

/** Above a rectangle of digits, a much shorter `100` may be a count of generations as well as a row. */
function checkIsRow([first, ...rest]: Row[], reading: Reading): void {
  const widths = new Set(rest.map(({ text }) => text.trim().length));
  if (rest.length < 3 || widths.size > 1 || !SIZE_LINE.test(first.text) || !/[02-9]/.test(first.text)) return;
  if (!/\d\d|[2-9]/.test(first.text) || first.text.trim().length + 2 >= rest[0].text.trim().length) return;
  const cause = `${quote(first.text.trim())} could be a size or a short row`;
  throw reading.error(first.index, `${cause}; remove it, or fill it out to the width of the others`);
}

/** Under its size, a whole board may be on one line. Only a square one is sure to fold the right way. */
export function folded(rows: Rows, sizes: Row[], reading: Reading): Rows {
  const [first, second = first] = sizes.flatMap(({ text }) => text.match(/\d+/g) ?? []).map(Number);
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

/** Whether a line numbers a table's columns, as `,0,1,2`, `[,1] [,2]`, `"V1" "V2"` and `01234` do. */
export function isColumnNumbers(line: string, { rule }: Reading): boolean {
  if (/^(\s*(\[,\d+\]|"?V\d+"?)){2,}\s*$/.test(line)) return true;
  const isPacked = /^\s*0?123\d*\s*$/.test(line);
  const numbers = line.match(isPacked ? /\d/g : /[^\s,;"]+/g) ?? [];
  const first = Number(numbers[0]);
  const countsUp = numbers.every((each, at) => each === String(isPacked ? (first + at) % 10 : first + at));
  return numbers.length > 2 && first <= 1 && countsUp && first + numbers.length > rule.states.length;
}

/**
 * The rows without the numbers that count them, if they have them: `1,`, `"1"`, `1:` or R's `[1,]`. Under a header that
 * leaves room for them any such numbers count. Otherwise they must go past the rule's states.
 */
export function withoutRowNumbers(rows: Rows, isExpected: boolean, { rule }: Reading): Rows {
  const label = /^\s*["[]?(\d+)(?:"|,\]|:)?[,;\t ]/;
  const lines = firstOf(rows, ROWS_CHECKED);
  const numbers = lines.map(({ text }) => Number(label.exec(text)?.[1]));
  const countsUp = numbers.length > 1 && numbers[0] <= 1 && numbers.every((each, at) => each === numbers[0] + at);
  if (!countsUp || !(isExpected || numbers[0] + numbers.length > rule.states.length)) return rows;
  return trimmed(rows, label);
}

/**
 * Terminal programs draw a cell two columns wide, to make it square: as `██`, or as a character and a blank. With blanks
 * for the empty cells, the only sign is that every row fits. This gives such rows with one column to a cell.
 */
export function narrowed(rows: Rows, reading: Reading): Rows {
  const parities = new Set<number>();
  const lines: string[] = [];
  let [isSpaced, isDoubled] = [true, true];
  for (const { text } of rows) {
    isSpaced &&= !/\S\S|\t/.test(text);
    isDoubled &&= /^ *(?:([█▓▒░ ])\1)* *$/.test(text);
    if (!isSpaced && !isDoubled) return rows;
    if (text.trim() !== "") lines.push(text);
    for (const { index } of text.matchAll(/\S\S?/g)) if (parities.add(index % 2).size > 1) return rows;
  }
  const picture = lines.join("\n");
  const marks = picture.match(/\S/g) ?? [];
  // Rows that come in equal pairs may be blocks, and few cells fit by chance.
  const isSure = isSpaced
    ? marks.length >= LEAST_SPACED_CELLS &&
      new Set(marks).size === 1 &&
      /\S \S/.test(picture) &&
      /\S.{3,}\S/.test(picture) &&
      !/[\d._-]/.test(picture)
    : lines.some((line, at) => line.trimEnd() !== lines[at ^ 1]?.trimEnd()) && marks.length >= LEAST_SPACED_CELLS;
  if (!isSure || lines.length < 2) return rows;
  reading.notes.push('each cell seems to be drawn two columns wide; a first line "!" makes each column a cell');
  const [parity] = parities;
  return rowsFrom(function* () {
    for (const { text, index } of rows) yield { text: text.slice(parity).replace(/(.).?/g, "$1"), index };
  });
}

/** The rows without the bars at their two ends, or the quotes, if they have them. */
export function withoutFrame(rows: Rows, { ownSymbols }: Reading): Rows {
  const first = firstOf(rows, ROWS_CHECKED).filter(({ text }) => !isRuling(text));
  const isFramed = (frame: RegExp) => first.length > 1 && first.every(({ text }) => frame.test(text));
  if (isFramed(/^\s*("[^"]{2,}"|'[^']{2,}')[\s,;+]*$/)) return trimmed(rows, /^\s*["']/, /(\\n)?["'][\s,;+]*$/);
  if (ownSymbols.includes("|") || !isFramed(/^\s*[|│║].*[^|].*[|│║]\s*$/)) return rows;
  return trimmed(rows, /^\s*[|│║]/, /[|│║]\s*$/);
}

function trimmed(rows: Rows, before: RegExp, after?: RegExp): Rows {
  return rowsFrom(function* () {
    for (const { text, index } of rows) {
      const start = before.exec(text)?.[0].length ?? 0;
      if (!isRuling(text)) yield { text: text.slice(start, after?.exec(text)?.index), index: index + start };
    }
  });
}

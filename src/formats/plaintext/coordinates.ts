// The one reader for a list of coordinates, and how such a list is told from a narrow grid of numbers.
import { listOf, quote } from "../../base/text.js";
import { MAX_STATES } from "../../rules/rule.js";
import { FarCells } from "../reading/far-cells.js";
import type { Content } from "./grid.js";
import { ALIVE_WORDS, EMPTY_WORDS, symbolOf } from "./layout.js";
import type { Reading, Row, Rows } from "./rows.js";
import { stateSaid } from "./symbols.js";

/** Which field of a row holds what. */
export interface Columns {
  readonly x: number;
  readonly y: number;
  readonly state: number;
  readonly generation?: number;
  readonly ignored?: readonly string[];
  /** How many fields a row has, under a header. */
  readonly count?: number;
}

export const PLAIN_COLUMNS: Columns = { x: 0, y: 1, state: 2 };

const COLUMN_NAMES = {
  x: /^(x|(cell|pos)_?x|x_?(pos|coord(inate)?)|col(umn)?|c|j)$/,
  y: /^(y|(cell|pos)_?y|y_?(pos|coord(inate)?)|row|r|i)$/,
  state: /^(state|status|value|val|(is_?)?(alive|live)|species|type|cell|on)$/,
  generation: /^(gen(eration)?|step|tick|time|t|frame)$/,
};

/** A whole number, perhaps with a fraction of 0, and exact at any size. */
const WHOLE = /^[+-]?\d+(?=(\.0*)?$)/;
const NAMED_FIELD = /["']?(\w+)["']?\s*[:=]\s*("[^"]*"|[^\s,]+)/g;
/** A spreadsheet's `#REF!` or `#N/A` is no comment, and nor is a row of a picture. */
const COMMENT = /^\s*#(?![A-Z]+[!/?]).*\p{L}{2}/u;
const PLAIN_ROW = /^(-?\d+)(?:, ?| )(-?\d+)(?:(?:, ?| )(\d+))?$/;

function fieldsOf(text: string): string[] {
  const plain = PLAIN_ROW.exec(text);
  if (plain) return plain[3] === undefined ? [plain[1], plain[2]] : plain.slice(1);
  const separator = [";", "\t", ",", "|"].find((each) => text.trim().includes(each)) ?? /\s+/;
  const fields = text
    .trim()
    .split(separator)
    .map((field) => field.trim().replace(/^(["'])(.*)\1$/, "$2"));
  while (fields.at(-1) === "") fields.pop();
  return fields;
}

function wholeOf(field = ""): string | undefined {
  return WHOLE.exec(field)?.[0] ?? (/[.,e]/i.test(field) ? WHOLE.exec(symbolOf(field))?.[0] : undefined);
}

function columnsNamed(fields: string[]): Columns | undefined {
  const names = fields.map((field) => field.toLowerCase());
  // A column called x wins over one called c or j.
  const [x, y, state, generation] = Object.entries(COLUMN_NAMES).map(([role, pattern]) =>
    names.includes(role) ? names.indexOf(role) : names.findIndex((name) => pattern.test(name)),
  );
  if (x < 0 || y < 0) return undefined;
  const ignored = fields.filter((name, at) => ![x, y, state, generation].includes(at) && !/^(|id|index)$/i.test(name));
  return { x, y, state, generation, ignored, count: names.length };
}

/** The columns of a header such as `x,y` or `row col state`. */
export function columnsOfHeader(line: string): Columns | undefined {
  const names = fieldsOf(line.replace(/^\s*#|[()[\]]/g, ""));
  const isWords = names.every((name) => /^[a-z_]?[\w ]*$/i.test(name) && !/^\d/.test(name));
  return isWords && (names.length <= 4 || /[,;\t]/.test(line)) ? columnsNamed(names) : undefined;
}

/** Whether a row names its fields, as `"x": 1, "y": 2` and `row=1, col=2` do. */
export const hasNamedFields = ({ text }: Row) => /^\s*["']?[a-z_]\w*["']?\s*[:=]/i.test(text);

/** Without `columns`, each row names its own fields. */
export function readCoordinates(rows: Rows, columns: Columns | undefined, reading: Reading): Content {
  const far = new FarCells();
  const ignored = new Set(columns?.ignored);
  const states = new Map([...reading.legend].map(([symbol, state]) => [symbolOf(symbol), state]));
  let generation: string | undefined;
  const set = (x: string, y: string, field: string, row: Row) => {
    if (!states.has(field)) states.set(field, states.get(symbolOf(field)) ?? stateOf(field, row, reading));
    try {
      const [left, top] = far.measure(x, y);
      far.builder.set(left, top, states.get(field) ?? 1);
    } catch (error) {
      throw reading.located(row.index, error);
    }
  };
  for (const row of rows) {
    // Long lists are written by programs, and nearly always in this form.
    const plain = columns === PLAIN_COLUMNS && PLAIN_ROW.exec(row.text);
    if (plain) {
      set(plain[1], plain[2], plain[3] ?? "1", row);
      continue;
    }
    const named = columns ? [] : [...row.text.matchAll(NAMED_FIELD)];
    const fields = columns ? fieldsOf(row.text) : named.map((match) => match[2].replaceAll('"', ""));
    if (fields.length === 0 || COMMENT.test(row.text)) continue;
    const at = columns ?? columnsNamed(named.map((match) => match[1]));
    const [x, y] = at ? [wholeOf(fields[at.x]), wholeOf(fields[at.y])] : [];
    if (!at || x === undefined || y === undefined || (columns && fields.length > (at.count ?? 3))) {
      throw reading.error(row.index, `${quote(row.text.trim())} is not a cell; expected its x and y, in whole numbers`);
    }
    if (!columns) for (const name of at.ignored ?? []) ignored.add(name);
    generation ??= fields[at.generation ?? -1];
    if (generation !== fields[at.generation ?? -1]) {
      reading.warnOfSecondPattern(row.index);
      break;
    }
    set(x, y, fields[at.state] ?? (at.count && at.state >= 0 ? "" : "1"), row);
  }
  if (ignored.size > 0)
    reading.notes.push(`the cells' ${listOf([...ignored].slice(0, 8).map(quote), "and")} was ignored`);
  return { cells: far.build(), isPlaced: true, isList: true };
}

function stateOf(field: string, row: Row, reading: Reading): number {
  const symbol = symbolOf(field);
  // A number that the rule lacks is refused later, as it is in every format.
  if (/^\d+$/.test(symbol) && Number(symbol) < MAX_STATES) return Number(symbol);
  const isEmpty = symbol === "" || EMPTY_WORDS.includes(symbol);
  const state = stateSaid(symbol, reading.rule) ?? (isEmpty ? 0 : ALIVE_WORDS.includes(symbol) ? 1 : undefined);
  if (state !== undefined) return state;
  const cause = /^\d+$/.test(symbol)
    ? `state ${symbol} is too high; states go up to ${MAX_STATES - 1}`
    : `it is not clear which state ${quote(field)} stands for; say which with --legend`;
  throw reading.error(row.index, cause);
}

/** The rows that decide between a list and a grid. A grid this tall and two or three cells wide repeats a row. */
const ROWS_SAMPLED = 2 ** 16 + 1;

/** Two coordinates of 1e300 fit in this many characters. */
const LONGEST_ROW = 1000;

export interface ListHints {
  /** What a JSON key says of rows that could be either. Round brackets say so only of pairs. */
  readonly leaning?: "list" | "grid" | "pairs";
  /** Whether the format says that x comes first. */
  readonly isOrderKnown?: boolean;
  readonly isBracketed?: boolean;
  /** How many states the file's author may have had in mind. */
  readonly stateCount: number;
}

interface Numbered {
  readonly row: Row;
  readonly numbers: readonly number[];
}

/** Whether rows with no header are coordinates. If they could as well be a grid, that is an error. */
export function isList(rows: Rows, { leaning, isBracketed, stateCount }: ListHints, reading: Reading): boolean {
  const { sample, stray } = leadingNumbers(rows);
  const areStates = (some: Numbered[]) => some.every(({ numbers }) => numbers.every((n) => n >= 0 && n < stateCount));
  const areOfLength = (length: number) => sample.every(({ numbers }) => numbers.length === length);
  if (!isBracketed && isPictureOfDigits(sample)) return false;
  // The first row may be a size, so it proves nothing.
  const below = sample.slice(1);
  if (stray) {
    // Once the first rows have made a list, a fault in a later one is the list's to report.
    return (areOfLength(2) && !areStates(below)) || (leaning === "list" && /^[-\d\s.]+,[-\d\s.]+$/.test(stray.text));
  }
  if (sample.length === 0) return false;

  const couldBeGrid = areStates(sample);
  const hasRepeats = new Set(sample.map(({ numbers: [x, y] }) => `${x},${y}`)).size < sample.length;
  if (!areOfLength(2)) {
    const hasStates = !hasRepeats && sample.every(({ numbers: [, , state = 1] }) => state > 0 && state < stateCount);
    if (leaning === "list") return !(couldBeGrid && areOfLength(3)) || (hasStates && stateCount > 2);
    return areOfLength(3) && hasStates && !couldBeGrid && leaning !== "grid";
  }
  const [a, b] = sample[0].numbers;
  const isUnderItsSize = !isBracketed && areStates(below) && a * b === 2 * below.length && (a === 2 || b === 2);
  if (!couldBeGrid) return !isUnderItsSize;
  if (hasRepeats) return false;
  if (leaning) return leaning !== "grid";
  if (sample.some(({ numbers }) => Math.max(...numbers) > 1)) return true;
  if (sample.length < 3 && !isBracketed) return false;
  const advice = 'put a line "x,y" above them for coordinates, or a line "!" for a grid';
  throw reading.error(sample[0].row.index, `these pairs could be coordinates, or a grid two cells wide; ${advice}`);
}

/** The first rows, for as long as each is two or three whole numbers. `stray` is the row that was not. */
function leadingNumbers(rows: Rows): { sample: Numbered[]; stray?: Row } {
  const sample: Numbered[] = [];
  for (const row of rows) {
    if (/^[\s,;]*$/.test(row.text) || COMMENT.test(row.text)) continue;
    const numbers = row.text.length < LONGEST_ROW ? fieldsOf(row.text).map((field) => Number(wholeOf(field))) : [];
    if (numbers.length < 2 || numbers.length > 3 || numbers.some(Number.isNaN)) return { sample, stray: row };
    if (sample.push({ row, numbers }) === ROWS_SAMPLED) break;
  }
  return { sample };
}

/** In `11 1` the ones are live cells among blanks, and `01 10` is no way to write numbers. */
function isPictureOfDigits(sample: Numbered[]): boolean {
  const text = sample.map(({ row }) => row.text).join("\n");
  return /^[1 \n]+$/.test(text) || (!/[2-9]/.test(text) && /(?<![\d.+])0\d/.test(text));
}

/** Programs often put the board's size above a bare list, or `-1 -1` below it, and either looks like a cell. */
export function checkEndsAreCells(rows: Rows, reading: Reading): void {
  let first: { row: Row; sides: number[] } | undefined;
  let last: { row: Row; x: number; y: number } | undefined;
  let [count, least, mostX, mostY] = [0, Infinity, -Infinity, -Infinity];
  for (const row of rows) {
    const [x, y] = fieldsOf(row.text).map(Number);
    if (Number.isNaN(x + y)) continue;
    if (last) least = Math.min(least, last.x, last.y);
    if (first) [mostX, mostY] = [Math.max(mostX, x), Math.max(mostY, y)];
    first ??= { row, sides: [x, y] };
    last = { row, x, y };
    count++;
  }
  if (!first || !last || count < 4 || least < 0) return;
  const refuse = ({ index, text }: Row, what: string) =>
    reading.error(
      index,
      `${quote(text.trim())} could be a cell or ${what}; remove it, or put a line "x,y" above the list`,
    );
  // Either side may come first.
  const [short, long] = first.sides.sort((a, b) => a - b);
  if (short > Math.min(mostX, mostY) && long > Math.max(mostX, mostY)) {
    throw refuse(first.row, "the board's size");
  }
  if (last.x === -1 && last.y === -1) throw refuse(last.row, "a mark for the end");
}

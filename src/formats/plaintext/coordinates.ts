// The one reader for a list of coordinates, whatever its rows came from.
import { listOf, quote } from "../../base/text.js";
import { MAX_STATES } from "../../rules/rule.js";
import { EXACT_DIGITS, FarCells } from "../reading/far-cells.js";
import { ALIVE_WORDS, EMPTY_WORDS, symbolOf } from "./layout.js";
import type { Content, Reading, Row, Rows } from "./rows.js";
import { stateSaid } from "./symbols.js";

/** Which field of a row holds what. A column that the list lacks is -1. */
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
  x: /^(x|p?xcor|(cell|pos)_?x|x_?(pos|coord(inate)?)|col(umn)?|c|j)$/,
  y: /^(y|p?ycor|(cell|pos)_?y|y_?(pos|coord(inate)?)|row|r|i)$/,
  state: /^(state|status|value|val|(is_?)?(alive|live|living|active)|species|type|cell|on)\??$/,
  generation: /^(gen(eration)?|step|tick|time|t|frame)$/,
};

/** A whole number, perhaps with a fraction of 0, and exact at any size. */
const WHOLE = /^[+-]?\d+(?=(\.0*)?$)/;
const NAMED_FIELD = /["']?(\w+)["']?\s*[:=]\s*("[^"]*"|[^\s,]+)/g;
/** A spreadsheet's `#REF!` or `#N/A` is no comment, and nor is a row of a picture. */
export const COMMENT = /^\s*#(?![A-Z]+[!/?]).*\p{L}{2}/u;
const [MINUS, ZERO, COMMA, BLANK] = [..."-0, "].map((each) => each.charCodeAt(0));

/**
 * Reads a row such as `-3 4` or `3,4,1` into `numbers`, and gives how many it has; 0 for a row in any other form, or
 * with a number that a double may not hold. Long lists nearly always have this form, so it makes no strings.
 */
export function readPlainRow(text: string, numbers: Float64Array): number {
  for (let count = 0, at = 0; count < 3; ) {
    const sign = text.charCodeAt(at) === MINUS ? -1 : 1;
    const start = sign < 0 ? ++at : at;
    let [value, code] = [0, 0];
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code < ZERO || code > ZERO + 9) break;
      value = value * 10 + code - ZERO;
    }
    if (at === start || at - start > EXACT_DIGITS) return 0;
    numbers[count++] = sign * value;
    if (at === text.length) return count;
    if (code !== COMMA && code !== BLANK) return 0;
    at += text[at + 1] === " " ? 2 : 1;
  }
  return 0;
}

/** The fields of a row, without quotes, and without the empty ones that a spreadsheet pads it with. */
export function fieldsOf(text: string): string[] {
  const separator = [";", "\t", ",", "|"].find((each) => text.trim().includes(each)) ?? /\s+/;
  const fields = text
    .trim()
    .split(separator)
    .map((field) => field.trim().replace(/^(["'])(.*)\1$/, "$2"));
  while (fields.at(-1) === "") fields.pop();
  return fields;
}

/** The digits of a field that is a whole number, however it is spelt: `3`, `3.0` or `3e+00`. */
export function wholeOf(field = ""): string | undefined {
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
  const isWords = names.every((name) => /^[a-z_]?[\w ?]*$/i.test(name) && !/^\d/.test(name));
  return isWords && (names.length <= 4 || /[,;\t]/.test(line)) ? columnsNamed(names) : undefined;
}

/** Whether a row names its fields, as `"x": 1, "y": 2` and `row=1, col=2` do. */
export const hasNamedFields = ({ text }: Row) => /^\s*["']?[a-z_]\w*["']?\s*[:=]/i.test(text);

function namedFieldsOf(text: string): { fields: string[]; at?: Columns } {
  const named = [...text.matchAll(NAMED_FIELD)];
  return {
    fields: named.map((match) => match[2].replaceAll('"', "")),
    at: columnsNamed(named.map((match) => match[1])),
  };
}

/** Without `columns`, each row names its own fields. The cells are added to any that `far` has. */
export function readCoordinates(
  rows: Rows,
  columns: Columns | undefined,
  reading: Reading,
  far = new FarCells(),
): Content {
  const ignored = new Set(columns?.ignored);
  const states = new Map([...reading.legend].map(([symbol, state]) => [symbolOf(symbol), state]));
  const numbers = new Float64Array(3);
  const mayBePlain = columns?.x === 0 && columns.y === 1 && (columns.count ?? 2) === 2 && reading.legend.size === 0;
  let generation: string | undefined;
  let [hasStates, hasOtherGenerations] = [false, false];
  const set = (x: string | number, y: string | number, state: number, row: Row) => {
    try {
      far.set(x, y, state);
    } catch (error) {
      throw reading.located(row.index, error);
    }
  };
  for (const row of rows) {
    const count = mayBePlain ? readPlainRow(row.text, numbers) : 0;
    if (count === 2 || (count === 3 && columns === PLAIN_COLUMNS && numbers[2] >= 0 && numbers[2] < MAX_STATES)) {
      set(numbers[0], numbers[1], count === 2 ? 1 : numbers[2], row);
      continue;
    }
    const { fields, at } = columns ? { fields: fieldsOf(row.text), at: columns } : namedFieldsOf(row.text);
    if (fields.length === 0 || COMMENT.test(row.text)) continue;
    const [x, y] = at ? [wholeOf(fields[at.x]), wholeOf(fields[at.y])] : [];
    if (!at || x === undefined || y === undefined || fields.length > (at.count ?? 3)) {
      throw reading.error(row.index, `${quote(row.text.trim())} is not a cell; expected its x and y, in whole numbers`);
    }

    if (!columns) for (const name of at.ignored ?? []) ignored.add(name);
    generation ??= fields[at.generation ?? -1];
    if (generation !== fields[at.generation ?? -1]) {
      if (!hasOtherGenerations) reading.warnOfSecondPattern(row.index);
      hasOtherGenerations = true;
      continue;
    }
    hasStates ||= at.state >= 0;
    // Under a header, a state that is left out is an empty field.
    const field = fields[at.state] ?? (at.count && at.state >= 0 ? "" : "1");
    if (!states.has(field)) states.set(field, states.get(symbolOf(field)) ?? stateOf(field, row, reading));
    set(x, y, states.get(field) ?? 1, row);
  }
  const cells = far.build();
  if (ignored.size > 0) {
    const names = listOf([...ignored].slice(0, 8).map(quote), "and");
    const { width, height } = cells.bounds;
    if (!hasStates && width > 2n && height > 2n && cells.population === width * height) {
      const cause = `every cell of the board is listed, so ${names} may say which are alive`;
      throw reading.error(0, `${cause}; call that column state, with 0 for an empty cell`);
    }
    reading.notes.push(`the cells' ${names} was ignored`);
  }
  return { cells, isPlaced: true, isList: true };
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

// Finds the cells in JSON, under any key. Their list is read as text, since its numbers may pass 2^53 and as arrays
// it would fill memory; JSON.parse takes the rest of the object.
import { LifeError } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { NO_CELLS } from "../../cells/tiles/builder.js";
import { MAX_STATES } from "../../rules/rule.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { bracketedRows, readBracketed } from "../plaintext/brackets.js";
import { columnsOfHeader, readCoordinates } from "../plaintext/coordinates.js";
import { readGrid } from "../plaintext/grid.js";
import { fields, ITEMS } from "../plaintext/layout.js";
import { readPlaintext } from "../plaintext/reader.js";
import { type Content, piecesOf, Reading, type Row } from "../plaintext/rows.js";
import { ruleNamed } from "../reading/file-rule.js";
import { SourceText } from "../reading/source-text.js";
import { readAnyRle } from "../rle/reader.js";

/** An array of values, or of arrays or objects of values. */
interface List {
  readonly key: string;
  readonly isAtTop: boolean;
  readonly isFlat: boolean;
  readonly start: number;
  readonly end: number;
}

type Read = (reading: Reading) => Content;

const EXAMPLE = '{"generation":0,"rule":"B3/S23","cells":[[0,1],[2,3]]}';
const GRID_KEY = /grid|board|matrix|rows|world|field|map/i;
const LIST_KEY = /cells|live|living|coord|points|positions/i;
/** How a list of cells may start: with a row, a cell that names its x or row, or a string that is not a word. */
const CELLS_START = /^\[\s*(\[|\{[^}]*"(x|row|r|i)"|"(?=[^"]{2})(?![^"]*[a-np-wyz]{2}))/i;
const PLACE_FIELD = /"(x|row|r|i)"\s*:/i;
const STATE_FIELD = /"(?:(?:is_?)?(?:alive|live)|state|status|value)"\s*:\s*([^\s,}]+)/gi;
const MOST_LISTS = 10_000;

const refuse = (cause: string) => new LifeError("bad-pattern", `${cause}; a pattern looks like ${EXAMPLE}`);

export async function readJson(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const text = new SourceText(bytes);
  const json = text.slice(0, bytes.length);
  const { lists, end } = listsIn(json);
  const rest = [...lists, { start: end }].map(({ start }, at) => json.slice(lists[at - 1]?.end ?? 0, start)).join("[]");
  const { rule: ruleName, generation, width, strings } = readFields(rest);
  const spread = spreadCells(lists, json);
  const list = spread ? undefined : chosenList(lists, json, width !== undefined);
  const read: Read | undefined = list ? (reading) => readList(list, width, stateCount, reading) : spread;
  if (!read) return { ...(await readString(strings, ruleName, options)), generation };

  // What is overridden need not be understood, but a file's own rule says whether its triples hold states.
  const own = await ruleNamed(ruleName, options).catch((error) => (options.rule ? undefined : Promise.reject(error)));
  const rule = options.rule ?? own ?? (await ruleNamed(undefined, options));
  const stateCount = (ruleName === undefined ? rule : own)?.states.length ?? MAX_STATES;
  const reading = new Reading(json, rule, options, text);
  const content = read(reading);
  const next = json.slice(end).search(/\S/);
  if (next >= 0 && lists.length > 0) reading.warnOfSecondPattern(end + next);
  const ignored = ruleName === undefined && /"(\w*rule\w*|birth|survival)"\s*:/i.exec(rest);
  if (ignored && !options.rule)
    reading.warnings.push(`the field ${quote(ignored[1])} is ignored; --rules gives a rule`);
  return { ...content, rule: ruleName, generation, comments: [], notes: reading.notes, warnings: reading.warnings };
}

function readList(list: List, width: number | undefined, stateCount: number, reading: Reading): Content {
  const { key, start, end, isFlat, isAtTop } = list;
  const items = isFlat ? reading.source.slice(start + 1, end - 1) : undefined;
  if (items?.trim() === "") return { cells: NO_CELLS, isPlaced: true };
  if (items && width && !/"[^",]{2}/.test(items)) {
    const rows = [...items.matchAll(new RegExp(`(?:[^,]+(?:,|$)){1,${width}}`, "g"))];
    const isWhole = rows.at(-1)?.[0].split(",").length === width;
    if (!isWhole) throw reading.error(start, `this list does not fill rows of the width, ${width}`);
    const placed = rows.map(({ 0: text, index }) => ({ text, index: start + 1 + index }));
    return readGrid(placed, ITEMS, reading);
  }
  const leaning = GRID_KEY.test(key) ? "grid" : LIST_KEY.test(key) ? "list" : undefined;
  const hints = { leaning, stateCount, isOrderKnown: isAtTop && key === "cells" } as const;
  return readBracketed(bracketedRows(reading, start), hints, reading);
}

/** How to read cells that are in no one list: a line each, a list for each field, or a list of objects for each row. */
function spreadCells(lists: List[], json: string): Read | undefined {
  const inside = ({ start, end }: List): Row => ({ text: json.slice(start + 1, end - 1), index: start + 1 });
  if (lists.length === 0) {
    const isCell = /^\s*\{[^{}]*"(x|row)"\s*:\s*-?\d[^{}]*\}\s*\{/i.test(json.slice(0, 1000));
    return isCell ? (reading) => readCoordinates(bracketedRows(reading, 0), undefined, reading) : undefined;
  }
  const columns = lists.every(({ isFlat }) => isFlat) && columnsOfHeader(lists.map(({ key }) => key).join());
  if (columns) {
    const values = lists.map((list) => piecesOf(inside(list), ","));
    if (values.some(({ length }) => length !== values[0].length)) throw refuse("its lists differ in length");
    const rows = values[0].map(({ index }, at) => ({ text: values.map((each) => each[at].text).join(), index }));
    return (reading) => readCoordinates(rows, columns, reading);
  }
  const rows = lists.filter(({ isFlat }) => !isFlat);
  const holdsStates = (list: List) => list.key === rows[0].key && inside(list).text.search(STATE_FIELD) >= 0;
  const isAdjacent = (list: List, at: number) => at === 0 || json.slice(rows[at - 1].end, list.start).trim() === ",";
  if (rows.length < 2 || !rows.every(holdsStates) || !rows.every(isAdjacent)) return undefined;
  if (!PLACE_FIELD.test(inside(rows[0]).text))
    return (reading) => readGrid(rows.map(inside), fields(STATE_FIELD), reading);
  return (reading) => {
    const cells = rows.flatMap(({ start }) => [...bracketedRows(reading, start)]);
    // The lists could also be generations, but those would have places in common.
    const places = new Set(cells.map(({ text }) => text.match(/"(x|y|row|col(umn)?|[rcij])"[^,]*/gi)?.join()));
    if (places.size < cells.length) throw refuse(`it is JSON with ${rows.length} lists that could be the cells`);
    return readCoordinates(cells, undefined, reading);
  };
}

/** The lists in the first value of a text, in order, and where that value ends. */
function listsIn(json: string): { lists: List[]; end: number } {
  const lists: List[] = [];
  // What is open. An entry's height is how deeply brackets nest inside it.
  const open: { start: number; key: string; height: number }[] = [];
  const token = /"[^"\\]*(?:\\.[^"\\]*)*"|(?:\[[^[\]{}"]*\]\s*,?\s*){2,1000}|[[\]{}]/g;
  let key = "";
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const { 0: text, index } = match;
    const parent = open.at(-1);
    if (text[0] === '"') key = text;
    else if (text.length > 1 && parent) parent.height = Math.max(parent.height, 1);
    else if (text === "[" || text === "{") {
      const ownKey = parent && json[parent.start] === "{" ? key.slice(1, -1) : (parent?.key ?? "");
      open.push({ start: index, key: ownKey, height: 0 });
    } else if (parent) {
      open.pop();
      const outer = open.at(-1);
      if (outer) outer.height = Math.max(outer.height, parent.height + 1);
      const isRow = parent.height === 0 && outer !== undefined && json[outer.start] === "[";
      if (text === "]" && parent.height <= 1 && !isRow) {
        const { key, start, height } = parent;
        lists.push({ key, isAtTop: open.length === 1, isFlat: height === 0, start, end: index + 1 });
        if (lists.length > MOST_LISTS) throw refuse(`it is JSON with more than ${MOST_LISTS} lists`);
      }
      if (!outer) return { lists, end: index + 1 };
    }
  }
  throw refuse("its JSON is cut off or damaged");
}

function chosenList(lists: List[], json: string, hasWidth: boolean): List | undefined {
  const own = lists.find(({ key, isAtTop }) => isAtTop && key === "cells");
  if (own) return own;
  const isHinted = ({ key }: List) =>
    (GRID_KEY.test(key) || LIST_KEY.test(key) || /pattern/i.test(key)) && !/dead/i.test(key);
  const possible = lists.filter(
    (list) =>
      CELLS_START.test(json.slice(list.start, list.start + 1000)) ||
      (hasWidth && (isHinted(list) || /^(data|state|values)$/i.test(list.key))),
  );
  const likely = possible.some(isHinted) ? possible.filter(isHinted) : possible;
  if (likely.length <= 1) return likely[0];
  const keys = [...new Set(likely.map(({ key }) => key))].slice(0, 5).filter(Boolean);
  const where = keys.length > 0 ? `, under ${listOf(keys.map(quote), "and")}` : "";
  throw new LifeError(
    "bad-pattern",
    `it is JSON with ${likely.length} lists that could be the cells${where}; keep one`,
  );
}

/** With no list, a string may hold the pattern, as RLE or as a picture with a line for each row. */
async function readString(strings: string[], rule: string | undefined, options: ReadOptions): Promise<PatternFile> {
  const rle = strings.filter((each) => /([\d.boA-X]\$|\d[bo])/.test(each) && /(^|\s)[\d.boA-X$]+!\s*$/.test(each));
  const pictures = strings.filter((each) => each.trim().includes("\n") && new Set(each.replace(/\s/g, "")).size <= 2);
  const [found, ...others] = [...rle, ...pictures];
  if (found === undefined || others.length > 0) throw refuse("it is JSON with no list of rows or of coordinates");
  const file = await (rle.length > 0 ? readAnyRle : readPlaintext)(Buffer.from(found), options);
  return { ...file, rule: file.rule ?? rule };
}

function readFields(json: string): { rule?: string; generation?: bigint; width?: number; strings: string[] } {
  let fields: Record<string, unknown>;
  try {
    // In quotes, the generation keeps every digit.
    fields = JSON.parse(json.replace(/("generation"\s*:\s*)(\d+)(?:\.0)?(?=\s*[,}])/g, '$1"$2"'));
  } catch {
    throw refuse("its JSON is cut off or damaged");
  }
  const { rule, generation } = fields;
  if (rule !== undefined && typeof rule !== "string") throw refuse('its "rule" is not a string');
  if (generation !== undefined && !(typeof generation === "string" && /^\d+$/.test(generation))) {
    throw refuse('its "generation" is no whole number');
  }
  const width = Object.entries(fields).find(([key]) => /^(width|cols|columns)$/i.test(key))?.[1];
  return {
    rule,
    generation: generation === undefined ? undefined : BigInt(generation),
    width: Number.isInteger(width) && Number(width) > 0 && Number(width) < 2 ** 20 ? Number(width) : undefined,
    strings: Object.values(fields).filter((value) => typeof value === "string"),
  };
}

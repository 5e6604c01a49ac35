// Rows in brackets, as a program's source, its printed arrays and JSON have them.
import { quote } from "../../base/text.js";
import { isList, type ListHints, PAIRS_NOTE } from "./bare-list.js";
import { hasNamedFields, PLAIN_COLUMNS, readCoordinates } from "./coordinates.js";
import { readPicture } from "./grid.js";
import { proseTest } from "./headings.js";

import { BOXED_CELLS } from "./layout.js";
import { type Content, firstOf, piecesOf, type Reading, type Row, type Rows, rowsFrom } from "./rows.js";
import { ELIDED, familiarSymbols } from "./symbols.js";

/** Where a list opens that holds lists, strings other than a dictionary's keys, or MATLAB's rows. */
const LIST_OPENING =
  /[[({](?=\s*(?:(?:#|\/\/).*\s+)*(?:"|'(?!\w+':)|(?:new )?[\w.]*[[({]))|\[(?=\s*\d[\d ,]*[;\r\n]\s*\d)/;
const BRACKETED_LINE = /^\s*(?:- |new )?(?:[a-z]+\.)*[a-z]*[[({].*[\])}][\s,;]*$/i;

/** What may stand before a list on its line: nothing, or the start of a statement, such as `grid = np.array`. */
const BEFORE_LIST = /(^#?|[=:('`]|\barray)\s*[\w.[\]]*\s*$/i;
const UNCLOSED_ROW = /^\s*\[[^\]]*$/;
const LOOK_AHEAD = 1000;

/** Where rows in brackets start, if the rows are in brackets. A heading may hold brackets too. */
export function listStart(lines: Row[], hasHeader: boolean, reading: Reading): number | undefined {
  const { source, ownSymbols } = reading;
  if (ownSymbols.some((symbol) => /[[\](){}]/.test(symbol))) return undefined;
  const isProse = proseTest(reading);
  const isRow = (line: string) => BRACKETED_LINE.test(line) && (/\d/.test(line) || !isProse(line));
  for (const [at, { text, index }] of lines.slice(0, hasHeader ? 1 : undefined).entries()) {
    if (BOXED_CELLS.test(text)) return undefined;
    const opening = source.slice(index, index + Math.min(text.length, LOOK_AHEAD) + LOOK_AHEAD).search(LIST_OPENING);
    if (opening >= 0 && opening < text.length && BEFORE_LIST.test(text.slice(0, opening))) return index + opening;
    // With no list around them, a line in brackets is a row if the next is too. A last line must not be a caption.
    const next = lines[at + 1]?.text;
    const isLikely =
      next === undefined ? at === 0 || !/[a-z] [a-z]/.test(text) : isRow(next) && !LIST_OPENING.test(next);
    if ((isLikely && isRow(text)) || UNCLOSED_ROW.test(text)) return index;
  }
  return undefined;
}

/** Warns if more cells follow the list that ends here. */
export function checkAfterList(end: number, reading: Reading): void {
  const rest = reading.source.slice(end, end + 2 ** 16);
  // NumPy adds `dtype=int8` and `shape=(3, 3)`.
  const more = rest.replace(/\w+=(\([^)]*\)|[\w.]+)/g, (each) => " ".repeat(each.length)).search(/[[({]|^\s*-?\d/m);
  if (more >= 0) reading.warnOfSecondPattern(end + more);
}

/** Reads the rows as a grid or as a list, whichever they are. */
export function readBracketed(rows: Rows, hints: ListHints, reading: Reading): Content {
  const [first, second] = firstOf(rows, 2);
  if (first && hasNamedFields(first)) return readCoordinates(rows, undefined, reading);
  if (first && !second) {
    // One list may hold all the rows: as strings, or parted by semicolons, as in MATLAB.
    const strings = stringsIn(first);
    const words = familiarSymbols(reading);
    if (strings && ![...strings].every(({ text }) => words.includes(text))) return readRows(strings, hints, reading);
    if (first.text.includes(";")) return readRows(piecesOf(first, ";"), { ...hints, isBracketed: true }, reading);
    const hasRowOnEachLine = /^\s*[^,\s][^,]*\n.*\S/.test(first.text);
    if (hasRowOnEachLine) return readRows(piecesOf(first, "\n"), hints, reading);
    if ((first.text.match(/-?\d+/g)?.length ?? 0) > 3) {
      const cause = "a flat list of numbers does not say where its rows end, or that it holds coordinates";
      throw reading.error(first.index, `${cause}; put each row, or each x and y, in brackets of its own`);
    }
  }
  return readRows(rows, { ...hints, isBracketed: true }, reading);
}

function readRows(rows: Rows, hints: ListHints, reading: Reading): Content {
  if (!isList(rows, hints, reading)) return readPicture(rows, reading, hints.isBracketed);
  if (!hints.isOrderKnown) reading.notes.push(PAIRS_NOTE);
  return readCoordinates(rows, PLAIN_COLUMNS, reading);
}

const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** Rows that are written as strings, such as `".O.", "..O"`, without their quotes. */
function stringsIn({ text, index }: Row): Rows | undefined {
  if (!/^\s*("[^"]{2,}"|'[^']{2,}')/.test(text) || /[^\s,;+]/.test(text.replace(QUOTED, ""))) return undefined;
  return [...text.matchAll(QUOTED)].map((match) => ({
    text: (match[1] ?? match[2]).replace(/\\n$/, ""),
    index: index + match.index + 1,
  }));
}

/** Between rows there may be punctuation, YAML's dashes, comments, and a name before a bracket, as in `Point(1, 2)`. */
const GAP = /(?:[\s,;]+|- |(?:#|\/\/).*|(?:new )?[a-z][\w.]*(?=\s*[[({]))*/iy;
const ROW = /[[({][^[\](){}]*[\])}]/y;

/**
 * The innermost brackets from `start` on, of any shape, up to the end of the list that holds the first of them.
 * `onEnd` is told where that is.
 */
export function bracketedRows(reading: Reading, start: number, onEnd?: (index: number) => void): Rows {
  const { source } = reading;
  return rowsFrom(function* () {
    let [at, isInList, hasRows] = [start, false, false];
    for (;;) {
      GAP.lastIndex = at;
      // This is the usual gap, and a list of millions has no time for the expression.
      if (source[at] === "," && source[at + 1] === "[") at++;
      else if (GAP.test(source)) at = GAP.lastIndex;
      ROW.lastIndex = at;
      if (ROW.test(source)) {
        const index = at + 1;
        at = ROW.lastIndex;
        hasRows = true;
        yield { text: source.slice(index, at - 1), index };
      } else if (!hasRows && /[[({]/.test(source[at] ?? "")) {
        [at, isInList] = [at + 1, true];
      } else if (isInList ? /[\])}]/.test(source[at] ?? "") : hasRows) {
        return onEnd?.(at);
      } else {
        throw reading.error(at, unexpected(source.slice(at, at + 80)));
      }
    }
  });
}

function unexpected(rest: string): string {
  if (rest.startsWith("...")) return ELIDED;
  if (/^"[^"]*"\s*:/.test(rest)) return "this seems to be JSON, which must start the file; remove what is above it";
  if (rest === "") return "a bracket is never closed; the file may be cut off";
  return `expected a row in brackets, not ${quote(rest.split(/[\r\n]/)[0])}; the file may be cut off or damaged`;
}

// The data of an RLE file: items of an optional count and a symbol, such as `bo$2bo$3o!`.
import type { LifeError } from "../../base/error.js";
import { MAX_REACH } from "../../cells/tiles/builder.js";
import type { TileCells } from "../../cells/tiles/tile-cells.js";
import { RowCursor } from "../reading/row-cursor.js";
import { CR, LF, type SourceText } from "../reading/source-text.js";
import { ShortRuns } from "./short-runs.js";

const code = (character: string) => character.charCodeAt(0);
const [ZERO, NINE, FIRST_LETTER, LAST_LETTER, FIRST_PREFIX, LAST_LONE_LETTER] = [..."09AXpz"].map(code);
const [END, NEXT_ROW, HASH, EQUALS, DEAD, DOT, ALIVE] = [..."!$#=b.o"].map(code);
const LETTERS = 24;
const HIGHEST_STATE = 255;
const MAX_LIVE_RUN = 2 ** 24;
/** Less data than this is read before the fast path's tables could be made. */
const REPAYS_TABLES = 2048;

const isDigit = (byte: number) => byte >= ZERO && byte <= NINE;
const isLetter = (byte: number) => byte >= FIRST_LETTER && byte <= LAST_LETTER;
const isLateLetter = (byte: number) => byte >= FIRST_PREFIX && byte <= LAST_LONE_LETTER;

/** The state that one byte stands for, or -1. */
function stateOf(byte: number): number {
  if (byte === DEAD || byte === DOT) return 0;
  if (byte === ALIVE) return 1;
  return isLetter(byte) ? byte - FIRST_LETTER + 1 : -1;
}

/** A state as files with more than two states spell it: ".", "A" to "X", then "pA" to "yO". */
export function symbolOf(state: number): string {
  if (state === 0) return ".";
  const letter = String.fromCharCode(FIRST_LETTER + ((state - 1) % LETTERS));
  return state > LETTERS ? String.fromCharCode(FIRST_PREFIX - 1 + Math.floor((state - 1) / LETTERS)) + letter : letter;
}

export interface RleData {
  readonly cells: TileCells;
  /** How many rows the data went through, empty ones included. A last `$` begins no row. */
  readonly height: number;
  /** The offset after the closing `!`, if there is one. */
  readonly end?: number;
}

/** Reads from `start` to the closing mark or the end of the text. `#` lines amid the data go to `onComment`. */
export function readRleData(
  text: SourceText,
  start: number,
  { maxMemory, onComment }: { maxMemory?: number; onComment?: (offset: number) => void },
): RleData {
  const { bytes } = text;
  const cursor = new RowCursor(maxMemory);
  const shortRuns = bytes.length - start > REPAYS_TABLES ? new ShortRuns(bytes, cursor) : undefined;
  const finish = (end?: number) => {
    // Building moves the cursor.
    const height = cursor.y + Number(cursor.x > 0);
    return { cells: cursor.build(), height, end };
  };
  for (let at = start; ; ) {
    at = text.skipSpace(shortRuns ? shortRuns.read(at) : at);
    if (at >= bytes.length) return finish();
    if (bytes[at] === END) return finish(at + 1);
    if (bytes[at] === HASH && startsLine(bytes, at)) {
      onComment?.(at);
      at = text.lineEnd(at);
    } else {
      at = readItem(text, at, cursor);
    }
  }
}

function startsLine(bytes: Uint8Array, offset: number): boolean {
  let at = offset - 1;
  while (bytes[at] === 32 || bytes[at] === 9) at--;
  return at < 0 || bytes[at] === LF || bytes[at] === CR;
}

/** Reads any one item, and returns the offset after it. */
function readItem(text: SourceText, start: number, cursor: RowCursor): number {
  const { bytes } = text;
  let at = start;
  let count = isDigit(bytes[at]) ? 0 : 1;
  while (isDigit(bytes[at])) {
    count = count * 10 + bytes[at] - ZERO;
    at = skipLineBreak(text, at + 1);
  }
  if (count === 0) throw text.error(start, "a count of 0 means nothing in RLE; leave the item out");
  if (count > MAX_REACH) throw text.error(start, "this run is longer than the limit of 2^34 cells", "limit");
  if (bytes[at] === NEXT_ROW) {
    cursor.nextRow(count);
    return at + 1;
  }

  let state = stateOf(bytes[at]);
  if (isLateLetter(bytes[at])) {
    const next = skipLineBreak(text, at + 1);
    // `z` is never a prefix, and the others are one only before a capital. Alone, each is a live cell.
    state =
      bytes[at] < LAST_LONE_LETTER && isLetter(bytes[next])
        ? (bytes[at] - FIRST_PREFIX + 1) * LETTERS + stateOf(bytes[next])
        : 1;
    if (state > HIGHEST_STATE) throw text.error(at, `state ${state} is past the last that RLE has, 255 (yO)`);
    if (state > 1) at = next;
  }
  if (state < 0) throw noSymbol(text, start, at);
  if (state > 0 && count > MAX_LIVE_RUN) {
    throw text.error(start, "this run of live cells is longer than the limit of 2^24", "limit");
  }
  try {
    cursor.run(count, state);
  } catch (error) {
    throw text.located(start, error);
  }
  return at + 1;
}

/** Mail and web pages wrap lines anywhere, so an item may go on after a line break, but not after a space. */
function skipLineBreak(text: SourceText, from: number): number {
  if (text.bytes[from] > 32) return from;
  const next = text.skipSpace(from);
  return next > from && text.lineEnd(from, next) < next ? next : from;
}

function noSymbol(text: SourceText, start: number, at: number): LifeError {
  const byte = text.bytes[at];
  if (at >= text.bytes.length || byte === END || text.skipSpace(at) > at) {
    return text.error(start, "this count has no symbol after it; the data may be cut off or damaged");
  }
  if (byte === EQUALS) return text.error(at, "a header comes after the data has begun; start comment lines with #C");
  return text.stray(at, "RLE", "the data holds counts, b (empty), o (alive), $ and a final !");
}

/** Where a symbol first stands in data that begins at `start`. */
export function locateSymbol(text: SourceText, start: number, symbol: string): string {
  for (const line of text.lines(start)) {
    const index = line.text.indexOf(symbol);
    if (index >= 0 && !/^\s*#/.test(line.text)) return text.locate(line.start + index);
  }
  return text.locate(start);
}

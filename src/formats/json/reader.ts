// Reads what the JSON writer wrote, however it has been laid out since. The list of cells is scanned here, since
// its numbers may pass 2^53 and as arrays it would fill memory; JSON.parse takes the rest of the object.
import { LifeError } from "../../base/error.js";
import type { Cells } from "../../cells/cells.js";
import { MAX_STATES } from "../../rules/rule.js";
import type { PatternFile } from "../format.js";
import { FarCells } from "../reading/far-cells.js";
import { SourceText } from "../reading/source-text.js";

const CELLS_KEY = /"cells"\s*:\s*\[\s*/;
const CELL = /\[\s*(-?\d+)(?:\.0)?\s*,\s*(-?\d+)(?:\.0)?\s*(?:,\s*(\d+)(?:\.0)?\s*)?\]\s*(,\s*)?/y;
const EXAMPLE = '{"generation":0,"rule":"B3/S23","cells":[[0,1],[2,3]]}';
/** All of an object but its cells is at most this long. */
const LONGEST_FIELDS = 2 ** 22;

export function readJson(bytes: Uint8Array): PatternFile {
  const text = new SourceText(bytes);
  // In Latin-1 an index is also an offset in the file.
  const json = text.bytes.toString("latin1");
  const key = CELLS_KEY.exec(json.slice(0, LONGEST_FIELDS));
  if (!key) throw new LifeError("bad-pattern", `it is JSON with no "cells" list; a pattern looks like ${EXAMPLE}`);
  const cellsStart = key.index + key[0].length;
  const { cells, cellsEnd } = readCells(text, json, cellsStart);
  const end = cellsEnd + lengthToClose(json.slice(cellsEnd, cellsEnd + LONGEST_FIELDS));
  const fields = readFields(text.slice(0, cellsStart) + text.slice(cellsEnd, end));
  const next = text.skipSpace(end);
  const warnings = next < bytes.length ? [text.secondPattern(next)] : [];
  return { ...fields, cells, isPlaced: true, comments: [], warnings };
}

function readCells(text: SourceText, json: string, start: number): { cells: Cells; cellsEnd: number } {
  const far = new FarCells();
  let at = start;
  for (let hasMore = json[at] !== "]"; hasMore; ) {
    CELL.lastIndex = at;
    const cell = CELL.exec(json);
    const state = Number(cell?.[3] ?? 1);
    if (!cell) throw text.error(at, "expected a cell in whole numbers, [x,y] or [x,y,state]");
    if (state >= MAX_STATES) throw text.error(at, `state ${state} is too high; states go up to ${MAX_STATES - 1}`);
    try {
      const [x, y] = far.measure(cell[1], cell[2]);
      far.builder.set(x, y, state);
    } catch (error) {
      throw text.located(at, error);
    }
    at = CELL.lastIndex;
    hasMore = cell[4] !== undefined;
  }
  if (json[at] !== "]") throw text.error(at, 'expected "," or "]" after a cell; the file may be cut off');
  return { cells: far.build(), cellsEnd: at };
}

/** How much of the text it takes to close the object that is open. */
function lengthToClose(json: string): number {
  let depth = 1;
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth === 0) return index + 1;
  }
  return json.length;
}

function readFields(json: string): { rule?: string; generation?: bigint } {
  const refuse = (cause: string) => new LifeError("bad-pattern", `${cause}; a pattern looks like ${EXAMPLE}`);
  let fields: { rule?: unknown; generation?: unknown; cells?: unknown };
  try {
    // In quotes, the generation keeps every digit.
    fields = JSON.parse(json.replace(/("generation"\s*:\s*)(\d+)(?:\.0)?(?=\s*[,}])/g, '$1"$2"'));
  } catch {
    throw refuse("its JSON is cut off or damaged");
  }
  const { rule, generation = "0", cells } = fields;
  if (!Array.isArray(cells)) throw refuse('its "cells" are inside another object');
  if (rule !== undefined && typeof rule !== "string") throw refuse('its "rule" is not a string');
  if (typeof generation !== "string" || !/^\d+$/.test(generation)) throw refuse('its "generation" is no whole number');
  return { rule, generation: BigInt(generation) };
}

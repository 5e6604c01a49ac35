import { LifeError } from "../base/error.js";
import { type Box, box, EMPTY_BOX, intersection, sameBox } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { MAX_REACH } from "../cells/tiles/builder.js";

export const MAX_WRITTEN_CELLS = 2n ** 32n;
/** Writers hand over their output in pieces of about this many bytes. */
export const CHUNK_SIZE = 2 ** 16;

export function tooLargeToWrite(format: string, limit: string): LifeError {
  const advice = "write a macrocell (--format mc), or a part of it with --view";
  return new LifeError("limit", `the pattern is too large for ${format}, whose limit is ${limit}; ${advice}`);
}

/** The smallest box around the cells in view, for a format that lists them. It refuses what could not be read back. */
export function writtenArea(cells: Cells, view: Box | undefined, format: string): Box {
  const area = view ? intersection(view, cells.bounds) : cells.bounds;
  if (area.width > MAX_REACH || area.height > MAX_REACH) throw tooLargeToWrite(format, "2^34 cells a side");
  if (area.width * area.height > MAX_WRITTEN_CELLS && cells.population > MAX_WRITTEN_CELLS) {
    throw tooLargeToWrite(format, "2^32 live cells");
  }
  return sameBox(area, cells.bounds) ? area : boundsWithin(cells, area);
}

function boundsWithin(cells: Cells, area: Box): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const { y, runs } of cells.rows(area)) {
    top = Math.min(top, y);
    bottom = y + 1;
    left = Math.min(left, runs[0]);
    right = Math.max(right, runs[runs.length - 3] + runs[runs.length - 2]);
  }
  return top === Infinity ? EMPTY_BOX : box(area.x + BigInt(left), area.y + BigInt(top), right - left, bottom - top);
}

// The one reader for a grid of symbols, whatever its rows came from.

import { RowCursor } from "../reading/row-cursor.js";
import { characters, type Layout, layoutOf } from "./layout.js";
import { type Content, firstOf, type Reading, type Rows } from "./rows.js";
import { isStateNumber } from "./sizes.js";
import { statesOfSymbols } from "./symbols.js";
import { narrowed } from "./trimming.js";

/** More kinds than any rule has states. Counting stops there, since the text is then no grid. */
const MOST_SYMBOLS = 1024;

/** Reads rows whose layout is not yet known. */
export function readPicture(rows: Rows, reading: Reading, isBracketed = false): Content {
  const layout = layoutOf(rows, reading, isBracketed);
  const mayBeWide = reading.options.cellSize === 2 || !(reading.isProper || layout.hasFields);
  const narrow = mayBeWide ? narrowed(rows, reading) : rows;
  if (!layout.hasFields) checkIsNoColumn(rows, reading);
  return readGrid(narrow, narrow === rows ? layout : characters(narrow), reading);
}

/** The symbols are counted first, since what one means depends on the others. */
export function readGrid(rows: Rows, layout: Layout, reading: Reading): Content {
  const tally = new Map<string, { count: number; index: number }>();
  let rowCount = 0;
  for (const row of rows) {
    if (row.text.trim() === "") continue;
    rowCount++;
    (layout.tally ?? layout.read)(row.text, (symbol, count, index) => {
      const seen = tally.get(symbol);
      if (seen) seen.count += count;
      else if (tally.size < MOST_SYMBOLS) tally.set(symbol, { count, index: row.index + index });
    });
    if (tally.size === MOST_SYMBOLS) break;
  }
  const states = statesOfSymbols(tally, reading, rowCount === 1);
  // A table that writes its zeros would write them for an empty row too.
  const skipsBlankRows = layout.hasFields && (tally.has("0") || tally.has("false"));

  const cursor = new RowCursor(reading.options.maxMemory);
  const size = { width: 0, height: 0 };
  for (const row of rows) {
    if (row.text.trim() === "") {
      if (!skipsBlankRows) cursor.nextRow();
      continue;
    }
    let width = 0;
    try {
      layout.read(row.text, (symbol, count) => {
        cursor.run(count, states.get(symbol) ?? 0);
        width += count;
      });
      cursor.nextRow();
    } catch (error) {
      throw reading.located(row.index, error);
    }
    [size.width, size.height] = [Math.max(size.width, width), cursor.y];
  }
  return { cells: cursor.build(), isPlaced: false, size };
}

/** Under a rule of more than ten states, `11` among single digits may be one cell of a column, or two cells. */
function checkIsNoColumn(rows: Rows, reading: Reading): void {
  const lines = firstOf(rows);

  const long = lines.filter(({ text }) => text.trim().length > 1);
  if (
    long.length === 0 ||
    long.length === lines.length ||
    !lines.every((line) => isStateNumber(line, reading.rule.states.length))
  )
    return;
  throw reading.doubt(long[0], "one cell, or a cell for each digit", "put a comma after each cell");
}

// The one reader for a grid of symbols, whatever its rows came from.
import type { PatternFile } from "../format.js";
import { RowCursor } from "../reading/row-cursor.js";
import type { Layout } from "./layout.js";
import type { Reading, Rows } from "./rows.js";
import { statesOfSymbols } from "./symbols.js";

/** What a grid or a list adds to a file's description. */
export type Content = Pick<PatternFile, "cells" | "isPlaced" | "size" | "isList">;

/** More kinds than any rule has states. Counting stops there, since the text is then no grid. */
const MOST_SYMBOLS = 1024;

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

  const cursor = new RowCursor(reading.maxMemory);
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

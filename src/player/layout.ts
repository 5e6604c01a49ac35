import type { Rect, Size } from "../render/screen.js";

export const PANEL_COLUMNS = 32;
const WIDE_PANEL_COLUMNS = 38;
const WIDE_TERMINAL = 120;
/** The panel gives way on a terminal smaller than this. */
const LEAST_FOR_PANEL: Size = { columns: 64, rows: 12 };

export interface Layout {
  readonly board: Rect;
  readonly panel?: Rect;
  readonly status?: Rect;
  /** The board and the panel together, which dialogs may cover. */
  readonly stage: Rect;
}

export function layoutOf({ size, wantsPanel }: { size: Size; wantsPanel: boolean }): Layout {
  const { columns, rows } = size;
  const stage = { column: 0, row: 0, columns, rows: Math.max(rows - 1, 1) };
  const status = rows > 1 ? { column: 0, row: rows - 1, columns, rows: 1 } : undefined;
  if (!wantsPanel || columns < LEAST_FOR_PANEL.columns || rows < LEAST_FOR_PANEL.rows) {
    return { board: stage, status, stage };
  }
  const panelColumns = columns >= WIDE_TERMINAL ? WIDE_PANEL_COLUMNS : PANEL_COLUMNS;
  const board = { ...stage, columns: columns - panelColumns };
  return { board, panel: { ...stage, column: board.columns, columns: panelColumns }, status, stage };
}

export function inset(rect: Rect, columns: number, rows: number): Rect {
  return {
    column: rect.column + columns,
    row: rect.row + rows,
    columns: Math.max(rect.columns - 2 * columns, 0),
    rows: Math.max(rect.rows - 2 * rows, 0),
  };
}

/** A rectangle of that size, or as much as fits, in the middle of another. */
export function centredIn(outer: Rect, size: Size): Rect {
  const columns = Math.min(size.columns, outer.columns);
  const rows = Math.min(size.rows, outer.rows);
  const column = outer.column + ((outer.columns - columns) >> 1);
  return { column, row: outer.row + ((outer.rows - rows) >> 1), columns, rows };
}

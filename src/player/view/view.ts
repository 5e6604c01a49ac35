// The whole screen, from the state and a sight of the world. Pure.
import { drawBoard, type Scene } from "../../render/board.js";
import { type Rect, Screen } from "../../render/screen.js";
import type { Shades } from "../../render/shades.js";
import { cursorInSight } from "../actions/drawing.js";
import type { Sight } from "../document/world.js";
import { bindingsIn } from "../keys.js";
import { inset, layoutOf, PANEL_COLUMNS } from "../layout.js";
import { centredAt } from "../stamp.js";
import type { State } from "../state.js";
import { drawDialog } from "./dialogs.js";
import { drawLines, hintRow, type Line, paragraph } from "./lines.js";
import { panelLines } from "./panel.js";
import { statusLine } from "./status.js";

export function view(state: State, sight: Sight, cells: Scene["cells"], shades: Shades): Screen {
  const { palette } = shades;
  const { board, panel, status } = layoutOf(state);
  const screen = new Screen(state.size);

  const { grid, camera, stamp } = state;
  const ghost = stamp && centredAt(stamp, cursorInSight(state));
  const cursor = state.showsCursor && !stamp ? cursorInSight(state) : undefined;
  const showsCells = drawBoard(screen, board, { cells, grid, camera, ghost, cursor }, shades);

  if (panel) {
    const styles = palette.textOn(palette.theme.panel);
    const inside = inset(panel, panel.columns > PANEL_COLUMNS ? 2 : 1, 0);
    screen.fill(panel, styles.text);
    if (palette.looksSame(palette.theme.panel.background, palette.theme.empty)) {
      for (let row = 0; row < panel.rows; row++) screen.put(panel.column, row, "│", styles.quiet);
    }
    drawLines(screen, inside, panelLines(state, sight, inside, shades), styles);
  }
  if (status) {
    const styles = palette.textOn(palette.theme.status);
    const inside = inset(status, 1, 0);
    screen.fill(status, styles.text);
    const isLost = !showsCells && sight.universe.population > 0n;
    drawLines(screen, inside, [statusLine(state, sight, inside.columns, isLost)], styles);
  }
  drawBanner(screen, board, state, shades);
  if (state.dialog) drawDialog(screen, state, state.dialog, shades);
  return screen;
}

/** Notices, and a stamp's keys, lie over the foot of the board. They never take more than half of it. */
function drawBanner(screen: Screen, board: Rect, state: State, { palette }: Shades): void {
  const { columns } = inset(board, 1, 0);
  const lines: Line[] = state.notices.flatMap((text) => paragraph(text, columns));
  if (state.stamp) lines.push(hintRow(bindingsIn(["Stamp"], state.rule), columns));
  if (state.dialog?.kind === "saving") lines.push([["Saving…", "text"]]);
  const rows = Math.min(lines.length, board.rows >> 1);
  const rect = { ...board, row: board.rows - rows, rows };
  const styles = palette.textOn(palette.theme.dialog);
  screen.fill(rect, styles.text);
  drawLines(screen, inset(rect, 1, 0), lines, styles);
}

// The boxes that explain a model: what may become of one cell and why, and what is wrong with the model's file.
import type { Offset } from "../../base/orientation.js";
import { printable } from "../../base/text.js";
import { cellBeyondEdge, gridBox, isBounded, modulo } from "../../pattern/grid.js";
import { type Point, placeOf } from "../../render/board/camera.js";
import type { Shades } from "../../render/board/shades.js";
import { widthOf } from "../../render/screen.js";
import { wrap } from "../../render/text.js";
import { prospectsOf } from "../../rules/model/compile.js";
import { type ModelRule, NEIGHBOURHOODS, offsetOf } from "../../rules/model/model.js";
import { cellBox, cursorInSight, stateAt } from "../actions/cursor.js";
import { inPlayerWords } from "../advice.js";
import { bindingsIn } from "../keys.js";
import { layoutOf } from "../layout.js";
import type { Model } from "../model.js";
import { drawBox, drawLines, type Frame, insideOf } from "./frame.js";
import { hintRow, type Line, paragraph } from "./lines.js";

const WIDEST_BOX = 64;
const CHANCE_COLUMNS = 8;
/** Less than this is left over only by rounding. */
const LEAST_CHANCE = 1e-9;

/** It lies across the half of the board that the cell is not in. */
export function drawInquiry(frame: Frame, model: Model, rule: ModelRule, shades: Shades): void {
  const { board } = layoutOf(model);
  const cell = cursorInSight(model);
  const columns = Math.min(board.columns, WIDEST_BOX);
  const room = insideOf({ ...board, columns });
  const stateNear = (offset: Offset) => neighbourOf(model, cell, offset);
  const lines = [...surroundings(rule, stateNear, room.columns, shades), ...outcomes(rule, stateNear, room.columns)];
  const rows = Math.min(lines.length + 2, board.rows);
  const isCellLow = 2 * placeOf(model.camera, cell).row >= board.rows;
  const rect = { column: 0, row: isCellLow ? 0 : board.rows - rows, columns, rows };
  const styles = shades.palette.textOn(shades.palette.theme.dialog);
  const title = `Cell ${cell.x}, ${cell.y} is ${rule.states[stateNear({ dx: 0, dy: 0 })].name}`;
  drawBox(frame, rect, title, hintRow(bindingsIn(["asking"], rule), room.columns), styles);
  drawLines(frame, insideOf(rect), lines, styles);
}

/** The state that the cell sees at an offset, which may lie across an edge of the grid. */
function neighbourOf(model: Model, cell: Point, { dx, dy }: Offset): number {
  const { grid } = model.document;
  const area = gridBox(grid, cellBox(cell));
  const near = { x: cell.x + BigInt(dx), y: cell.y + BigInt(dy) };
  const [x, y] = [Number(near.x - area.x), Number(near.y - area.y)];
  if (!isBounded(grid)) {
    // A strip that wraps is joined along its one finite side.
    const wrapped = (at: number, side: number) => (grid.edge === "wrap" && side < Infinity ? modulo(at, side) : at);
    return stateAt(model, { x: area.x + BigInt(wrapped(x, grid.width)), y: area.y + BigInt(wrapped(y, grid.height)) });
  }
  const isInside = x >= 0 && x < grid.width && y >= 0 && y < grid.height;
  const seen = isInside ? [x, y] : cellBeyondEdge(grid, x, y);
  return seen ? stateAt(model, { x: area.x + BigInt(seen[0]), y: area.y + BigInt(seen[1]) }) : 0;
}

/** A picture of the cell among its neighbours, and beside it how many of those are in each state. */
function surroundings(rule: ModelRule, stateNear: (offset: Offset) => number, columns: number, shades: Shades): Line[] {
  const offsets = NEIGHBOURHOODS[rule.model.neighbourhood].map(offsetOf);
  const neighbours = offsets.map(stateNear);
  const counts = [...new Set(neighbours)]
    .sort((a, b) => a - b)
    .map((state) => `${neighbours.filter((each) => each === state).length}\u00a0${rule.states[state].name}`);
  const words = wrap(`Its neighbours: ${counts.join(", ")}.`, columns - 8);
  return Array.from({ length: Math.max(3, words.length) }, (_, row): Line => {
    const cells = [-1, 0, 1].map((dx): Line[number] => {
      const dy = row - 1;
      const isShown = (dx === 0 && dy === 0) || offsets.some((offset) => offset.dx === dx && offset.dy === dy);
      if (!isShown) return ["  ", "text"];
      const { glyph, style } = shades.whole(stateNear({ dx, dy }), false, false);
      return [glyph.repeat(2), style];
    });
    return [...cells, [`  ${words[row]?.replaceAll("\u00a0", " ") ?? ""}`, "text"]];
  });
}

function outcomes(rule: ModelRule, stateNear: (offset: Offset) => number, columns: number): Line[] {
  const prospects = prospectsOf(rule.model, rule.parameters, stateNear);
  const state = stateNear({ dx: 0, dy: 0 });
  const becomes = (next: number) => `${next === state ? "stays" : "becomes"} ${rule.states[next].name}`;
  const headed = (chance: number, text: string): Line => [
    [spellChance(chance).padEnd(CHANCE_COLUMNS), "accent"],
    [text, "title"],
  ];
  const lines = prospects.flatMap(({ line, chance }) => [
    headed(chance, `${becomes(line.to)}, by line ${line.number}:`),
    ...wrap(line.text, columns - CHANCE_COLUMNS).map((text): Line => [[" ".repeat(CHANCE_COLUMNS) + text, "quiet"]]),
  ]);
  const left = prospects.reduce((rest, { chance }) => rest - chance, 1);
  if (left < LEAST_CHANCE) return lines;
  return [...lines, headed(left, becomes(state) + (prospects.length === 0 ? ": no line applies" : ""))];
}

/** Only a certainty is shown as 100%. */
function spellChance(chance: number): string {
  const percent = Number((100 * chance).toPrecision(3));
  if (percent === 100 && chance < 1 - LEAST_CHANCE) return ">99.9%";
  return percent < 0.01 ? `${percent.toExponential(0)}%` : `${percent}%`;
}

/** An error in a model is a cause, and may go on with the line that holds it and a caret below that. */
export function drawModelFault(frame: Frame, model: Model, fault: string, { palette }: Shades): void {
  const { stage } = layoutOf(model);
  const { columns } = insideOf(stage);
  const [cause, ...quoted] = fault.split("\n").map(printable);
  const hidden = Math.max(0, widthOf(quoted.at(-1) ?? "") - columns);
  const lines: Line[] = [
    ...paragraph(inPlayerWords(cause), columns, "accent"),
    ...quoted.map((text): Line => [[text.slice(hidden), "title"]]),
    ...paragraph("The run goes on as it was. Mend the file and save it again.", columns, "quiet"),
  ];
  const rows = Math.min(lines.length + 2, stage.rows);
  const rect = { ...stage, row: stage.rows - rows, rows };
  const styles = palette.textOn(palette.theme.dialog);
  drawBox(
    frame,
    rect,
    "The model was not reloaded",
    hintRow(bindingsIn(["fault"], model.document.rule), columns),
    styles,
  );
  drawLines(frame, insideOf(rect), lines, styles);
}

// Cells that float at the cursor until they are placed: a bundled pattern, a paste, or a selection that is being moved.

import { LifeError } from "../../base/error.js";
import type { Orientation } from "../../base/orientation.js";
import { type Box, isEmpty, moveBox, union } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { mapStates } from "../../cells/operations/map-states.js";
import { oriented } from "../../cells/operations/orient.js";
import { PLANE } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { middleOf, type Point } from "../../render/board/camera.js";
import type { Rule } from "../../rules/rule.js";
import { cellsAfter } from "../../run/changes.js";
import { cellsUnder } from "./conversion.js";

/** Its cells and its frame are measured from the cursor. */
export interface Stamp {
  readonly name: string;
  /** The rule whose states the cells are in. */
  readonly rule: Rule;
  readonly cells: Cells;
  /** The phases that it has been stepped through, oldest first. */
  readonly earlier: readonly Cells[];
  /** Whether it has only one kind of live cell, and so takes the state that is being drawn. */
  readonly takesBrush: boolean;
  /** Set if it is the selection: the selection's box, and the cells that it was lifted from. */
  readonly lifted?: { readonly frame: Box; readonly revision: number; readonly generation: bigint };
}

export interface StampSource extends Pick<Pattern, "cells" | "rule"> {
  /** Whether its state 1 only means alive, as in text that names no rule. */
  readonly isPlain?: boolean;
}

/** A pattern as a stamp for a board under `rule`, held by its middle unless a cell is named. */
export function stampOf(name: string, pattern: StampSource, rule: Rule, grip?: Point): Stamp {
  const cells = cellsUnder(rule, pattern);
  if (isEmpty(cells.bounds)) throw new LifeError("bad-pattern", `${name} has no live cells`);
  const { x, y } = grip ?? middleOf(cells.bounds);
  const takesBrush = cells.highestState === 1 && (pattern.isPlain || pattern.rule.states.length === 2);
  return { name, rule, cells: cells.moved(-x, -y), earlier: [], takesBrush };
}

/** About the cursor. */
export function turnedStamp(stamp: Stamp, orientation: Orientation): Stamp {
  const { cells, earlier, lifted } = stamp;
  return {
    ...stamp,
    cells: turnedCells(cells, orientation),
    earlier: earlier.map((phase) => turnedCells(phase, orientation)),
    lifted: lifted && { ...lifted, frame: turnedBox(lifted.frame, orientation) },
  };
}

/** One generation on, by itself. The generation matters under a rule whose steps alternate. */
export async function nextPhase(stamp: Stamp, boardGeneration: bigint): Promise<Stamp> {
  const { name, rule, earlier } = stamp;
  const generation = boardGeneration + BigInt(earlier.length);
  const cells = await cellsAfter({ rule, grid: PLANE, generation, cells: stamp.cells, comments: [] }, 1n, {
    threads: 1,
  });
  if (isEmpty(cells.bounds)) throw new LifeError("conflict", `${name} would be gone in the next generation`);
  return { ...stamp, cells, earlier: [...earlier, stamp.cells] };
}

export function previousPhase(stamp: Stamp): Stamp {
  return { ...stamp, cells: stamp.earlier.at(-1) ?? stamp.cells, earlier: stamp.earlier.slice(0, -1) };
}

/** The cells that placing the stamp adds to the board. */
export function imprint({ cells, takesBrush }: Stamp, { x, y }: Point, brush: number): Cells {
  return (takesBrush ? mapStates(cells, () => brush) : cells).moved(x, y);
}

/** Where the selection is once a lifted stamp is placed. */
export function frameAt({ cells, lifted }: Stamp, { x, y }: Point): Box | undefined {
  return lifted && moveBox(union(lifted.frame, cells.bounds), x, y);
}

/** Where a box goes when the plane turns about the cell (0, 0). */
function turnedBox(area: Box, { swapsAxes, negatesX, negatesY }: Orientation): Box {
  const { x, y, width, height } = swapsAxes ? { x: area.y, y: area.x, width: area.height, height: area.width } : area;
  return { x: negatesX ? 1n - x - width : x, y: negatesY ? 1n - y - height : y, width, height };
}

/** Turns cells about the cell (0, 0), where `oriented` would keep their corner in place. */
function turnedCells(cells: Cells, orientation: Orientation): Cells {
  const { x, y } = turnedBox(cells.bounds, orientation);
  return oriented(cells, orientation).moved(x - cells.bounds.x, y - cells.bounds.y);
}

/** Turns an area and the cells within it about its middle. Division rounds towards 0, so four turns end where they began. */
export function turnedInPlace(cells: Cells, area: Box, orientation: Orientation): { cells: Cells; area: Box } {
  const turned = turnedBox(area, orientation);
  const [x, y] = [area.x + (area.width - turned.width) / 2n, area.y + (area.height - turned.height) / 2n];
  return { cells: turnedCells(cells, orientation).moved(x - turned.x, y - turned.y), area: { ...turned, x, y } };
}

// A pattern under another rule, or on another grid.
import { LifeError } from "../../base/error.js";
import type { Box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { mapStates } from "../../cells/operations/map-states.js";
import { fitToGrid } from "../../load/placement.js";
import { describeGrid, type Grid, gridBox } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { counterpartOf } from "../../rules/families/overlay.js";
import { isModelRule } from "../../rules/model/model.js";
import type { Rule } from "../../rules/rule.js";

/** A state stays if the new rule has it by the same name, or as the same mark. Other live cells go to state 1; walls, marks and dying cells go. */
export function cellsUnder(rule: Rule, pattern: Pick<Pattern, "cells" | "rule">): Cells {
  return mapStates(pattern.cells, (state) => {
    const { name, isPopulation, isDying } = pattern.rule.states[state];
    const counterpart = pattern.rule.marks && counterpartOf(state, pattern.rule, rule);
    if (counterpart !== undefined) return counterpart;
    if (rule.states[state]?.name === name) return state;
    const namesake = isModelRule(rule) ? rule.states.findIndex((each) => each.name === name) : -1;
    if (namesake >= 0) return namesake;
    return isPopulation && !isDying ? 1 : 0;
  });
}

/** Throws, naming both sizes, if an area is larger than the grid. */
export function checkFits(what: string, area: Box, grid: Grid): void {
  const room = gridBox(grid, area);
  if (area.width <= room.width && area.height <= room.height) return;
  throw new LifeError(
    "conflict",
    `${what} is ${area.width}x${area.height}, too large for the ${describeGrid(grid)} grid`,
  );
}

/** The cells stay where they are if they can, and are else centred, with a note. They are never cropped. */
export function cellsOn(grid: Grid, cells: Cells, notes: string[]): Cells {
  checkFits("the pattern", cells.bounds, grid);
  return fitToGrid(cells, grid, notes);
}

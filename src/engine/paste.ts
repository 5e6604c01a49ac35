import type { Cells } from "../cells/cells.js";
import { type Combination, combined } from "../cells/operations/combine.js";
import { cropped } from "../cells/operations/crop.js";
import { gridBox } from "../pattern/grid.js";
import type { Universe } from "./universe.js";

/**
 * Combines cells with those of a universe, at its present generation. Any that lie outside the grid are
 * ignored. If the result is past a limit, the universe is left as it was.
 */
export function paste(universe: Universe, cells: Cells, operation: Combination = "or"): void {
  const before = universe.snapshot();
  const after = combined(before.cells, cropped(cells, gridBox(universe.grid, cells.bounds)), operation);
  try {
    universe.restore({ generation: before.generation, cells: after });
  } catch (error) {
    universe.restore(before);
    throw error;
  }
}

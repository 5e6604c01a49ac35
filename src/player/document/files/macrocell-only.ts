import type { Cells } from "../../../cells/cells.js";
import { TreeCells } from "../../../cells/quadtree/tree-cells.js";
import { MAX_REACH } from "../../../cells/tiles/builder.js";

/** Listing this many cells takes seconds, and a tree that fits in memory can hold billions of times more. */
const MOST_LISTED_CELLS = 2n ** 24n;

/** Whether only a macrocell file can hold the cells, or be written while the user waits. */
export function needsMacrocell(cells: Cells): boolean {
  const { width, height } = cells.bounds;
  return (
    width > MAX_REACH || height > MAX_REACH || (cells instanceof TreeCells && cells.population > MOST_LISTED_CELLS)
  );
}

// Turning and mirroring about a point, where `oriented` keeps a corner in place.
import type { Orientation } from "../../base/orientation.js";
import type { Box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { oriented } from "../../cells/operations/orient.js";

/** Where a box goes when the plane turns about the cell (0, 0). */
export function turnedBox(area: Box, { swapsAxes, negatesX, negatesY }: Orientation): Box {
  const { x, y, width, height } = swapsAxes ? { x: area.y, y: area.x, width: area.height, height: area.width } : area;
  return { x: negatesX ? 1n - x - width : x, y: negatesY ? 1n - y - height : y, width, height };
}

/** About the cell (0, 0). */
export function turnedCells(cells: Cells, orientation: Orientation): Cells {
  const { x, y } = turnedBox(cells.bounds, orientation);
  return oriented(cells, orientation).moved(x - cells.bounds.x, y - cells.bounds.y);
}

/** Turns an area and the cells within it about its middle. Division rounds towards 0, so four turns end where they began. */
export function turnedInPlace(cells: Cells, area: Box, orientation: Orientation): { cells: Cells; area: Box } {
  const turned = turnedBox(area, orientation);
  const [x, y] = [area.x + (area.width - turned.width) / 2n, area.y + (area.height - turned.height) / 2n];
  return { cells: turnedCells(cells, orientation).moved(x - turned.x, y - turned.y), area: { ...turned, x, y } };
}

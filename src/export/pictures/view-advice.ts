// Values of `--view` for error messages to suggest.
import { maxOf } from "../../base/arithmetic.js";
import { box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { cropped } from "../../cells/operations/crop.js";

const SUGGESTED_SIDE = 1000n;

export function viewAdvice(cells: Cells): string {
  return `show a part, as with --view ${viewOf(cells, SUGGESTED_SIDE)}`;
}

/** A square that shows some of the cells: the middle of their bounds, unless that is empty. */
export function viewOf(cells: Cells, side: bigint): string {
  const { x, y, width, height } = cells.bounds;
  let square = box(x + (width - side) / 2n, y + (height - side) / 2n, side, side);
  if (cropped(cells, square).population === 0n) {
    const topRow = cropped(cells, box(x, y, maxOf(width, 1n), 1)).bounds;
    square = box(topRow.x - side / 2n, topRow.y - side / 2n, side, side);
  }
  return `${square.x},${square.y},${side}x${side}`;
}

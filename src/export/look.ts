import type { Box } from "../cells/box.js";
import type { ThemeName } from "../render/theme.js";

/** How generations are to be shown. Each format heeds what it can. */
export interface Look {
  readonly view?: Box;
  /** Pixels to a cell, each way. */
  readonly scale?: number;
  readonly theme?: ThemeName;
  /** Generations a second. */
  readonly speed?: number;
  /** Whether text may have escape codes. */
  readonly hasColour?: boolean;
}

const SUGGESTED_SIDE = 1000n;

/** An option that shows the middle of an area that is too large. */
export function viewAdvice(area: Box): string {
  return `show a part, as with --view ${viewAround(area, SUGGESTED_SIDE)}`;
}

/** A value for `--view`: a square about the middle of an area. */
export function viewAround({ x, y, width, height }: Box, side: bigint): string {
  return `${x + (width - side) / 2n},${y + (height - side) / 2n},${side}x${side}`;
}

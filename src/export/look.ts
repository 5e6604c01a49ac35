import { minOf } from "../base/bigint.js";
import type { Box } from "../pattern/box.js";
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
  const [width, height] = [minOf(area.width, SUGGESTED_SIDE), minOf(area.height, SUGGESTED_SIDE)];
  const [x, y] = [area.x + (area.width - width) / 2n, area.y + (area.height - height) / 2n];
  return `show a part, as with --view ${x},${y},${width}x${height}`;
}

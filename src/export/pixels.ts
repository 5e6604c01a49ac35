// What PNG and GIF have in common: which cells a picture shows, whether it fits, and its pixels.
import { LifeError } from "../base/error.js";
import { type Box, box } from "../cells/box.js";
import { type Cells, denseRows } from "../cells/cells.js";
import { type Grid, gridBox } from "../pattern/grid.js";
import { viewAdvice } from "./look.js";

export interface PictureLimits {
  readonly format: string;
  readonly side: number;
  readonly pixels: number;
}

/** The whole grid where it is finite, and elsewhere the bounds with a margin. */
export function framed(grid: Grid, { x, y, width, height }: Box, margin: bigint): Box {
  return gridBox(grid, box(x - margin, y - margin, width + 2n * margin, height + 2n * margin));
}

export function checkPictureSize(area: Box, scale: number, { format, side, pixels }: PictureLimits): void {
  const [width, height] = [Number(area.width), Number(area.height)];
  const largestScale = Math.floor(Math.min(side / width, side / height, Math.sqrt(pixels / (width * height))));
  if (scale <= largestScale) return;
  const size = `${area.width * BigInt(scale)}x${area.height * BigInt(scale)}`;
  const limit = `${Math.sqrt(pixels)}x${Math.sqrt(pixels)} in all and ${side} a side`;
  const advice = largestScale >= 1 ? `use --scale ${largestScale} or less` : viewAdvice(area);
  throw new LifeError("limit", `a ${format} of ${size} pixels is too large (the limit is ${limit}); ${advice}`);
}

/** An area's pixels, row by row. `palette` has the bytes of a pixel for each state. */
export function pixelsOf(cells: Cells, area: Box, scale: number, palette: readonly (readonly number[])[]): Buffer {
  const rowBytes = Number(area.width) * scale * palette[0].length;
  const pixels = Buffer.allocUnsafe(rowBytes * Number(area.height) * scale);
  let at = 0;
  for (const states of denseRows(cells, area)) {
    const rowStart = at;
    for (let x = 0; x < states.length; x++) {
      const colour = palette[states[x]];
      for (let repeat = 0; repeat < scale; repeat++) {
        for (let channel = 0; channel < colour.length; channel++) pixels[at++] = colour[channel];
      }
    }
    for (let repeat = 1; repeat < scale; repeat++) at += pixels.copy(pixels, at, rowStart, rowStart + rowBytes);
  }
  return pixels;
}

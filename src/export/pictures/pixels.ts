import { type Cells, denseRows } from "../../cells/cells.js";
import { type Framing, LEAST_SCALE_FOR_LINES } from "./framing.js";

/** The bytes of one pixel. */
type Pixel = readonly number[];

/**
 * A picture's pixels, row by row. `palette` has a pixel for each state. Grid lines take the last row and column
 * of each cell's pixels, so they do not change the picture's size.
 */
export function pixelsOf(cells: Cells, framing: Framing, palette: readonly Pixel[], gridLine?: Pixel): Buffer {
  const { scale, size } = framing;
  const line = scale >= LEAST_SCALE_FOR_LINES ? gridLine : undefined;
  const filled = line ? scale - 1 : scale;
  const rowBytes = size.width * palette[0].length;
  const pixels = Buffer.allocUnsafe(rowBytes * size.height);
  let at = 0;
  for (const states of stateRows(cells, framing)) {
    const rowStart = at;
    for (let x = 0; x < states.length; x++) {
      const colour = palette[states[x]];
      for (let repeat = 0; repeat < filled; repeat++) {
        for (let channel = 0; channel < colour.length; channel++) pixels[at++] = colour[channel];
      }
      if (line) for (const byte of line) pixels[at++] = byte;
    }
    for (let repeat = 1; repeat < filled; repeat++) at += pixels.copy(pixels, at, rowStart, rowStart + rowBytes);
    if (!line) continue;
    pixels.fill(Uint8Array.from(line), at, at + rowBytes);
    at += rowBytes;
  }
  return pixels;
}

function stateRows(cells: Cells, { area, zoom, size }: Framing): Iterable<Uint8Array> {
  if (zoom === 0) return denseRows(cells, area);
  const dots = new Uint8Array(size.width * size.height);
  cells.raster({ x: area.x, y: area.y, ...size, zoom }, dots);
  return Array.from({ length: size.height }, (_, row) => dots.subarray(row * size.width, (row + 1) * size.width));
}

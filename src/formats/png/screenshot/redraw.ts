// Draws a grid of cells as a program might have, so that the drawing can be compared with the image.
//
// A pixel is the paper, plus a share of the grid lines' tint, plus a share of how each of the four nearest cells
// differs from the paper. Blur makes the shares fall off gradually.
import type { Image } from "../image.js";

/** The numbers that are adjusted until the drawing is most like the image. Lengths are in pixels. */
export interface Style {
  /** The centre of the top-left cell. */
  readonly x: number;
  readonly y: number;
  readonly pitchX: number;
  readonly pitchY: number;
  /** How much smaller than the pitch a cell is drawn. */
  readonly gap: number;
  readonly lineWidth: number;
  /** The standard deviation of a Gaussian. */
  readonly blur: number;
  /** Makes up for the contrast that blur takes from the centres of cells. */
  readonly gain: number;
}

export interface Drawing {
  /** The colour of each cell. Those beyond it are paper. */
  readonly cells: Image;
  readonly paper: number;
  readonly isRound: boolean;
  readonly style: Style;
}

/** Opacity, then blue, green and red times the opacity, so that all transparent pixels are equal. */
export type Channels = Float64Array;
export const CHANNEL_COUNT = 4;

export function addPixel(channels: Channels, pixel: number, weight: number): void {
  const opaque = (weight * (pixel & 255)) / 255;
  channels[0] += opaque * 255;
  channels[1] += opaque * ((pixel >> 8) & 255);
  channels[2] += opaque * ((pixel >> 16) & 255);
  channels[3] += opaque * (pixel >>> 24);
}

/** Fills `miss` with how a pixel differs from the drawing at a point, without grid lines. */
export function missAt(drawing: Drawing, x: number, y: number, pixel: number, miss: Channels): void {
  const { cells, paper, isRound, style } = drawing;
  const { pitchX, pitchY, gap, blur, gain } = style;
  const left = Math.floor((x - style.x) / pitchX);
  const top = Math.floor((y - style.y) / pitchY);
  let paperShare = 1;
  miss[0] = miss[1] = miss[2] = miss[3] = 0;
  for (let row = Math.max(top, 0); row < Math.min(top + 2, cells.height); row++) {
    for (let column = Math.max(left, 0); column < Math.min(left + 2, cells.width); column++) {
      const cell = cells.pixels[row * cells.width + column];
      if (cell === paper) continue;
      const dx = x - style.x - column * pitchX;
      const dy = y - style.y - row * pitchY;
      const share = isRound
        ? cover(Math.sqrt(dx * dx + ((dy * pitchX) / pitchY) ** 2), pitchX - gap, blur)
        : cover(dx, pitchX - gap, blur) * cover(dy, pitchY - gap, blur);
      addPixel(miss, cell, -gain * share);
      paperShare -= gain * share;
    }
  }
  addPixel(miss, paper, -paperShare);
  addPixel(miss, pixel, 1);
}

/** How much of a grid line's tint a point has. */
export function lineShare(style: Style, x: number, y: number): number {
  const across = cover(fromBorder(x - style.x, style.pitchX), style.lineWidth, style.blur);
  const down = cover(fromBorder(y - style.y, style.pitchY), style.lineWidth, style.blur);
  return across + down - across * down;
}

/** The distance to the nearest border between cells, from a point so far from some cell's centre. */
export function fromBorder(offset: number, pitch: number): number {
  return Math.abs(offset - (Math.floor(offset / pitch) + 0.5) * pitch);
}

/** How much a blurred stripe covers a point so far from its middle. */
function cover(offset: number, width: number, blur: number): number {
  return edge((offset + width / 2) / blur) - edge((offset - width / 2) / blur);
}

/** A cubic that is close to the normal distribution function. */
function edge(deviations: number): number {
  const along = Math.max(-1, Math.min(1, deviations / 2.1));
  return 0.5 + along * (0.75 - 0.25 * along * along);
}

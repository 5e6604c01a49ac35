// Which cells a picture shows, at what size, and whether that is within a format's limits.
import { maxOf } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { type Box, box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { cropped } from "../../cells/operations/crop.js";
import type { Size } from "../../formats/format.js";
import { type Grid, gridBox } from "../../pattern/grid.js";
import type { ExportOptions } from "../options.js";

/** An area, magnified by `scale` or else shrunk so that a pixel stands for 2^zoom cells each way. */
export interface Framing {
  /** When it is shrunk, its corner and its sides are multiples of 2^zoom. */
  readonly area: Box;
  readonly scale: number;
  readonly zoom: number;
  /** In pixels. */
  readonly size: Size;
}

export interface PictureLimits {
  readonly format: string;
  readonly side: number;
  readonly pixels: number;
}

/** With fewer pixels to a cell, grid lines would hide the cells. */
export const LEAST_SCALE_FOR_LINES = 3;

function withMargin({ x, y, width, height }: Box, margin: number): Box {
  const cells = BigInt(margin);
  return box(x - cells, y - cells, width + 2n * cells, height + 2n * cells);
}

/**
 * The view, or the whole grid where it is finite, and elsewhere the bounds. A margin that was asked for goes
 * around any of these; the usual one goes only around the bounds.
 */
export function shownArea(grid: Grid, bounds: Box, { view, margin }: ExportOptions, usualMargin: number): Box {
  if (margin === undefined) return view ?? gridBox(grid, withMargin(bounds, usualMargin));
  return withMargin(view ?? gridBox(grid, bounds), margin);
}

export function magnified(area: Box, scale: number): Framing {
  const [width, height] = [maxOf(area.width, 1n), maxOf(area.height, 1n)];
  const size = { width: Number(width) * scale, height: Number(height) * scale };
  return { area: { ...area, width, height }, scale, zoom: 0, size };
}

export function shrunk(area: Box, zoom: number): Framing {
  const shift = BigInt(zoom);
  const [left, top] = [area.x >> shift, area.y >> shift];
  const width = ((area.x + area.width - 1n) >> shift) + 1n - left;
  const height = ((area.y + area.height - 1n) >> shift) + 1n - top;
  const aligned = box(left << shift, top << shift, width << shift, height << shift);
  return { area: aligned, scale: 1, zoom, size: { width: Number(width), height: Number(height) } };
}

/** The largest picture within a size, at a whole number of pixels to a cell or a power of two of cells to a pixel. */
export function fitted(area: Box, room: Size): Framing {
  const scale = largestScale(area, room);
  if (scale >= 1) return magnified(area, scale);
  for (let zoom = 1; ; zoom++) {
    const framing = shrunk(area, zoom);
    // An area that spans the origin covers two pixels at any zoom.
    const { width, height } = framing.size;
    if (width <= Math.max(room.width, 2) && height <= Math.max(room.height, 2)) return framing;
  }
}

export function largestScale({ width, height }: Box, room: Size): number {
  return Math.floor(Math.min(room.width / Number(maxOf(width, 1n)), room.height / Number(maxOf(height, 1n))));
}

export function isWithin({ size: { width, height } }: Framing, { side, pixels }: PictureLimits): boolean {
  return Math.max(width, height) <= side && width * height <= pixels;
}

export function checkPictureSize(framing: Framing, cells: Cells, limits: PictureLimits): void {
  if (isWithin(framing, limits)) return;
  const { area, scale, zoom } = framing;
  const { format, side, pixels } = limits;
  const byArea = Math.floor(Math.sqrt(pixels / Number(area.width * area.height)));
  const best = Math.min(largestScale(area, { width: side, height: side }), byArea);
  const [width, height] = [area.width, area.height].map((length) => (length * BigInt(scale)) >> BigInt(zoom));
  const limit = `${Math.sqrt(pixels)}x${Math.sqrt(pixels)} in all and ${side} a side`;
  const advice = best >= 1 ? `use --scale ${best} or less` : `shrink it with --fit 1000x1000, or ${viewAdvice(cells)}`;
  const cause = `a ${format} of ${width}x${height} pixels is too large (the limit is ${limit})`;
  throw new LifeError("limit", `${cause}; ${advice}`);
}

const SUGGESTED_SIDE = 1000n;

/** Suggests a value of `--view`, for an error message. */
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

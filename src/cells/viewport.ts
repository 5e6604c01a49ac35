// The two ways to read an area of cells: as rows of runs, and as dots.
import type { Box } from "./box.js";

/** The non-empty cells of one row, measured from the corner of the area that was asked for. */
export interface Row {
  readonly y: number;
  /** Triples of x, length and state, left to right. Runs that touch differ in state. */
  readonly runs: readonly number[];
}

/** A window of `width` × `height` dots. A dot stands for a square of 2^zoom cells a side. */
export interface Viewport {
  /** The top-left cell. Both are multiples of 2^zoom, so a pattern keeps its shape as the view pans. */
  readonly x: bigint;
  readonly y: bigint;
  readonly width: number;
  readonly height: number;
  readonly zoom: number;
}

export function areaOf({ x, y, width, height, zoom }: Viewport): Box {
  return { x, y, width: BigInt(width) << BigInt(zoom), height: BigInt(height) << BigInt(zoom) };
}

/**
 * The dot that lies `distance` cells along a viewport, how far into the dot that is, and the dot's side.
 * Tiles and grids span under 2^40 cells, so a larger dot is cut down to its last 2^40, and numbers stay exact.
 */
export function locateDot(distance: bigint, zoom: number): [dot: number, rest: number, side: number] {
  const dot = distance >> BigInt(zoom);
  const side = 2 ** Math.min(zoom, 40);
  const toNextDot = Number(((dot + 1n) << BigInt(zoom)) - distance);
  return [Number(dot), Math.max(0, side - toNextDot), side];
}

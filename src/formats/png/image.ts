// A pixel is one 32-bit number: red in its highest byte, then green, blue and opacity.
import type { Rgb } from "../../rules/rule.js";
import type { Size } from "../format.js";

export interface Image extends Size {
  /** Row by row. */
  readonly pixels: Int32Array;
}

/** Pixels, or else indexes into a palette of pixels. */
export type Row = Int32Array | Uint8Array;
/** A row of indexes may be kept. A row of pixels is good only until the visit returns. */
export type RowVisitor = (row: Row, y: number) => void;

export const pixelOf = ([red, green, blue]: Rgb): number => (red << 24) | (green << 16) | (blue << 8) | 255;
export const rgbOf = (pixel: number): Rgb => [pixel >>> 24, (pixel >> 16) & 255, (pixel >> 8) & 255];
export const isOpaque = (pixel: number): boolean => (pixel & 255) >= 128;

/** By Rec. 601, from 0 to 255. */
export function lumaOf(pixel: number): number {
  const [red, green, blue] = rgbOf(pixel);
  return (299 * red + 587 * green + 114 * blue) / 1000;
}

/** The largest difference of a channel, from 0 to 255. What is transparent has no colour. */
export function difference(a: number, b: number): number {
  const opacity = Math.abs((a & 255) - (b & 255));
  if (a === b || (a & 255) === 0 || (b & 255) === 0) return opacity;
  const red = Math.abs((a >>> 24) - (b >>> 24));
  const green = Math.abs(((a >> 16) & 255) - ((b >> 16) & 255));
  return Math.max(opacity, red, green, Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)));
}

// A pixel is one 32-bit number: red in its highest byte, then green, blue and opacity.
import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import type { Rgb } from "../../rules/rule.js";
import type { Size } from "../format.js";

export interface Image extends Size {
  /** Row by row. */
  readonly pixels: Int32Array;
}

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

const COLOUR_COUNT = 2 ** 24;

/** How much of an image each colour covers. A pixel under half opacity has no colour. */
export class Histogram {
  /** Each colour once, as a fully opaque pixel. */
  readonly colours: readonly number[];
  readonly pixelCount: number;
  private readonly counts = new Uint32Array(COLOUR_COUNT);

  constructor({ pixels }: Image) {
    const { counts } = this;
    const colours: number[] = [];
    for (let at = 0; at < pixels.length; at++) {
      const pixel = pixels[at];
      if (isOpaque(pixel) && counts[pixel >>> 8]++ === 0) colours.push(pixel | 255);
    }
    [this.colours, this.pixelCount] = [colours, pixels.length];
  }

  count(isCounted: (colour: number) => unknown = () => true): number {
    return this.colours.reduce((sum, colour) => sum + (isCounted(colour) ? this.counts[colour >>> 8] : 0), 0);
  }

  share(isCounted?: (colour: number) => unknown): number {
    return this.count(isCounted) / this.pixelCount;
  }

  commonest(isCounted: (colour: number) => unknown): number | undefined {
    const commoner = (a: number, b: number) => (this.counts[b >>> 8] > this.counts[a >>> 8] ? b : a);
    const counted = this.colours.filter(isCounted);
    return counted.length > 0 ? counted.reduce(commoner) : undefined;
  }
}

/** A cell for each pixel. `stateOf` is asked once about each of the colours. A pixel that has none is empty. */
export function cellsOf(image: Image, { colours }: Histogram, stateOf: (colour: number) => number): Cells {
  const table = new Uint8Array(COLOUR_COUNT);
  for (const colour of colours) table[colour >>> 8] = stateOf(colour);
  const words = new Int32Array(Math.ceil(image.width / TILE_SIDE));
  const states = new Uint8Array(words.length * TILE_SIDE);
  const builder = new TileBuilder();
  for (let y = 0; y < image.height; y++) {
    const usedBits = lookUp(image.pixels.subarray(y * image.width, (y + 1) * image.width), table, states);
    for (let bitPlane = 0; usedBits >> bitPlane !== 0; bitPlane++) {
      if (((usedBits >> bitPlane) & 1) === 0) continue;
      packBits(states, bitPlane, words);
      builder.fillWords(0, y, bitPlane, words, words.length);
    }
  }
  return builder.build();
}

/** Fills `states`, and returns the bits that any of them has. */
function lookUp(row: Int32Array, table: Uint8Array, states: Uint8Array): number {
  let usedBits = 0;
  for (let x = 0; x < row.length; x++) {
    states[x] = isOpaque(row[x]) ? table[row[x] >>> 8] : 0;
    usedBits |= states[x];
  }
  return usedBits;
}

/** Takes one bit of each state. The product moves the lowest bits of four bytes to bits 28 to 31, with no carry. */
function packBits(states: Uint8Array, bitPlane: number, words: Int32Array): void {
  const view = new DataView(states.buffer);
  for (let index = 0; index < words.length; index++) {
    let word = 0;
    for (let bit = 0; bit < TILE_SIDE; bit += 4) {
      const four = (view.getInt32(index * TILE_SIDE + bit, true) >> bitPlane) & 0x01010101;
      word |= (Math.imul(four, 0x10204080) >>> 28) << bit;
    }
    words[index] = word;
  }
}

// A pixel is one 32-bit number: red in its highest byte, then green, blue and opacity.
import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import type { Rgb } from "../../rules/rule.js";
import type { Size } from "../format.js";

/** Gives its pixels a row at a time, as often as it is asked, so that a large one is never in memory whole. */
export interface Image extends Size {
  /** The array is reused for the next row. `visit` may return false to end early. */
  forEachRow(visit: (pixels: Int32Array, y: number) => unknown): Promise<void>;
}

/** An image that is in memory, row by row. */
export interface Bitmap extends Size {
  readonly pixels: Int32Array;
}

export const TRANSPARENT = 0;

export const pixelOf = (red: number, green: number, blue: number, opacity = 255): number =>
  (red << 24) | (green << 16) | (blue << 8) | opacity;
export const rgbOf = (pixel: number): Rgb => [pixel >>> 24, (pixel >> 16) & 255, (pixel >> 8) & 255];
export const isOpaque = (pixel: number): boolean => (pixel & 255) >= 128;

/** By Rec. 601, from 0 to 255. */
export function lumaOf(pixel: number): number {
  const [red, green, blue] = rgbOf(pixel);
  return (299 * red + 587 * green + 114 * blue) / 1000;
}

export function imageOf({ width, height, pixels }: Bitmap): Image {
  const forEachRow: Image["forEachRow"] = async (visit) => {
    for (let y = 0; y < height; y++) if (visit(pixels.subarray(y * width, (y + 1) * width), y) === false) return;
  };
  return { width, height, forEachRow };
}

/** The image's top rows, or all of them. */
export async function bitmapOf(image: Image, height = image.height): Promise<Bitmap> {
  const { width } = image;
  const pixels = new Int32Array(width * height);
  await image.forEachRow((row, y) => {
    pixels.set(row, y * width);
    return y + 1 < height;
  });
  return { width, height, pixels };
}

/** A cell for each pixel. `stateOf` is asked about every colour of the image, but seldom twice about the same. */
export async function cellsOf(image: Image, stateOf: (pixel: number) => number): Promise<Cells> {
  const cache = new StateCache(stateOf);
  const words = new Int32Array(Math.ceil(image.width / TILE_SIDE));
  const states = new Uint8Array(words.length * TILE_SIDE);
  const builder = new TileBuilder();
  await image.forEachRow((pixels, y) => {
    const usedBits = cache.convert(pixels, states);
    for (let bitPlane = 0; usedBits >> bitPlane !== 0; bitPlane++) {
      if (((usedBits >> bitPlane) & 1) === 0) continue;
      packBits(states, bitPlane, words);
      builder.fillWords(0, y, bitPlane, words, words.length);
    }
  });
  return builder.build();
}

const CACHE_BITS = 12;

/** Remembers the states of recent colours, by their hash. */
class StateCache {
  /** For each slot, a pixel and then its state. */
  private readonly slots = new Int32Array(2 << CACHE_BITS);

  constructor(private readonly stateOf: (pixel: number) => number) {
    // Only TRANSPARENT, which is 0, can be mistaken for an unused slot's pixel, and it hashes to the first.
    this.slots[1] = stateOf(TRANSPARENT);
  }

  /** Returns the bits that any of the states has. */
  convert(pixels: Int32Array, states: Uint8Array): number {
    const { slots } = this;
    let usedBits = 0;
    for (let x = 0; x < pixels.length; x++) {
      const pixel = pixels[x];
      const slot = (Math.imul(pixel, 0x9e3779b1 | 0) >>> (32 - CACHE_BITS)) << 1;
      if (slots[slot] !== pixel) {
        slots[slot] = pixel;
        slots[slot + 1] = this.stateOf(pixel);
      }
      const state = slots[slot + 1];
      states[x] = state;
      usedBits |= state;
    }
    return usedBits;
  }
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

// Turns a row of a PNG's samples, of any depth and colour type, into pixels.
import type { Metadata } from "pngjs/lib/parser.js";
import { pixelOf, TRANSPARENT } from "./image.js";

export interface Colours {
  /** Red, green, blue and opacity for each index. */
  palette: number[][];
  /** The samples of the one colour that is transparent, in an image with no palette. */
  transparent?: number[];
}

/** Fills all of `pixels`. */
export type RowConverter = (line: Buffer, pixels: Int32Array) => void;

export function rowConverter(metadata: Metadata, colours: Colours): RowConverter {
  const { depth, bpp: channels } = metadata;
  if (channels === 1 && depth <= 8) return byTable(depth, tableOf(metadata, colours));
  if (depth === 8 && channels >= 3 && !colours.transparent) return channels === 3 ? fromRgb : fromRgba;
  return bySamples(metadata, colours);
}

function tableOf({ depth, palette: hasPalette }: Metadata, { palette, transparent }: Colours): Int32Array {
  if (hasPalette) return Int32Array.from(palette, ([red, green, blue, opacity]) => pixelOf(red, green, blue, opacity));
  return Int32Array.from({ length: 2 ** depth }, (_, sample) => {
    const grey = (sample * 255) / (2 ** depth - 1);
    return sample === transparent?.[0] ? TRANSPARENT : pixelOf(grey, grey, grey);
  });
}

function byTable(depth: number, table: Int32Array): RowConverter {
  const mask = (1 << depth) - 1;
  return (line, pixels) => {
    for (let x = 0, bit = 0; x < pixels.length; x++, bit += depth) {
      const index = depth === 8 ? line[x] : (line[bit >> 3] >> (8 - depth - (bit & 7))) & mask;
      if (index >= table.length) throw new RangeError("a pixel is past the end of the palette");
      pixels[x] = table[index];
    }
  };
}

function fromRgb(line: Buffer, pixels: Int32Array): void {
  for (let x = 0, at = 0; x < pixels.length; x++, at += 3) pixels[x] = pixelOf(line[at], line[at + 1], line[at + 2]);
}

function fromRgba(line: Buffer, pixels: Int32Array): void {
  const view = new DataView(line.buffer, line.byteOffset, line.length);
  for (let x = 0; x < pixels.length; x++) pixels[x] = view.getInt32(4 * x);
}

function bySamples({ depth, bpp: channels }: Metadata, { transparent }: Colours): RowConverter {
  const hasOpacity = channels % 2 === 0;
  const colourStep = channels < 3 ? 0 : 1;
  const bytes = new Uint8Array(channels);
  return (line, pixels) => {
    for (let x = 0, at = 0; x < pixels.length; x++) {
      let isTransparent = transparent !== undefined;
      for (let channel = 0; channel < channels; channel++) {
        const sample = depth === 8 ? line[at++] : (line[at++] << 8) | line[at++];
        isTransparent &&= sample === transparent?.[channel];
        bytes[channel] = depth === 8 ? sample : (sample + 128) / 257;
      }
      const opacity = hasOpacity ? bytes[channels - 1] : 255;
      pixels[x] = isTransparent ? TRANSPARENT : pixelOf(bytes[0], bytes[colourStep], bytes[2 * colourStep], opacity);
    }
  };
}

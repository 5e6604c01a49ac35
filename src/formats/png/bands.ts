// Decodes a large PNG a band of rows at a time, with fast-png, which leaves samples as small as they are in the file.
// Each band is a PNG of its own. A row's filter refers to the row above, so a band starts with that row, unfiltered.
import { decode } from "fast-png";
import { damaged, GREY, inflated, NO_FILTER, type PngFile, pngOf } from "./file.js";
import type { RowVisitor } from "./image.js";

/** Enough that the repeated row costs little. */
const LEAST_ROWS = 32;

/** For an image of at most 8 bits a sample that is not interlaced. One with a single channel needs its `palette`. */
export async function visitInBands(file: PngFile, palette: Int32Array | undefined, visit: RowVisitor): Promise<void> {
  const { channels, rowLength } = file;
  const byteCount = rowLength - 1;
  // Filters work on bytes, so samples that share a byte are decoded as one 8-bit grey.
  const layout = { width: byteCount / channels, depth: 8, colourType: palette ? GREY : file.colourType };
  const pixels = new Int32Array(file.width);
  let held = Buffer.alloc(rowLength);
  let y = 0;
  for await (const piece of inflated(file, LEAST_ROWS * rowLength)) {
    held = Buffer.concat([held, piece]);
    const height = Math.floor(held.length / rowLength);
    if (height === 1) continue;
    const band = samplesOf(pngOf({ ...layout, height }, held.subarray(0, height * rowLength)));
    held = held.subarray((height - 1) * rowLength);
    held[0] = NO_FILTER;
    held.set(band.subarray(-byteCount), 1);
    for (let start = byteCount; start < band.length; start += byteCount) {
      const bytes = band.subarray(start, start + byteCount);
      visit(palette ? indexesOf(bytes, file, palette) : joined(bytes, channels, pixels), y++);
    }
  }
}

function samplesOf(png: Buffer): Uint8Array {
  try {
    return decode(png).data as Uint8Array;
  } catch {
    throw damaged();
  }
}

/** The first sample of a byte is in its highest bits. */
function indexesOf(bytes: Uint8Array, { width, depth }: PngFile, palette: Int32Array): Uint8Array {
  if (depth === 8 && palette.length === 256) return bytes;
  const indexes = new Uint8Array(width);
  for (let x = 0, bit = 0; x < width; x++, bit += depth) {
    indexes[x] = ((bytes[bit >> 3] << (bit & 7)) & 255) >> (8 - depth);
    if (indexes[x] >= palette.length) throw damaged();
  }
  return indexes;
}

/** Fills `pixels`. The channels are grey and opacity; red, green and blue; or those three and opacity. */
function joined(bytes: Uint8Array, channels: number, pixels: Int32Array): Int32Array {
  const [green, blue] = channels === 2 ? [0, 0] : [1, 2];
  for (let x = 0, at = 0; x < pixels.length; x++, at += channels) {
    const opacity = channels === 3 ? 255 : bytes[at + channels - 1];
    pixels[x] = (bytes[at] << 24) | (bytes[at + green] << 16) | (bytes[at + blue] << 8) | opacity;
  }
  return pixels;
}

// Decodes a PNG's pixels. pngjs holds seven bytes or more for each, so a large image is left to bands.ts.
import { buffer } from "node:stream/consumers";
import { PNG } from "pngjs";
import { LifeError } from "../../base/error.js";
import type { Size } from "../format.js";
import { damaged, type Header, INDEXED, inflated, NO_FILTER, type PngFile, parsePng, pngOf } from "./file.js";
import type { RowVisitor } from "./image.js";

const MOST_PIXELS_AT_ONCE = 2 ** 20;

export interface Decoder extends Size {
  /** Present if the rows hold indexes. */
  readonly palette?: Int32Array;
  forEachRow(visit: RowVisitor): Promise<void>;
}

export function decoderOf(bytes: Uint8Array): Decoder {
  const file = parsePng(bytes);
  const { width, height, channels } = file;
  const suitsBands = !file.isInterlaced && file.depth <= 8 && (channels === 1 || !file.transparency);
  if (!suitsBands || width * height <= MOST_PIXELS_AT_ONCE) {
    return { width, height, forEachRow: (visit) => visitWhole(file, visit) };
  }
  const palette = channels === 1 ? paletteOf(file) : undefined;
  const forEachRow = async (visit: RowVisitor) => (await import("./bands.js")).visitInBands(file, palette, visit);
  return { width, height, palette, forEachRow };
}

async function visitWhole(file: PngFile, visit: RowVisitor): Promise<void> {
  const pixels = pixelsOf(file, await buffer(inflated(file)));
  for (let y = 0; y < file.height; y++) visit(pixels.subarray(y * file.width, (y + 1) * file.width), y);
}

/** The pixel that each grey or palette entry stands for, from an image that is a column of them all. */
function paletteOf(file: PngFile): Int32Array {
  const { depth, colourType, palette = [] } = file;
  const height = Math.min(2 ** depth, colourType === INDEXED ? Math.floor(palette.length / 3) : Infinity);
  const rows = Array.from({ length: height }, (_, sample) => [NO_FILTER, sample << (8 - depth)]);
  return pixelsOf({ ...file, width: 1, height }, Buffer.from(rows.flat()));
}

function pixelsOf(header: Header, rows: Buffer): Int32Array {
  try {
    const { data } = PNG.sync.read(pngOf(header, rows), { checkCRC: false });
    return new Int32Array(data.swap32().buffer, data.byteOffset, header.width * header.height);
  } catch (error) {
    const isOutOfMemory = error instanceof RangeError && /allocation failed/i.test(error.message);
    throw isOutOfMemory ? new LifeError("limit", "there is not enough memory to decode the image") : damaged();
  }
}

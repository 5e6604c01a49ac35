import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { LifeError } from "../../base/error.js";
import type { Size } from "../format.js";

/** Red, green, blue and alpha bytes, row by row. */
export interface Image extends Size {
  readonly data: Uint8Array;
}

const MAX_PIXELS = 2 ** 28;
const MAX_SIDE = 2 ** 20;
const MAX_RAW_BYTES = 2 ** 30 + MAX_SIDE;
const SIGNATURE_LENGTH = 8;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME = 12;
const HEADER_LENGTH = 13;
/** For each colour type, its channels and the depths it may have. */
const COLOUR_TYPES = new Map([
  [0, { channels: 1, depths: [1, 2, 4, 8, 16] }],
  [2, { channels: 3, depths: [8, 16] }],
  [3, { channels: 1, depths: [1, 2, 4, 8] }],
  [4, { channels: 2, depths: [8, 16] }],
  [6, { channels: 4, depths: [8, 16] }],
]);
/** Each pass of Adam7 interlacing: its first column and row, and the steps between its pixels. */
const PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const damaged = (cause: string) => new LifeError("bad-pattern", `the PNG is ${cause}; save or copy it again`);

/**
 * pngjs allocates whatever size is declared, lets a second header override the first, fills in short pixel
 * data from uninitialised memory, and throws on bytes after the end. So those are checked here first.
 */
export function decodePng(bytes: Uint8Array): Image {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { rawLength, pixelData, end } = scanChunks(file);
  try {
    // Some encoders leave a little unused data after the last row.
    const inflated = inflateSync(Buffer.concat(pixelData), { maxOutputLength: rawLength + 2 ** 16 }).length;
    if (inflated < rawLength) throw damaged("damaged: it has fewer pixels than its size calls for");
    return PNG.sync.read(file.subarray(0, end));
  } catch (error) {
    throw error instanceof LifeError ? error : damaged("damaged: its pixels cannot be decoded");
  }
}

function scanChunks(file: Buffer): { rawLength: number; pixelData: Buffer[]; end: number } {
  const pixelData: Buffer[] = [];
  let rawLength = 0;
  for (let at = SIGNATURE_LENGTH; at + CHUNK_FRAME <= file.length; ) {
    const end = at + CHUNK_FRAME + file.readUInt32BE(at);
    if (end > file.length) break;
    const type = file.toString("latin1", at + 4, at + 8);
    const body = file.subarray(at + 8, end - 4);
    if ((type === "IHDR") !== (at === SIGNATURE_LENGTH)) throw damaged("damaged: its header is missing or doubled");
    if (type === "IHDR") rawLength = rawLengthOf(body);
    if (type === "IDAT") pixelData.push(body);
    if (type === "IEND") return { rawLength, pixelData, end };
    at = end;
  }
  throw damaged("cut off");
}

/** How many bytes the pixel data inflates to: each row of each pass, with a byte for its filter. */
function rawLengthOf(header: Buffer): number {
  if (header.length !== HEADER_LENGTH) throw damaged("damaged: its header has the wrong length");
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, colourType, , , isInterlaced] = header.subarray(8);
  const colour = COLOUR_TYPES.get(colourType);
  if (!colour?.depths.includes(depth) || width * height === 0) throw damaged("damaged: its header makes no sense");
  let length = 0;
  for (const [x, y, stepX, stepY] of isInterlaced ? PASSES : [[0, 0, 1, 1]]) {
    const [columns, rows] = [Math.ceil((width - x) / stepX), Math.ceil((height - y) / stepY)];
    if (columns > 0) length += rows * (1 + Math.ceil((columns * colour.channels * depth) / 8));
  }
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE || length > MAX_RAW_BYTES) {
    const limit = `16384x16384 pixels in all (half as many in 16-bit colour), and ${MAX_SIDE} a side`;
    throw new LifeError("limit", `a ${width}x${height} image is too large; the limit is ${limit}`);
  }
  return length;
}

// Making pattern files in memory, and looking at what is loaded from them.
import { crc32, deflateSync } from "node:zlib";
import { load } from "../../src/load/load.js";
import { picture } from "./reference.js";
import { listed, worldOf } from "./worlds.js";

export const GLIDER = [".O.", "..O", "OOO"];

export function open(content, options = {}) {
  return load({ kind: "bytes", bytes: Buffer.from(content), label: "in" }, options);
}

export const bytesOf = (chunks) => Buffer.concat([...chunks].map((chunk) => Buffer.from(chunk)));
export const textOf = (chunks) => bytesOf(chunks).toString();

/** These two give text that is equal when the same states are in the same places. */
export const cellsIn = ({ pattern }) => listed(worldOf(pattern.cells));
export const drawn = (rows, corner) => listed(picture(rows, corner));

export function pngChunk(type, body) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(body), Buffer.alloc(4)]);
  chunk.writeUInt32BE(body.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

export function pngHeader({ width, height, depth = 8, colourType = 6, isInterlaced = false }) {
  const body = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, Number(isInterlaced)]);
  body.writeUInt32BE(width);
  body.writeUInt32BE(height, 4);
  return pngChunk("IHDR", body);
}

/** `lines` holds each row's bytes, without its filter byte. */
export function pngFile(header, lines, extraChunks = []) {
  const pixels = deflateSync(Buffer.from(lines.flatMap((line) => [0, ...line])));
  const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  return Buffer.concat([signature, pngHeader(header), ...extraChunks, pngChunk("IDAT", pixels), pngChunk("IEND", [])]);
}

const PAINTS = { ".": [255, 255, 255], O: [0, 0, 0], R: [237, 28, 36], B: [63, 72, 204] };

/** A PNG of rows of text. A paint is red, green, blue and, if not opaque, alpha. */
export function painted(rows, paints = {}) {
  const pixel = (symbol) => [...{ ...PAINTS, ...paints }[symbol], 255].slice(0, 4);
  const lines = rows.map((row) => [...row].flatMap(pixel));
  return pngFile({ width: rows[0].length, height: rows.length }, lines);
}

// The parts of a PNG file, with the checks that the decoders lack: they trust any declared size, make up missing rows,
// and refuse some harmless faults that other programs pass over.
import { createInflate, deflateSync, gzipSync } from "node:zlib";
import { LifeError } from "../../base/error.js";
import type { Size } from "../format.js";

export const MAX_PIXELS = 2 ** 28;
export const MAX_SIDE = 2 ** 20;
const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
/** A chunk is its length, its type, its body and a checksum. */
const [TYPE_AT, BODY_AT, CHUNK_OVERHEAD] = [4, 8, 12];
const HEADER_LENGTH = 13;
export const [GREY, INDEXED] = [0, 3];
export const NO_FILTER = 0;
const USUAL_PIECE_LENGTH = 2 ** 18;
/** For each colour type, the samples to a pixel and the depths that they may have. */
const COLOUR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  [GREY]: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

export interface Header extends Size {
  readonly depth: number;
  readonly colourType: number;
  readonly isInterlaced?: boolean;
  readonly palette?: Buffer;
  /** The opacities of the palette's colours or, without a palette, the one colour that is transparent. */
  readonly transparency?: Buffer;
}

export interface PngFile extends Header {
  readonly channels: number;
  /** In bytes once inflated, with the byte that names the row's filter. */
  readonly rowLength: number;
  readonly compressed: readonly Buffer[];
  readonly hasEnd: boolean;
}

export const damaged = (cause = "damaged") =>
  new LifeError("bad-pattern", `the PNG is ${cause}; save or copy it again`);

export function parsePng(bytes: Uint8Array): PngFile {
  const chunks = chunksOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  if (chunks.size === 0) throw damaged("cut off");
  const [[header, secondHeader], [palette], [transparency], compressed] = ["IHDR", "PLTE", "tRNS", "IDAT"].map(
    (type) => chunks.get(type) ?? [],
  );
  if (secondHeader) throw damaged("damaged: it has two headers");
  const senseless = damaged("damaged: its header makes no sense");
  if (header?.length !== HEADER_LENGTH) throw senseless;
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, colourType, compression, filtering, interlacing] = header.subarray(8);
  const { channels = 0, depths = [] } = COLOUR_TYPES[colourType] ?? {};
  if (width * height === 0 || !depths.includes(depth) || compression || filtering || interlacing > 1) throw senseless;
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    const limit = `16384x16384 pixels in all, and ${MAX_SIDE} a side`;
    throw new LifeError("limit", `a ${width}x${height} image is too large; the limit is ${limit}`);
  }
  // Some programs give opacities for more colours than the palette has.
  const colours =
    colourType === INDEXED
      ? { palette, transparency: transparency?.subarray(0, (palette?.length ?? 0) / 3) }
      : { transparency };
  const rowLength = 1 + Math.ceil((width * channels * depth) / 8);
  const layout = { width, height, depth, colourType, isInterlaced: interlacing === 1, channels, rowLength };
  return { ...layout, ...colours, compressed, hasEnd: chunks.has("IEND") };
}

/** The bodies of the chunks that are whole, by type. */
function chunksOf(file: Buffer): Map<string, Buffer[]> {
  const chunks = new Map<string, Buffer[]>();
  for (let at = SIGNATURE.length; at + CHUNK_OVERHEAD <= file.length && !chunks.has("IEND"); ) {
    const end = at + CHUNK_OVERHEAD + file.readUInt32BE(at);
    if (end > file.length) break;
    const type = file.toString("latin1", at + TYPE_AT, at + BODY_AT);
    // zlib's own checksum is not enough for the pixels, since inflating stops after the last row.
    const isChecked = ["IHDR", "PLTE", "tRNS", "IDAT"].includes(type);
    if (isChecked && crc32(file.subarray(at + TYPE_AT, end - 4)) !== file.readUInt32BE(end - 4)) throw damaged();
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)?.push(file.subarray(at + BODY_AT, end - 4));
    at = end;
  }
  return chunks;
}

/** Node has `zlib.crc32` only from 20.15, but gzip's trailer begins with the same sum (RFC 1952). */
const crc32 = (bytes: Buffer) => gzipSync(bytes, { level: 0 }).subarray(-8).readUInt32LE();

/** The filtered rows, in pieces. Too little data is refused, and what follows the last row is cut off. */
export async function* inflated(file: PngFile, pieceLength = 0): AsyncGenerator<Buffer> {
  const failure = (cause: string) => damaged(file.hasEnd ? `damaged: ${cause}` : "cut off");
  const length = file.rowLength * file.height;
  // Interlacing adds a filter byte and padding to each row of each pass, so pngjs is left to check the exact length.
  const most = file.isInterlaced ? 4 * length : length;
  const inflater = createInflate({ chunkSize: Math.max(pieceLength, USUAL_PIECE_LENGTH) });
  for (const body of file.compressed) inflater.write(body);
  let found = 0;
  try {
    for await (const piece of inflater.end()) {
      yield piece.subarray(0, most - found);
      found += piece.length;
      if (found > most) break;
    }
  } catch {
    throw failure("its pixels cannot be decoded");
  }
  if (found < length) throw failure("it has fewer pixels than its size calls for");
  if (found > most && file.isInterlaced) throw failure("its pixels cannot be decoded");
}

/** A file that holds the given filtered rows uncompressed. Its checksums are left at zero. */
export function pngOf(header: Header, rows: Buffer): Buffer {
  const { width, height, depth, colourType, isInterlaced } = header;
  const IHDR = Buffer.concat([uint32(width), uint32(height), Buffer.of(depth, colourType, 0, 0, isInterlaced ? 1 : 0)]);
  const IDAT = deflateSync(rows, { level: 0, chunkSize: rows.length + 1024 });
  const bodies = { IHDR, PLTE: header.palette, tRNS: header.transparency, IDAT, IEND: Buffer.of() };
  const chunks = Object.entries(bodies).flatMap(([type, body]) =>
    body ? [uint32(body.length), Buffer.from(type), body, uint32(0)] : [],
  );
  return Buffer.concat([SIGNATURE, ...chunks]);
}

const uint32 = (value: number) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);

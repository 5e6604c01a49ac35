// Decodes a PNG with pngjs, after the checks that it lacks: it trusts any declared size, fills missing rows with
// whatever was in memory, and refuses some harmless faults that other programs pass over.
import { createInflate, deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { LifeError } from "../../base/error.js";
import type { Image } from "./image.js";

const MAX_PIXELS = 2 ** 28;
const MAX_SIDE = 2 ** 20;
const SIGNATURE_LENGTH = 8;
/** A chunk is its length, its type, its body and a checksum. */
const [TYPE_AT, BODY_AT, CHUNK_OVERHEAD] = [4, 8, 12];
const HEADER_LENGTH = 13;
const INDEXED = 3;
const END_CHUNK = Buffer.from("0000000049454e44ae426082", "hex");
/** For each colour type, the samples to a pixel and the depths that they may have. */
const COLOUR_TYPES: Record<number, { samples: number; depths: number[] } | undefined> = {
  0: { samples: 1, depths: [1, 2, 4, 8, 16] },
  2: { samples: 3, depths: [8, 16] },
  [INDEXED]: { samples: 1, depths: [1, 2, 4, 8] },
  4: { samples: 2, depths: [8, 16] },
  6: { samples: 4, depths: [8, 16] },
};

interface Chunk {
  readonly type: string;
  readonly body: Buffer;
  readonly whole: Buffer;
  readonly lacksChecksum?: true;
}

interface Header {
  /** That of the rows once inflated, each with its filter byte. */
  readonly length: number;
  readonly isInterlaced: boolean;
  readonly hasPalette: boolean;
}

const bodiesOf = (chunks: Chunk[], type: string) => chunks.filter((each) => each.type === type).map(({ body }) => body);

const damaged = (cause: string) => new LifeError("bad-pattern", `the PNG is ${cause}; save or copy it again`);

export async function decodePng(bytes: Uint8Array): Promise<Image> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { chunks, hasEnd } = chunksOf(file);
  if (chunks.length === 0) throw damaged("cut off");
  if (bodiesOf(chunks, "IHDR").length > 1) throw damaged("damaged: it has two headers");
  const header = checkedHeader(chunks[0]);
  const kept = withoutSpareOpacities(await withWholeRows(chunks, header, hasEnd), header);
  const mended = Buffer.concat([file.subarray(0, SIGNATURE_LENGTH), ...kept.map(({ whole }) => whole), END_CHUNK]);
  try {
    const { width, height, data } = PNG.sync.read(mended, { checkCRC: !kept.some((chunk) => chunk.lacksChecksum) });
    return { width, height, pixels: new Int32Array(data.swap32().buffer, data.byteOffset, width * height) };
  } catch (error) {
    const isOutOfMemory = error instanceof RangeError && /allocation failed/i.test(error.message);
    throw isOutOfMemory ? new LifeError("limit", "there is not enough memory to decode the image") : damaged("damaged");
  }
}

/** The whole chunks before the closing one. */
function chunksOf(file: Buffer): { chunks: Chunk[]; hasEnd: boolean } {
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE_LENGTH; at + CHUNK_OVERHEAD <= file.length; ) {
    const type = file.toString("latin1", at + TYPE_AT, at + BODY_AT);
    if (type === "IEND") return { chunks, hasEnd: true };
    const length = file.readUInt32BE(at);
    if (at + length + CHUNK_OVERHEAD > file.length) break;
    const whole = file.subarray(at, at + length + CHUNK_OVERHEAD);
    chunks.push({ type, whole, body: whole.subarray(BODY_AT, BODY_AT + length) });
    at += whole.length;
  }
  return { chunks, hasEnd: false };
}

function checkedHeader({ type, body }: Chunk): Header {
  const senseless = damaged("damaged: its header makes no sense");
  if (type !== "IHDR" || body.length !== HEADER_LENGTH) throw senseless;
  const [width, height] = [body.readUInt32BE(0), body.readUInt32BE(4)];
  const [depth, colourType, , , interlacing] = body.subarray(8);
  const { samples = 0, depths = [] } = COLOUR_TYPES[colourType] ?? {};
  if (width * height === 0 || !depths.includes(depth)) throw senseless;
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    const limit = `16384x16384 pixels in all, and ${MAX_SIDE} a side`;
    throw new LifeError("limit", `a ${width}x${height} image is too large; the limit is ${limit}`);
  }
  const length = (Math.ceil((width * samples * depth) / 8) + 1) * height;
  return { length, isInterlaced: interlacing !== 0, hasPalette: colourType === INDEXED };
}

/** Refuses too little data, and cuts off what follows the last row. */
async function withWholeRows(chunks: Chunk[], { length, isInterlaced }: Header, hasEnd: boolean): Promise<Chunk[]> {
  const undecodable = damaged(hasEnd ? "damaged: its pixels cannot be decoded" : "cut off");
  // Interlacing adds a filter byte and padding to each row of each pass, so pngjs is left to check the exact length.
  const most = isInterlaced ? 4 * length : length;
  const pieces: Buffer[] = [];
  let found = 0;
  try {
    for await (const piece of createInflate({ chunkSize: 2 ** 20 }).end(Buffer.concat(bodiesOf(chunks, "IDAT")))) {
      pieces.push(piece);
      found += piece.length;
      if (found > most) break;
    }
  } catch {
    throw undecodable;
  }
  if (found < length) throw damaged(hasEnd ? "damaged: it has fewer pixels than its size calls for" : "cut off");
  if (found <= most) return chunks;
  if (isInterlaced) throw undecodable;
  const rows = deflateSync(Buffer.concat(pieces, length), { level: 1 });
  return [...chunks.filter(({ type }) => type !== "IDAT"), madeChunk("IDAT", rows)];
}

/** Some programs give opacities for more colours than the palette has. */
function withoutSpareOpacities(chunks: Chunk[], { hasPalette }: Header): Chunk[] {
  const most = hasPalette ? Math.floor((bodiesOf(chunks, "PLTE")[0]?.length ?? 0) / 3) : Infinity;
  const isTooLong = ({ type, body }: Chunk) => type === "tRNS" && body.length > most;
  return chunks.map((chunk) => (isTooLong(chunk) ? madeChunk(chunk.type, chunk.body.subarray(0, most)) : chunk));
}

function madeChunk(type: string, body: Buffer): Chunk {
  const whole = Buffer.concat([Buffer.alloc(TYPE_AT), Buffer.from(type), body], body.length + CHUNK_OVERHEAD);
  whole.writeUInt32BE(body.length);
  return { type, body, whole, lacksChecksum: true };
}

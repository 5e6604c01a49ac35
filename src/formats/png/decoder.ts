// Decodes a PNG a row at a time. pngjs's own reader would hold the whole image four times over, and trusts whatever
// size is declared, so its parser and its filters are driven from here.
import { createInflate } from "node:zlib";
import Filter from "pngjs/lib/filter-parse.js";
import interlace from "pngjs/lib/interlace.js";
import Parser, { type Metadata } from "pngjs/lib/parser.js";
import { LifeError } from "../../base/error.js";
import { type Image, imageOf } from "./image.js";
import { type Colours, rowConverter } from "./samples.js";

const MAX_PIXELS = 2 ** 28;
const MAX_SIDE = 2 ** 20;
const LONGEST_TRANSPARENCY = 2 ** 12;

interface Chunks {
  readonly metadata: Metadata;
  readonly colours: Colours;
  readonly compressed: Buffer;
  readonly hasEnd: boolean;
}

const damaged = (cause: string) => new LifeError("bad-pattern", `the PNG is ${cause}; save or copy it again`);

export async function decodePng(bytes: Uint8Array): Promise<Image> {
  const chunks = readChunks(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const { width, height } = chunks.metadata;
  if (chunks.metadata.interlace) return imageOf({ width, height, pixels: await deinterlaced(chunks) });
  const convert = rowConverter(chunks.metadata, chunks.colours);
  const pixels = new Int32Array(width);
  const forEachRow: Image["forEachRow"] = (visit) =>
    forEachLine(chunks, (line, y) => {
      convert(line, pixels);
      return visit(pixels, y);
    });
  return { width, height, forEachRow };
}

/** Answers the requests of a part of pngjs for its next piece of input. */
class Feeder {
  private request?: { length: number; take: (data: Buffer) => void };
  private rest: Buffer = Buffer.alloc(0);

  /** A negative length asks for up to so many bytes. */
  readonly read = (length: number, take: (data: Buffer) => void) => {
    this.request = { length: Math.abs(length), take };
  };

  /** Goes on for as long as there are requests, and data to meet them. */
  feed(data: Buffer, isWanted = () => true): void {
    this.rest = this.rest.length === 0 ? data : Buffer.concat([this.rest, data]);
    while (this.request && this.request.length <= this.rest.length && isWanted()) {
      const { request, rest } = this;
      this.request = undefined;
      this.rest = rest.subarray(request.length);
      request.take(rest.subarray(0, request.length));
    }
  }
}

function readChunks(file: Buffer): Chunks {
  const feeder = new Feeder();
  const colours: Colours = { palette: [] };
  const compressed: Buffer[] = [];
  let metadata: Metadata | undefined;
  let parserPalette: number[][] | undefined;
  let hasEnd = false;
  const parser = new Parser(
    {},
    {
      read: feeder.read,
      error: (error) => {
        throw error;
      },
      metadata: (given) => {
        if (metadata) throw damaged("damaged: it has two headers");
        metadata = checked(given);
      },
      gamma: () => {},
      palette: (entries) => {
        if (!parserPalette) colours.palette = [...entries];
        parserPalette = entries;
      },
      // Some programs give opacities for more colours than the palette has. Spare entries let the parser take them.
      simpleTransparency: () => parserPalette?.push(...Array(LONGEST_TRANSPARENCY).fill([])),
      transColor: (samples) => {
        colours.transparent = samples;
      },
      inflateData: (data) => compressed.push(data),
      finished: () => {
        hasEnd = true;
      },
    },
  );
  try {
    parser.start();
    feeder.feed(file);
  } catch (error) {
    if (error instanceof LifeError) throw error;
    throw damaged(metadata ? "damaged" : "damaged: its header makes no sense");
  }
  if (!metadata) throw damaged("cut off");
  return { metadata, colours, compressed: Buffer.concat(compressed), hasEnd };
}

function checked(metadata: Metadata): Metadata {
  const { width, height, depth, bpp: channels, palette } = metadata;
  if (width * height === 0 || (depth < 8 && channels > 1) || (depth > 8 && palette)) {
    throw damaged("damaged: its header makes no sense");
  }
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    const limit = `16384x16384 pixels in all, and ${MAX_SIDE} a side`;
    throw new LifeError("limit", `a ${width}x${height} image is too large; the limit is ${limit}`);
  }
  return metadata;
}

/** Visits the samples of each row, until `visit` returns false. Spare data after the last row is not inflated. */
async function forEachLine(
  { metadata, compressed, hasEnd }: Chunks,
  visit: (line: Buffer, index: number) => unknown,
): Promise<void> {
  const feeder = new Feeder();
  let [index, isDone] = [0, false];
  const filter = new Filter(metadata, {
    read: feeder.read,
    write: (line) => {
      isDone = visit(line, index++) === false;
    },
    complete: () => {
      isDone = true;
    },
  });
  filter.start();
  try {
    for await (const data of createInflate({ chunkSize: 2 ** 20 }).end(compressed)) {
      feeder.feed(data, () => !isDone);
      if (isDone) return;
    }
  } catch (error) {
    throw error instanceof LifeError ? error : damaged(hasEnd ? "damaged: its pixels cannot be decoded" : "cut off");
  }
  throw damaged(hasEnd ? "damaged: it has fewer pixels than its size calls for" : "cut off");
}

/** An interlaced image comes as seven smaller ones, each spread over the whole. */
async function deinterlaced(chunks: Chunks): Promise<Int32Array> {
  const { width, height } = chunks.metadata;
  const convert = rowConverter(chunks.metadata, chunks.colours);
  const offsetOf = interlace.getInterlaceIterator(width);
  const lines = interlace.getImagePasses(width, height).flatMap((pass) => {
    const row = new Int32Array(pass.width);
    return Array.from({ length: pass.height }, (_, y) => ({ row, y, pass: pass.index }));
  });
  const pixels = new Int32Array(width * height);
  await forEachLine(chunks, (line, index) => {
    const { row, y, pass } = lines[index];
    convert(line, row);
    const start = offsetOf(0, y, pass) / 4;
    const step = offsetOf(1, y, pass) / 4 - start;
    for (let x = 0; x < row.length; x++) pixels[start + x * step] = row[x];
  });
  return pixels;
}

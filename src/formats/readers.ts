// The formats that can be read. A file's content decides its format, never its name.
import { LifeError } from "../base/error.js";
import { isApgcode, readApgcode } from "./apgcode/apgcode.js";
import type { ImageOptions, PatternFile, Reader } from "./format.js";
import { isPicture, type Preview, previewOf, unknownContent } from "./preview.js";
import { RLE_HEADER, readRle } from "./rle/reader.js";

export const MAX_FILE_BYTES = 500 * 2 ** 20;
const BEST_GZIP_RATIO = 1032;

export type FormatName = "png" | "mc" | "mcell" | "life106" | "life105" | "apgcode" | "cells" | "rle";

interface Format {
  readonly name: FormatName;
  readonly matches: (file: Preview) => boolean;
  readonly reader: () => Promise<Reader>;
}

const rle = async () => readRle;
const plaintext = async () => (await import("./text/plaintext.js")).readPlaintext;
const life105 = async () => (await import("./text/life105.js")).readLife105;

/** The first that matches wins. The last rows take damaged files, so that a reader can say what is wrong. */
const FORMATS: readonly Format[] = [
  {
    name: "png",
    matches: ({ magic }) => magic.startsWith("\x89PNG"),
    reader: async () => (await import("./png/reader.js")).readPng,
  },
  {
    name: "mc",
    matches: ({ first }) => /^\[M2\]/i.test(first),
    reader: async () => (await import("./macrocell/reader.js")).readMacrocell,
  },
  {
    name: "mcell",
    matches: ({ first }) => /^#MCell/i.test(first),
    reader: async () => (await import("./text/mcell.js")).readMCell,
  },
  { name: "rle", matches: ({ body }) => RLE_HEADER.test(body), reader: rle },
  { name: "life106", matches: ({ remarks }) => /^#Life\s*1\.06/im.test(remarks), reader: life105 },
  { name: "life105", matches: ({ remarks }) => /^#Life\s*1\.0/im.test(remarks), reader: life105 },
  { name: "apgcode", matches: ({ first }) => isApgcode(first), reader: async () => readApgcode },
  { name: "cells", matches: ({ first, bytes }) => /^!/.test(first) || isPicture(bytes), reader: plaintext },
  { name: "rle", matches: ({ body }) => isHeaderlessRle(body), reader: rle },
  { name: "life105", matches: ({ remarks }) => /^#P(\s+-?\d|\s*$)/m.test(remarks), reader: life105 },
  { name: "cells", matches: ({ body }) => /^([.*]|[.Oo*RB# ]+\s*$)/m.test(body.split("\n")[0]), reader: plaintext },
];

/** Rows of `.` and `o` could be either, so RLE must show a count, a row mark or its closing mark. */
function isHeaderlessRle(body: string): boolean {
  const [data] = body.replace(/^\s*#.*/gm, "").split(/(?<=!)|\n\s*!(?=.*\w)/);
  const isWellFormed = /^[\d\s.bo$A-Xp-y]+!?$/.test(data) && /[.bo$A-X]/.test(data) && /[\d$!]/.test(data);
  return isWellFormed || /^[\d.boA-X]*\$/.test(data) || /^!\s*$/.test(data);
}

/** Reads a pattern in any format, gzipped or not. */
export async function readPatternFile(
  input: Uint8Array,
  options: ImageOptions = {},
): Promise<{ file: PatternFile; format: FormatName }> {
  const content = previewOf(input[0] === 0x1f && input[1] === 0x8b ? await gunzip(input) : input);
  const format = FORMATS.find(({ matches }) => matches(content));
  if (!format) throw unknownContent(content);
  return { file: (await format.reader())(content.bytes, options), format: format.name };
}

async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  // The last four bytes give the unpacked size, but in a file that is cut off they are any number.
  const statedSize = bytes.length < 4 ? 0 : Buffer.from(bytes.subarray(-4)).readUInt32LE();
  if (statedSize > MAX_FILE_BYTES && statedSize <= bytes.length * BEST_GZIP_RATIO) {
    throw tooLargeToRead("is cut off, or unpacks to");
  }
  const { gunzipSync } = await import("node:zlib");
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES, chunkSize: 2 ** 20 });
  } catch (error) {
    if (error instanceof RangeError) throw tooLargeToRead("unpacks to");
    throw new LifeError("bad-pattern", "the gzip data is cut off or damaged; copy it again", { cause: error });
  }
}

export function tooLargeToRead(verb: string): LifeError {
  return new LifeError("limit", `it ${verb} more than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
}

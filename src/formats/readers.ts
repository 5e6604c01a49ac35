// Reading a file of any format. Its content decides the format, never its name.
import { LifeError } from "../base/error.js";
import type { PatternFile, ReadOptions } from "./format.js";
import { mayBePost, type Preview, previewOf, unknownContent } from "./preview.js";
import { FORMATS, type Format, type FormatName } from "./registry.js";

export type { FormatName };

export const MAX_FILE_BYTES = 500 * 2 ** 20;
const BEST_GZIP_RATIO = 1032;

/** Reads a pattern in any format, gzipped or not. */
export async function readPatternFile(
  input: Uint8Array,
  options: ReadOptions = {},
): Promise<{ file: PatternFile; format: FormatName }> {
  const preview = await previewOfPattern(input);
  const format = formatOf(preview);
  if (!format?.reader) throw unknownContent(preview);
  const read = await format.reader();
  const file = await read(preview.bytes, options);
  if (preview.isFromPost) return { file, format: "post" };
  return { file, format: format.name === "cells" && file.isList ? "coordinates" : format.name };
}

/** A preview of a file once it is unpacked, and any post around its patterns is left out. */
export async function previewOfPattern(input: Uint8Array): Promise<Preview & { isFromPost?: true }> {
  const preview = previewOf(await unpacked(input));
  if (matchOf(preview) || !mayBePost(preview)) return preview;
  const { patternsInPost } = await import("./post.js");
  const isPattern = (block: Uint8Array) => {
    const inner = previewOf(block);
    return matchOf(inner) !== undefined || formatOf(inner)?.name === "rle";
  };
  const patterns = patternsInPost(preview.bytes, isPattern);
  return patterns ? { ...previewOf(patterns), isFromPost: true } : preview;
}

const matchOf = (preview: Preview) => FORMATS.find(({ matches }) => matches?.(preview));

export function formatOf(preview: Preview): Format<FormatName> | undefined {
  return matchOf(preview) ?? FORMATS.find(({ resembles }) => resembles?.(preview));
}

export async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  // The last four bytes give the unpacked size, but in a file that is cut off they are any number.
  const statedSize = bytes.length < 4 ? 0 : Buffer.from(bytes.subarray(-4)).readUInt32LE();
  if (statedSize > MAX_FILE_BYTES && statedSize <= bytes.length * BEST_GZIP_RATIO) {
    throw tooLargeToRead("is cut off, or unpacks to");
  }
  const { gunzipSync } = await import("node:zlib");
  try {
    // One chunk that holds it all saves joining many, which would double the memory.
    const chunkSize = Math.max(2 ** 20, statedSize <= MAX_FILE_BYTES ? statedSize + 1 : 0);
    return gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES, chunkSize });
  } catch (error) {
    if (error instanceof RangeError) throw tooLargeToRead("unpacks to");
    throw new LifeError("bad-pattern", "the gzip data is cut off or damaged; copy it again", { cause: error });
  }
}

export function tooLargeToRead(verb: string): LifeError {
  return new LifeError("limit", `it ${verb} more than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
}

import { createReadStream, readFileSync, type Stats, statSync } from "node:fs";
import { LifeError, systemReason } from "../base/error.js";
import { printable } from "../base/text.js";
import { MAX_FILE_BYTES, tooLargeToRead } from "../formats/readers.js";

/** What is at a path, or undefined if nothing is. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (["ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(code)) return undefined;
    throw labelled(error, path);
  }
}

/** Reads a file, or a pipe or device that has a path, within the size limit. */
export async function readPath(path: string, stats: Stats): Promise<Uint8Array> {
  if (!stats.isFile()) return readAll(createReadStream(path), path);
  try {
    if (stats.size > MAX_FILE_BYTES) throw tooLargeToRead("holds");
    return readFileSync(path);
  } catch (error) {
    throw labelled(error, path);
  }
}

/** Reads a stream to its end, within the size limit. */
export async function readAll(stream: AsyncIterable<Uint8Array>, label: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      length += chunk.length;
      if (length > MAX_FILE_BYTES) throw tooLargeToRead("holds");
      chunks.push(chunk);
    }
  } catch (error) {
    throw labelled(error, label);
  }
  return Buffer.concat(chunks);
}

/** The error with the input's name before its message. A bug passes through as it is. */
export function labelled(error: unknown, label: string): unknown {
  if (error instanceof LifeError) return new LifeError(error.code, `${printable(label)}: ${error.message}`);
  const reason = systemReason(error);
  return reason ? new LifeError("system", `${printable(label)}: cannot read it: ${reason}`, { cause: error }) : error;
}

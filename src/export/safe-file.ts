// A file is written beside its destination and renamed when complete, so a failure leaves the old one whole.
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import type { Chunks } from "../formats/format.js";
import { isGzipped } from "./names.js";

type Content = Chunks | AsyncIterable<string | Uint8Array>;

const unfinished = new Set<string>();

/** Compresses if the name ends in .gz. The destination is checked before any content is asked for. */
export async function writeFile(file: string, content: Content, { flush = false } = {}): Promise<void> {
  let temporary: string | undefined;
  try {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory() || file.endsWith(path.sep)) {
      throw new LifeError("system", `cannot write ${printable(file)}: it is a folder; name a file inside it`);
    }
    // A device or a pipe cannot be replaced, and /dev/stdout must not be, even where it leads to a file.
    if (existing && (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(file))) {
      return await pour(content, file, fs.createWriteStream("", { fd: fs.openSync(file, "a") }));
    }
    if (existing) fs.accessSync(file, fs.constants.W_OK);
    const destination = existing ? fs.realpathSync(file) : file;
    const name = path.join(path.dirname(destination), `.life-${Math.random().toString(36).slice(2)}.tmp`);
    const fd = fs.openSync(name, "wx");
    temporary = name;
    unfinished.add(temporary);
    if (existing) fs.fchmodSync(fd, existing.mode);
    await pour(content, file, fs.createWriteStream("", { fd, flush }));
    fs.renameSync(temporary, destination);
  } catch (error) {
    if (temporary) fs.rmSync(temporary, { force: true });
    throw cannotWrite(printable(file), error);
  } finally {
    if (temporary) unfinished.delete(temporary);
  }
}

/** For a program that is about to be ended by a signal. */
export function discardUnfinishedFiles(): void {
  for (const temporary of unfinished) fs.rmSync(temporary, { force: true });
}

/** A system error in words. Any other error passes through as it is. */
export function cannotWrite(destination: string, error: unknown): unknown {
  const [code, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!reason) return error;
  const cause = code === "ENOENT" ? "its folder does not exist" : reason;
  return new LifeError("system", `cannot write ${destination}: ${cause}`, { cause: error });
}

async function pour(content: Content, file: string, stream: fs.WriteStream): Promise<void> {
  if (!isGzipped(file)) return pipeline(content, stream);
  const { createGzip } = await import("node:zlib");
  return pipeline(content, createGzip(), stream);
}

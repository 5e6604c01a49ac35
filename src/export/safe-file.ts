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

/** Compresses if the name ends in .gz. */
export async function writeFile(file: string, content: Content, { flush = false } = {}): Promise<void> {
  let temporary: string | undefined;
  try {
    const destination = destinationOf(file);
    if (!destination) return await pour(content, file, fs.createWriteStream("", { fd: fs.openSync(file, "a") }));
    const name = path.join(path.dirname(destination.path), `.life-${Math.random().toString(36).slice(2)}.tmp`);
    const fd = fs.openSync(name, "wx");
    temporary = name;
    unfinished.add(temporary);
    if (destination.mode) fs.fchmodSync(fd, destination.mode);
    await pour(content, file, fs.createWriteStream("", { fd, flush }));
    fs.renameSync(temporary, destination.path);
  } catch (error) {
    if (temporary) fs.rmSync(temporary, { force: true });
    throw cannotWrite(printable(file), error);
  } finally {
    if (temporary) unfinished.delete(temporary);
  }
}

/** Throws now what writing the file would most likely throw after a long job. */
export function checkWritable(file: string): void {
  try {
    const destination = destinationOf(file);
    if (destination) fs.accessSync(path.dirname(destination.path), fs.constants.W_OK);
  } catch (error) {
    throw cannotWrite(printable(file), error);
  }
}

/** What to replace. A device or a pipe cannot be, and /dev/stdout must not be, even where it leads to a file. */
function destinationOf(file: string): { path: string; mode?: number } | undefined {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory() || file.endsWith(path.sep)) {
    throw new LifeError("system", `cannot write ${printable(file)}: it is a folder; name a file inside it`);
  }
  if (!existing) return { path: file };
  if (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(file)) return undefined;
  fs.accessSync(file, fs.constants.W_OK);
  return { path: fs.realpathSync(file), mode: existing.mode };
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

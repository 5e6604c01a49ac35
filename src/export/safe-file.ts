// A file is written beside its destination and renamed when complete, so a failure leaves the old one whole.
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { LifeError, systemReason } from "../base/error.js";
import { onEndingSignal } from "../base/signals.js";
import { printable } from "../base/text.js";
import type { Chunks } from "../formats/format.js";
import { isGzipped } from "./names.js";
import { holdsResult, lock } from "./saved-results.js";

type Chunk = string | Uint8Array;
type Content = Chunks | AsyncIterable<Chunk>;

/**
 * This much is made before the temporary file is. Until then a signal has nothing to tidy, and so can end the
 * program at once, even in the middle of work that never lets the event loop turn.
 */
const HELD_BYTES = 2 ** 22;

interface Destination {
  /** With no symbolic link as its last part. */
  readonly path: string;
  readonly existing?: fs.Stats;
}

export interface WriteOptions {
  /** Whether the content must be on the disk before it replaces the old. */
  readonly flush?: boolean;
  /** Asked at the last moment if the file holds a job's result. By default such a file is refused. */
  readonly mayReplace?: () => Promise<boolean>;
}

/** For each write that is under way: its temporary file, and its lock once it has that. */
const unfinished = new Set<readonly string[]>();

/** Compresses if the name ends in .gz. */
export async function writeFile(file: string, content: Content, options: WriteOptions = {}): Promise<void> {
  try {
    const destination = destinationOf(file);
    if (destination && !options.mayReplace) await checkHoldsNoResult(file);
    if (destination) await replace(file, destination, await withStartHeld(content), options);
    else await streamTo(content, isGzipped(file), fs.createWriteStream("", { fd: fs.openSync(file, "a") }));
  } catch (error) {
    throw cannotWrite(printable(file), error);
  }
}

/** Throws now what writing the file would most likely throw after a long job. */
export function checkWritable(file: string): void {
  isStream(file);
}

/** Whether each write adds to the last, as on a device or a pipe, where a file would be replaced. */
export function isStream(file: string): boolean {
  try {
    return destinationOf(file) === undefined;
  } catch (error) {
    throw cannotWrite(printable(file), error);
  }
}

/** For a program that is about to exit. */
export function discardUnfinishedFiles(): void {
  for (const file of [...unfinished].flat()) fs.rmSync(file, { force: true });
}

/** A system error in words. Any other error passes through as it is. */
export function cannotWrite(destination: string, error: unknown): unknown {
  const reason = systemReason(error);
  if (!reason) return error;
  const cause = (error as NodeJS.ErrnoException).code === "ENOENT" ? "its folder does not exist" : reason;
  return new LifeError("system", `cannot write ${destination}: ${cause}`, { cause: error });
}

/** What to replace. A device or a pipe cannot be, and /dev/stdout must not be, even where it leads to a file. */
function destinationOf(file: string): Destination | undefined {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory() || file.endsWith(path.sep)) {
    throw new LifeError("system", `cannot write ${printable(file)}: it is a folder; name a file inside it`);
  }
  if (existing && (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(file))) return undefined;
  if (existing) fs.accessSync(file, fs.constants.W_OK);
  const target = followLinks(file);
  fs.accessSync(path.dirname(target), fs.constants.W_OK);
  return { path: target, existing };
}

/** Unlike `realpath`, this also follows a link to a file that is not there yet. The links must not form a loop. */
function followLinks(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return followLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

/** The same content, once its first HELD_BYTES have been made. */
async function withStartHeld(content: Content): Promise<Content> {
  const rest = (async function* () {
    yield* content;
  })();
  const start: Chunk[] = [];
  for (let length = 0; length < HELD_BYTES; ) {
    const { done, value } = await rest.next();
    if (done) return start;
    if (value.length > 0) start.push(value);
    length += value.length;
  }
  return (async function* () {
    yield* start.splice(0);
    yield* rest;
  })();
}

async function checkHoldsNoResult(file: string): Promise<void> {
  if (!(await holdsResult(file))) return;
  const cause = `${printable(file)} holds the result of a search, odds or a sweep, which would be lost`;
  throw new LifeError("conflict", `${cause}; remove it, or choose another name`);
}

async function replace(file: string, { path: target, existing }: Destination, content: Content, options: WriteOptions) {
  const { flush = false, mayReplace } = options;
  const temporary = path.join(path.dirname(target), `.life-${Math.random().toString(36).slice(2)}.tmp`);
  const ownFiles = [temporary];
  unfinished.add(ownFiles);
  const stopGuarding = onEndingSignal(discardUnfinishedFiles);
  try {
    const fd = fs.openSync(temporary, "wx", existing?.mode);
    const hasSameOwner = !existing || takeOwnerAndMode(fd, existing);
    await streamTo(content, isGzipped(file), fs.createWriteStream("", { fd, flush }));
    ownFiles.push(await lock(target));
    if (!mayReplace) await checkHoldsNoResult(file);
    else if ((await holdsResult(file)) && !(await mayReplace())) return;
    if (hasSameOwner) fs.renameSync(temporary, target);
    else overwrite(target, temporary, flush);
  } finally {
    for (const own of ownFiles) fs.rmSync(own, { force: true });
    unfinished.delete(ownFiles);
    stopGuarding();
  }
}

/** Only root may give a file away. Anyone else keeps another's file theirs by copying the finished content into it. */
function overwrite(target: string, temporary: string, flush: boolean): void {
  try {
    fs.writeFileSync(target, fs.readFileSync(temporary), { flush });
  } catch (error) {
    // The old content may be gone by now, so the new must not be deleted.
    const kept = temporary.replace(/\.tmp$/, ".saved");
    fs.renameSync(temporary, kept);
    const cause = `${systemReason(error) ?? error}; its new content is in ${printable(kept)}`;
    throw new LifeError("system", `cannot write ${printable(target)}: ${cause}`, { cause: error });
  }
}

function takeOwnerAndMode(fd: number, { uid, gid, mode }: fs.Stats): boolean {
  try {
    fs.fchownSync(fd, uid, gid);
    fs.fchmodSync(fd, mode);
    return true;
  } catch {
    return false;
  }
}

async function streamTo(content: Content, gzip: boolean, stream: fs.WriteStream): Promise<void> {
  if (!gzip) return pipeline(content, stream);
  const { createGzip } = await import("node:zlib");
  return pipeline(content, createGzip(), stream);
}

// Where unsaved drawing goes when the player is ended without a chance to ask.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { entriesIn } from "../../../base/files.js";
import { listOf, printable } from "../../../base/text.js";
import { writeMacrocell } from "../../../formats/macrocell/writer.js";
import { writeRle } from "../../../formats/rle/writer.js";
import type { Pattern } from "../../../pattern/pattern.js";
import { needsMacrocell } from "./saver.js";

const RECOVERY_FILE = /^recovered-.*\.(rle|mc)$/;

/** Writes before it returns, as the process may be about to end, and never throws. Says what became of the drawings. */
export function writeRecovery(folder: string, drawings: readonly Pattern[]): string | undefined {
  const wanted = drawings.filter(({ cells }) => cells.population > 0n);
  if (wanted.length === 0) return undefined;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const files = wanted.map((drawing) => writeNew(folder, drawing));
    return `your unsaved drawing is in ${printable(listOf(files, "and"))}`;
  } catch (error) {
    return `your unsaved drawing could not be kept: ${printable((error as Error).message)}`;
  }
}

/** Names sort by time. */
function writeNew(folder: string, drawing: Pattern): string {
  const time = new Date().toISOString().replace(/[-:]|\..*/g, "");
  const isTree = needsMacrocell(drawing.cells);
  const [chunks, extension] = isTree
    ? [writeMacrocell(drawing), "mc"]
    : [writeRle(drawing, { embedRule: true }), "rle"];
  const file = path.join(folder, `recovered-${time}-${randomBytes(2).toString("hex")}.${extension}`);
  fs.writeFileSync(file, Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))), { flag: "wx" });
  return file;
}

/** A note on the newest recovery file, other than the one being opened. */
export function recoveryNote(folder: string, opened: string | undefined): string | undefined {
  const files = entriesIn(folder)
    .map(({ name }) => name)
    .filter((name) => RECOVERY_FILE.test(name))
    .map((name) => path.join(folder, name))
    .filter((file) => opened === undefined || file !== path.resolve(opened))
    .sort();
  if (files.length === 0) return undefined;
  const others = files.length > 1 ? ` (${files.length - 1} more beside it)` : "";
  return `Unsaved drawing was recovered. Open it with life edit, or delete it: ${files.at(-1)}${others}`;
}

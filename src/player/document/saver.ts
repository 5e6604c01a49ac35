// Writing the pattern, once it is sure that no file will lose anything unasked.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { extensionOf } from "../../export/names.js";
import { savePattern } from "../../export/save.js";
import type { PatternFile } from "../../formats/format.js";
import { type FormatName, readPatternFile } from "../../formats/readers.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Event, SaveRequest } from "../state.js";
import { isVast } from "../vast.js";

interface Content {
  readonly file: PatternFile;
  readonly format: FormatName;
}

export class Saver {
  /** The file that was opened or last saved, as it was then. */
  private own: { path: string; stats: fs.Stats | undefined; isOurWork: boolean } | undefined;

  /** The file that was opened, if it was there, as `fileOf` names it. */
  readonly opened: string | undefined;

  constructor(opened: string | undefined) {
    if (opened !== undefined) this.own = { path: path.resolve(opened), stats: statOf(opened), isOurWork: false };
    this.opened = this.own?.stats && this.own.path;
  }

  async save(request: SaveRequest, pattern: Pattern): Promise<Event> {
    const target = expanded(request.path);
    if (isVast(pattern.cells) && extensionOf(target) !== ".mc") {
      return {
        kind: "save-failed",
        request,
        message: "a pattern this large needs a macrocell file; end the name in .mc",
      };
    }
    try {
      const risk = request.isAgreed ? undefined : await this.riskOf(target, pattern);
      if (risk) return { kind: "save-at-risk", request, risk: `${printable(request.path)} ${risk}.` };
      await savePattern(target, pattern);
    } catch (error) {
      if (!(error instanceof LifeError) && !isSystemError(error)) throw error;
      return { kind: "save-failed", request, message: printable(error.message.replaceAll("\n", " ")) };
    }
    const written = (await contentOf(target, pattern))?.file.cells;
    const { population, highestState } = pattern.cells;
    const isKept = written?.population === population && written.highestState === highestState;
    if (isKept) this.own = { path: path.resolve(target), stats: statOf(target), isOurWork: true };
    return { kind: "saved", request, isKept };
  }

  /** What is wrong with replacing the file, as the rest of a sentence that begins with its name. */
  private async riskOf(target: string, pattern: Pattern): Promise<string | undefined> {
    const stats = statOf(target);
    if (!stats || stats.isDirectory()) return undefined;
    const { own } = this;
    if (own?.path !== path.resolve(target) || !own.stats) return "already exists";
    if (stats.mtimeMs !== own.stats.mtimeMs || stats.size !== own.stats.size) return "was changed by something else";
    if (pattern.cells.population === 0n) return "would be left with no cells";
    if (own.isOurWork) return undefined;
    return lossBetween(await contentOf(target, pattern), await rehearse(target, pattern));
  }
}

/** One name for a file, however it was typed. */
export function fileOf(request: SaveRequest): string {
  return path.resolve(expanded(request.path));
}

function expanded(typed: string): string {
  return typed.replace(/^~(?=[/\\])/, () => os.homedir());
}

/** What a file would hold if it were saved: found by saving one of the same name elsewhere, and reading it. */
async function rehearse(target: string, pattern: Pattern): Promise<Content | undefined> {
  const folder = await fs.promises.mkdtemp(path.join(os.tmpdir(), "life-"));
  try {
    const copy = path.join(folder, path.basename(target));
    await savePattern(copy, pattern);
    return await contentOf(copy, pattern);
  } finally {
    await fs.promises.rm(folder, { recursive: true, force: true });
  }
}

function lossBetween(before: Content | undefined, after: Content | undefined): string | undefined {
  if (!before || !after) return "could not be opened again once saved";
  if (before.format === "png") return "is an image, and all of it but its cells would be lost";
  if (before.format !== after.format) return `would change from the ${before.format} format to ${after.format}`;
  if (before.file.warnings?.length) return "holds more than was read, such as a second pattern, which would be lost";
  if (before.file.embeddedRule && !after.file.embeddedRule) return "would lose its rule table";
  const wordsOf = ({ name = "", author = "", comments }: PatternFile) => [name, author, ...comments].filter(Boolean);
  const kept = new Set(wordsOf(after.file));
  return wordsOf(before.file).every((line) => kept.has(line)) ? undefined : "would lose some of its comments";
}

/** Undefined if it cannot be read as a pattern. */
async function contentOf(file: string, { rule }: Pattern): Promise<Content | undefined> {
  try {
    return statOf(file)?.isFile() ? await readPatternFile(await fs.promises.readFile(file), { rule }) : undefined;
  } catch (error) {
    if (error instanceof LifeError || isSystemError(error)) return undefined;
    throw error;
  }
}

/** A path that cannot be looked at is left for the write to explain. */
function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file);
  } catch {
    return undefined;
  }
}

function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

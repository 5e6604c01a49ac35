// Saving a pattern. If replacing a file would lose something, the user is asked first.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { LifeError } from "../../../base/error.js";
import { printable } from "../../../base/text.js";
import type { Cells } from "../../../cells/cells.js";
import { TreeCells } from "../../../cells/quadtree/tree-cells.js";
import { MAX_REACH } from "../../../cells/tiles/builder.js";
import { DUMP_FORMATS, dumpFormatNamed } from "../../../export/dump-formats.js";
import { checkExtension, extensionOf, formatOfFile } from "../../../export/names.js";
import type { ExportOptions } from "../../../export/options.js";
import { writeFile } from "../../../export/safe-file.js";
import type { PatternFile } from "../../../formats/format.js";
import { readPatternFile } from "../../../formats/readers.js";
import { type FormatName, formatNamed } from "../../../formats/registry.js";
import type { Pattern } from "../../../pattern/pattern.js";
import { findRule } from "../../../rules/find.js";
import { isModelName } from "../../../rules/model/bundled.js";
import { isModelRule } from "../../../rules/model/model.js";
import type { Rule } from "../../../rules/rule.js";
import type { Span } from "./recording.js";
import { withHomeExpanded } from "./sources.js";

/** Listing this many cells takes seconds, and a tree that fits in memory can hold billions of times more. */
const MOST_LISTED_CELLS = 2n ** 24n;

/** Where a document came from. */
export interface Origin {
  /** What to call the pattern until it has a file. */
  readonly title: string;
  /** The file that saving writes, which need not exist yet. */
  readonly path?: string;
  /** What loading had to say. */
  readonly notes: readonly string[];
  /** Whether the file holds its rule's table. */
  readonly embedsRule?: boolean;
  /** Whether options such as `--crop` changed the pattern after it was read. */
  readonly isAltered?: boolean;
  /** Whether the pattern is a model's own start, unchanged. */
  readonly isOwnStart?: boolean;
}

export interface SaveRequest {
  /** As it was typed. */
  readonly path: string;
  readonly moment: "start" | "present";
  /** By default, the one that the extension names. */
  readonly format?: string;
  /** Whether the document keeps the file that it has. */
  readonly isCopy?: boolean;
  /** Whether the user has agreed to lose what the file holds. */
  readonly isAgreed?: boolean;
}

export type SaveOutcome =
  /** The caveats say what the file lacks, such as its rule, and what Golly would make of it. */
  | { readonly kind: "saved"; readonly caveats: readonly string[] }
  /** A GIF of the run. */
  | { readonly kind: "recorded"; readonly span: Span }
  /** A file that cannot be opened as the same cells, such as a text picture. */
  | { readonly kind: "exported" }
  /** Nothing was written. The message says what replacing the file would lose, or what went wrong. */
  | { readonly kind: "at-risk" | "failed"; readonly message: string };

interface Content {
  readonly file: PatternFile;
  readonly format: FormatName;
}

export class Saver {
  /** The file that was opened, if it was there, as `fileOf` names it. */
  readonly opened: string | undefined;
  /** The file that was opened or last saved, as it was then. */
  private own: { path: string; stats: fs.Stats | undefined; isOurWork: boolean } | undefined;

  constructor(private readonly origin: Origin) {
    const opened = origin.path;
    if (opened !== undefined) this.own = { path: path.resolve(opened), stats: statOf(opened), isOurWork: false };
    this.opened = this.own?.stats && this.own.path;
  }

  /** `record` writes the run, for a name or a format that asks for a GIF. */
  async save(request: SaveRequest, pattern: Pattern, record?: (file: string) => Promise<Span>): Promise<SaveOutcome> {
    const target = withHomeExpanded(request.path);
    const format = request.format ?? extensionOf(target).slice(1);
    if (isModelName(target)) {
      return {
        kind: "failed",
        message: "a .model file holds no cells; end the name in .rle, which holds the model too",
      };
    }
    if (needsMacrocell(pattern.cells) && format !== "mc" && format !== "gif") {
      return { kind: "failed", message: "a pattern this large needs a macrocell file; end the name in .mc" };
    }
    const needsTable = await lacksTable(path.dirname(target), pattern.rule);
    const embedRule = this.origin.embedsRule || needsTable;
    const write = (file: string) => savePattern(file, pattern, request.format, { embedRule });
    try {
      const risk = request.isAgreed ? undefined : await this.riskOf(target, pattern, write);
      if (risk) return { kind: "at-risk", message: `${printable(request.path)} ${risk}.` };
      if (record && format === "gif") return { kind: "recorded", span: await record(target) };
      await write(target);
    } catch (error) {
      if (!(error instanceof LifeError) && !isSystemError(error)) throw error;
      return { kind: "failed", message: printable(error.message.replaceAll("\n", "; ")) };
    }
    const written = await contentOf(target, pattern);
    const { population, highestState } = pattern.cells;
    if (written?.file.cells.population !== population || written.file.cells.highestState !== highestState) {
      return { kind: "exported" };
    }
    if (!request.isCopy) this.own = { path: path.resolve(target), stats: statOf(target), isOurWork: true };
    return { kind: "saved", caveats: caveatsOf(written, pattern, needsTable) };
  }

  /** What is wrong with replacing the file, as the rest of a sentence that begins with its name. */
  private async riskOf(target: string, pattern: Pattern, write: Write): Promise<string | undefined> {
    const stats = statOf(target);
    if (!stats || stats.isDirectory()) return undefined;
    const { own } = this;
    if (own?.path !== path.resolve(target) || !own.stats) return "already exists";
    if (stats.mtimeMs !== own.stats.mtimeMs || stats.size !== own.stats.size) return "was changed by something else";
    if (pattern.cells.population === 0n) return "would be left with no cells";
    if (own.isOurWork) return undefined;
    if (this.origin.isAltered) return "holds the pattern as it was before the command line changed it";
    return lossBetween(await contentOf(target, pattern), await contentIfSaved(target, pattern, write));
  }
}

type Write = (file: string) => Promise<void>;

/** Whether only a macrocell file can hold the cells, or be written while the user waits. */
export function needsMacrocell(cells: Cells): boolean {
  const { width, height } = cells.bounds;
  return (
    width > MAX_REACH || height > MAX_REACH || (cells instanceof TreeCells && cells.population > MOST_LISTED_CELLS)
  );
}

/** One name for a file, however it was typed. */
export function fileOf(typed: string): string {
  return path.resolve(withHomeExpanded(typed));
}

/** Whether a file in a folder would need to carry the rule's table, to open under the same rule with no options. */
async function lacksTable(folder: string, rule: Rule): Promise<boolean> {
  const { id, source } = rule;
  if (source === undefined || isModelRule(rule)) return false;
  const found = await findRule(id, { folders: [folder] }).catch(() => undefined);
  return found?.source !== source;
}

function caveatsOf({ file, format }: Content, pattern: Pattern, needsTable: boolean): string[] {
  const { notes = [], warnings = [] } = formatNamed(format).caveats?.(pattern, {}) ?? {};
  const table = `it cannot hold the table of ${pattern.rule.id}, which is not in its folder; .rle can`;
  const lacksModel = isModelRule(pattern.rule) && format !== "rle" && format !== "mc";
  const model = "it cannot hold the model, its parameters or its seed; .rle can";
  const lacksEdge = format === "png" && pattern.grid.edge !== "dead";
  return [
    ...(lacksModel ? [model] : []),
    ...(needsTable && !file.embeddedRule ? [table] : []),
    ...warnings,
    ...notes,
    ...(lacksEdge ? ["a PNG opens with dead edges, at which moving shapes crash; .rle keeps the grid"] : []),
  ].map(printable);
}

/** What the file would hold once saved, found by saving a copy in a temporary folder and reading that. */
async function contentIfSaved(target: string, pattern: Pattern, write: Write): Promise<Content | undefined> {
  const folder = await fs.promises.mkdtemp(path.join(os.tmpdir(), "life-"));
  try {
    const copy = path.join(folder, path.basename(target));
    await write(copy);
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
  if (before.file.embeddedRule && !after.file.embeddedRule) return "would lose the rule table that it holds";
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

/** Errors are ignored here, since writing the file will report them. */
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

/** Saves one generation, by default in the format that the file's extension names, or else as RLE. */
export async function savePattern(
  file: string,
  pattern: Pattern,
  format?: string,
  options: ExportOptions = {},
): Promise<void> {
  if (!format) checkExtension(file, DUMP_FORMATS);
  const write = await dumpFormatNamed(format ?? formatOfFile(file, DUMP_FORMATS)?.name ?? "rle").writer();
  await writeFile(file, await write(pattern, options), { flush: true });
}

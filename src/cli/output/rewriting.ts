// An output may replace its own input only if it keeps what the input held. To find out, one cell of the pattern is
// written in the new format and read back, so there is no list of what each format holds.
import { readFileSync } from "node:fs";
import { LifeError } from "../../base/error.js";
import { listOf, printable } from "../../base/text.js";
import { NO_CELLS } from "../../cells/tiles/builder.js";
import type { DumpFormat } from "../../export/dump-formats.js";
import { splitEdgeComment } from "../../formats/description.js";
import { DEFAULT_RULE, type PatternFile } from "../../formats/format.js";
import { splitModelComments } from "../../formats/model-comments.js";
import { readPatternFile } from "../../formats/readers.js";
import type { FormatName } from "../../formats/registry.js";
import { gridOfSuffix, splitRuleSpec } from "../../load/rule-spec.js";
import { lostMarks } from "../../load/states.js";
import { gridSuffix } from "../../pattern/grid-suffix.js";
import type { Pattern } from "../../pattern/pattern.js";
import { resemblesModel } from "../../rules/model/bundled.js";
import type { Options } from "../options/options.js";

/** Their readers skip settings, keys, columns or prose without a word. */
const PARTLY_READ: readonly FormatName[] = ["mcell", "json", "coordinates", "post"];
const ONLY_CELLS: PatternFile = { cells: NO_CELLS, isPlaced: false, comments: [] };

/** Throws if `file`, which is an input, holds something that the pattern in this format would not. */
export async function checkRewrite(
  file: string,
  pattern: Pattern,
  format: DumpFormat,
  options: Options,
): Promise<void> {
  const losses = await lossesOf(readFileSync(file), pattern, format, options);
  if (losses.length === 0) return;
  const cause = `${printable(file)} is the input itself, and would lose ${listOf(losses, "and")}`;
  throw new LifeError("conflict", `${cause}; choose another -o`);
}

async function lossesOf(bytes: Buffer, pattern: Pattern, format: DumpFormat, options: Options): Promise<string[]> {
  if (resemblesModel(bytes)) return ["its model"];
  const rule = options.rules === undefined ? undefined : pattern.rule;
  const { file: old, format: oldFormat } = await readPatternFile(bytes, { ...options, rule });
  if (format.isPicture && options.caption) return ["its pattern, since a caption would be read as cells"];
  if (oldFormat === "png") return lossesOfImage(old, options);
  const kept = format.isPicture ? ONLY_CELLS : await readBack(pattern, format, options);
  const [before, after] = [contentOf(old), contentOf(kept)];
  const lacks = (lines: readonly string[], keptLines: readonly string[]) => {
    const present = new Set(keptLines);
    return lines.some((line) => line !== "" && (!present.has(line) || line.includes("\ufffd")));
  };
  const isGridChosen = options.size || options.edge || splitRuleSpec(options.rules ?? "").suffix;
  const { x, y } = old.cells.bounds;

  const losses = {
    "text that was not read": before.messages > after.messages || PARTLY_READ.includes(oldFormat),
    "some of its name, author or comments": lacks(before.words, after.words),
    "some or all of its rule table": lacks(before.table, after.table),
    "its model": before.model !== undefined && before.model !== after.model,
    "its rule": old.rule && !kept.rule && pattern.rule.id !== DEFAULT_RULE,
    "some of its states":
      old.cells.highestState >= pattern.rule.states.length || lostMarks(old, pattern.rule).length > 0,
    "its grid": !isGridChosen && before.grid && before.grid !== after.grid,
    "its generation": old.generation && !kept.generation && options.startGen === undefined,
    "its position": old.isPlaced && !kept.isPlaced && (x !== 0n || y !== 0n),
  };
  return Object.entries(losses).flatMap(([what, isLost]) => (isLost ? what : []));
}

/** An image holds only pixels, so it loses something where there are more of them, or more colours, than cells need. */
function lossesOfImage({ hasShades }: PatternFile, { cellSize = 1, scale = 1 }: Options): string[] {
  const isShrunk = cellSize === "auto" || scale < cellSize;
  return [...(hasShades ? ["some of its colours"] : []), ...(isShrunk ? ["some of its pixels"] : [])];
}

/** What a file of the pattern would say, apart from its cells. */
async function readBack(pattern: Pattern, format: DumpFormat, options: Options): Promise<PatternFile> {
  const write = await format.writer();
  const view = { ...pattern.cells.bounds, width: 1n, height: 1n };
  const chunks = await write(pattern, { embedRule: options.embedRule, view });
  return (await readPatternFile(Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))))).file;
}

function contentOf(file: PatternFile) {
  const { edge = "", comments: others } = splitEdgeComment(file.comments);
  const { carried, comments } = splitModelComments(others);
  const grid = gridOfSuffix(splitRuleSpec(file.rule ?? "").suffix);
  const trimmed = (lines: readonly string[]) => lines.map((line) => line.trim());
  return {
    words: trimmed([file.name ?? "", file.author ?? "", ...comments]),
    table: trimmed(file.embeddedRule?.text.split(/[\r\n]/) ?? []),
    model: carried?.source,
    grid: grid && gridSuffix(grid) + edge,
    /** A reader says so whenever it skips something, such as a second pattern or a heading. */
    messages: (file.notes?.length ?? 0) + (file.warnings?.length ?? 0),
  };
}

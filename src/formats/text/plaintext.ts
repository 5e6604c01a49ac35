// Plaintext (.cells): `!` comment lines, then a picture with a character to a cell.
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { Box } from "../../cells/box.js";
import { gridBox } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { BLUE, RED, WALL } from "../../rules/rule.js";
import { DescriptionBuilder } from "../description.js";
import type { Chunks, PatternFile, Writer } from "../format.js";
import { RowCursor } from "../row-cursor.js";
import { contentStart, LF, offsetOf, SourceText } from "../source-text.js";
import { CHUNK_SIZE, MAX_WRITTEN_CELLS, tooLargeToWrite } from "../written-area.js";

const NOT_IN_A_PICTURE = /[^. \u00a0Oo*RB#]/;

const STATES = { O: 1, o: 1, "*": 1, R: RED, B: BLUE, "#": WALL };
const LABELLED = /^(name|author|rule)\s*:(.*)/is;
/** A line as RLE files have, or one with a word in it, rather than a mistyped row that starts with a wall. */
const HASH_COMMENT = /^#([CDNOcr](\s|$)|R\s.*\/|.*[a-np-z][a-z])/;
const MAX_WRITTEN_SIDE = 2n ** 24n;

export function readPlaintext(bytes: Uint8Array): PatternFile {
  const text = new SourceText(bytes);
  const description = new DescriptionBuilder();
  const cursor = new RowCursor();
  const states = new Uint8Array(256);
  for (const [symbol, state] of Object.entries(STATES)) states[symbol.charCodeAt(0)] = state;
  const warnings: string[] = [];
  const firstUse: number[] = [];
  let rule: string | undefined;
  let [width, height] = [0, 0];
  let hasBegun = false;

  for (const line of text.lines()) {
    const row = line.text.trimEnd();
    const content = row.trimStart();
    const stray = row.search(NOT_IN_A_PICTURE);
    hasBegun ||= row !== "";
    if (content.startsWith("!")) {
      if (height > 0 && /^!\s*name\s*:/i.test(content)) {
        warnings.push(text.secondPattern(contentStart(line)));
        break;
      }
      const named = /^!\s*rule\s*[:=](.+)/is.exec(content);
      if (named && rule === undefined) rule = named[1].trim();
      else readComment(content.slice(1), description);
      if (height === 0) cursor.y = 0;
    } else if (stray >= 0 && height === 0 && HASH_COMMENT.test(content)) {
      const named = /^#r\s+(.+)/is.exec(content);
      if (named) rule = named[1];
      else description.addHashLine(content);
      cursor.y = 0;
    } else if (stray >= 0) {
      throw text.stray(offsetOf(line, stray), "a text picture", "use . (empty), O (alive), R, B or # (wall)");
    } else if (hasBegun) {
      for (let x = 0; x < row.length; x++) {
        const state = states[row.charCodeAt(x)];
        if (state > 1) firstUse[state] ??= offsetOf(line, x);
        cursor.run(1, state);
      }
      cursor.nextRow();
      if (row !== "") [width, height] = [Math.max(width, row.length), cursor.y];
    }
  }
  if (height === 0 && rule === undefined) throw new LifeError("bad-pattern", "it holds only comments, and no cells");
  return {
    ...description.build(),
    cells: cursor.build(),
    isPlaced: false,
    size: { width, height },
    rule,
    warnings,
    locateHighestState: () => text.locate(firstUse.at(-1) ?? 0),
  };
}

function readComment(comment: string, description: DescriptionBuilder): void {
  const [, label = "", value = ""] = LABELLED.exec(comment) ?? [];
  const field = label.toLowerCase();
  if (field === "name" || field === "author") description.add(field, value);
  else description.add("comment", comment.replace(/^ /, ""));
}

export const writeCells: Writer = (pattern, view) => {
  const { rule, grid, cells } = pattern;
  const symbols = rule.states.map(({ symbol }) => symbol ?? "").join("");
  if (symbols.length < rule.states.length) {
    throw new LifeError("conflict", `the cells format cannot show the dying states of ${rule.id}; use --format rle`);
  }
  const area = view ?? gridBox(grid, cells.bounds);
  if (area.width > MAX_WRITTEN_SIDE || (area.width + 1n) * area.height > 2n * MAX_WRITTEN_CELLS) {
    throw tooLargeToWrite("the cells format", "2^24 cells a row and 2^33 in all");
  }
  return pictureChunks(pattern, area, Buffer.from(symbols));
};

function* pictureChunks({ name, author, comments, rule, cells }: Pattern, area: Box, symbols: Uint8Array): Chunks {
  const lines = [
    ...(name ? [`Name: ${name}`] : []),
    ...(author ? [`Author: ${author}`] : []),
    `Rule: ${rule.id}`,
    // The space keeps a comment from being read back as a label, or losing its indentation.
    ...comments.map((comment) => (LABELLED.test(comment) || comment.startsWith(" ") ? ` ${comment}` : comment)),
  ];
  yield lines.map((line) => `!${printable(line)}\n`).join("");

  const [stride, height] = [Number(area.width) + 1, Number(area.height)];
  const rowsPerChunk = Math.ceil(CHUNK_SIZE / stride);
  const rows = cells.rows(area)[Symbol.iterator]();
  let next = rows.next();
  for (let top = 0; top < height; top += rowsPerChunk) {
    const chunk = Buffer.alloc(Math.min(rowsPerChunk, height - top) * stride, symbols[0]);
    for (let end = stride - 1; end < chunk.length; end += stride) chunk[end] = LF;
    for (; !next.done && next.value.y < top + rowsPerChunk; next = rows.next()) {
      const { y, runs } = next.value;
      for (let run = 0; run < runs.length; run += 3) {
        const start = (y - top) * stride + runs[run];
        for (let at = start; at < start + runs[run + 1]; at++) chunk[at] = symbols[runs[run + 2]];
      }
    }
    yield chunk;
  }
}

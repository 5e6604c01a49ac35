// Plaintext (.cells): `!` comment lines, then a picture with a character to a cell.
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { Box } from "../../cells/box.js";
import { gridBox } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Chunks, Writer } from "../format.js";
import { LF } from "../reading/source-text.js";
import { CHUNK_SIZE, MAX_WRITTEN_CELLS, tooLargeToWrite } from "../written-area.js";
import { LABELLED } from "./comments.js";

const MAX_WRITTEN_SIDE = 2n ** 24n;

export const writeCells: Writer = (pattern, { view } = {}) => {
  const { rule, grid, cells } = pattern;
  const symbols = rule.states.length === 2 ? [".", "O"] : rule.states.flatMap(({ symbol }) => symbol ?? []);
  if (new Set(symbols).size < rule.states.length) {
    const cause = `the cells format cannot show the ${rule.states.length} states of ${rule.id}`;
    throw new LifeError("conflict", `${cause}; use --format rle`);
  }
  const area = view ?? gridBox(grid, cells.bounds);
  if (area.width > MAX_WRITTEN_SIDE || (area.width + 1n) * area.height > 2n * MAX_WRITTEN_CELLS) {
    throw tooLargeToWrite("the cells format", "2^24 cells a row and 2^33 in all");
  }
  return pictureChunks(pattern, area, symbols);
};

function* pictureChunks({ name, author, comments, rule, cells }: Pattern, area: Box, symbols: string[]): Chunks {
  const lines = [
    ...(name ? [`Name: ${name}`] : []),
    ...(author ? [`Author: ${author}`] : []),
    `Rule: ${rule.id}`,
    // The space keeps a comment from being read back as a label, or losing its indentation.
    ...comments.map((comment) => (LABELLED.test(comment) || comment.startsWith(" ") ? ` ${comment}` : comment)),
  ];
  yield lines.map((line) => `!${printable(line)}\n`).join("");

  // Rows are filled a byte to a cell. A symbol beyond ASCII takes a byte from 128 up, and is put in afterwards.
  const wide = symbols.filter((symbol) => Buffer.byteLength(symbol) > 1);
  const codes = symbols.map((symbol) => (wide.includes(symbol) ? 128 + wide.indexOf(symbol) : symbol.charCodeAt(0)));
  const [stride, height] = [Number(area.width) + 1, Number(area.height)];
  const rowsPerChunk = Math.ceil(CHUNK_SIZE / stride);
  const rows = cells.rows(area)[Symbol.iterator]();
  let next = rows.next();
  for (let top = 0; top < height; top += rowsPerChunk) {
    const chunk = Buffer.alloc(Math.min(rowsPerChunk, height - top) * stride, codes[0]);
    for (let end = stride - 1; end < chunk.length; end += stride) chunk[end] = LF;
    for (; !next.done && next.value.y < top + rowsPerChunk; next = rows.next()) {
      const { y, runs } = next.value;
      for (let run = 0; run < runs.length; run += 3) {
        const start = (y - top) * stride + runs[run];
        for (let at = start; at < start + runs[run + 1]; at++) chunk[at] = codes[runs[run + 2]];
      }
    }
    yield wide.length === 0
      ? chunk
      : chunk.toString("latin1").replace(/[\x80-\xff]/g, (code) => wide[code.charCodeAt(0) - 128]);
  }
}

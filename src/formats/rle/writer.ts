import type { Box } from "../../cells/box.js";
import type { Pattern } from "../../pattern/pattern.js";
import { isModelRule } from "../../rules/model/model.js";
import { isEmbedded } from "../../rules/rule.js";
import { hashLines, ruleWithGrid } from "../description.js";
import type { Chunks, Writer } from "../format.js";
import { LF } from "../reading/source-text.js";
import { CHUNK_SIZE, writtenArea } from "../written-area.js";
import { symbolOf } from "./data.js";

const LINE_WIDTH = 70;
const [ZERO, NEXT_ROW, END] = Buffer.from("0$!");

export const writeRle: Writer = (pattern, { view, embedRule } = {}) => {
  // A table that came inside a pattern may have no other copy, so it stays with the pattern.
  const { rule } = pattern;
  const table = (embedRule || isEmbedded(rule)) && !isModelRule(rule) ? rule.source : undefined;
  return rleChunks(pattern, writtenArea(pattern.cells, view, "RLE"), table);
};

function* rleChunks(pattern: Pattern, area: Box, table: string | undefined): Chunks {
  const { rule, cells, generation } = pattern;
  const lines = [
    `#CXRLE Pos=${area.x},${area.y}${generation === 0n ? "" : ` Gen=${generation}`}`,
    ...hashLines(pattern),
    `x = ${area.width}, y = ${area.height}, rule = ${ruleWithGrid(pattern)}`,
  ];
  yield `${lines.join("\n")}\n`;

  const symbols = rule.states.length === 2 ? ["b", "o"] : rule.states.map((_, state) => symbolOf(state));
  const items = new ItemWriter(symbols);
  let lastY = 0;
  for (const { y, runs } of cells.rows(area)) {
    if (y > lastY) items.add(y - lastY, NEXT_ROW);
    lastY = y;
    items.addRuns(runs);
    if (items.length >= CHUNK_SIZE) yield items.take();
  }
  items.add(1, END);
  yield items.take();
  yield table ? `\n${table.trim()}\n` : "\n";
}

/** Writes items as bytes, and breaks lines between them. A symbol is a byte, with its prefix, if any, above it. */
class ItemWriter {
  length = 0;
  private bytes = Buffer.allocUnsafe(1024);
  private column = 0;
  private readonly symbols: Int32Array;

  constructor(symbols: string[]) {
    this.symbols = Int32Array.from(symbols, (symbol) => Buffer.from(symbol).readUIntBE(0, symbol.length));
  }

  addRuns(runs: readonly number[]): void {
    const { symbols } = this;
    let x = 0;
    for (let run = 0; run < runs.length; run += 3) {
      if (runs[run] > x) this.add(runs[run] - x, symbols[0]);
      this.add(runs[run + 1], symbols[runs[run + 2]]);
      x = runs[run] + runs[run + 1];
    }
  }

  add(count: number, symbol: number): void {
    if (this.length + LINE_WIDTH > this.bytes.length) this.bytes = Buffer.concat([this.bytes], this.bytes.length * 2);
    const { bytes } = this;
    const longCount = count > 9 ? String(count) : "";
    // Whether a short run needs its digit is as good as random, so that is worked out without a branch.
    const digits = count > 9 ? longCount.length : (1 - count) >>> 31;
    const width = digits + (symbol > 255 ? 2 : 1);
    let at = this.length;
    if (this.column + width > LINE_WIDTH) {
      bytes[at++] = LF;
      this.column = 0;
    }
    if (count > 9) for (let index = 0; index < digits; index++) bytes[at + index] = longCount.charCodeAt(index);
    else bytes[at] = ZERO + count;
    if (symbol > 255) bytes[at + digits] = symbol >> 8;
    bytes[at + width - 1] = symbol;
    this.length = at + width;
    this.column += width;
  }

  take(): Uint8Array {
    const chunk = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return chunk;
  }
}

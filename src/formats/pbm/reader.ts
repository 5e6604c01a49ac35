// Netpbm's bitmap: a width and a height, then a bit for each cell, as digits (P1) or packed into bytes (P4).
import { LifeError } from "../../base/error.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { readGrid } from "../plaintext/grid.js";
import { characters } from "../plaintext/layout.js";
import { Reading, rowsFrom } from "../plaintext/rows.js";
import { ruleNamed } from "../reading/file-rule.js";
import { SourceText } from "../reading/source-text.js";

/** One blank ends the header. After it, a raw file's next byte is data, even if it looks like a blank. */
const HEADER = /^P([14])(?:\s|#.*[\r\n])+(\d+)(?:\s|#.*[\r\n])+(\d+)(?:#.*)?\s/;
const LONGEST_HEADER = 2 ** 16;
const BITS_OF_BYTE = Array.from({ length: 256 }, (_, byte) => byte.toString(2).padStart(8, "0"));

export async function readPbm(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const text = new SourceText(bytes);
  const header = HEADER.exec(text.bytes.toString("latin1", 0, LONGEST_HEADER));
  if (!header) throw new LifeError("bad-pattern", "this PBM's header does not give its width and height");
  const [start, width, height] = [header[0].length, Number(header[2]), Number(header[3])];
  const isRaw = header[1] === "4";
  const digits = isRaw ? "" : text.slice(start, bytes.length).replace(/#.*|\s+/g, "");
  const stride = isRaw ? Math.ceil(width / 8) : width;
  const [needed, found] = [stride * height, isRaw ? bytes.length - start : digits.search(/[^01]|$/)];
  if (found < needed || needed === 0) {
    throw new LifeError("bad-pattern", `this PBM does not hold its ${width}x${height} cells; it is cut off or damaged`);
  }
  const rowAt = (at: number) =>
    isRaw
      ? Array.from(bytes.subarray(start + at, start + at + stride), (byte) => BITS_OF_BYTE[byte]).join("")
      : digits.slice(at, at + stride);
  const rows = rowsFrom(function* () {
    for (let y = 0; y < height; y++) yield { text: rowAt(y * stride).slice(0, width), index: 0 };
  });
  const reading = new Reading("", options.rule ?? (await ruleNamed(undefined, options)), options, text, start);
  const content = readGrid(rows, characters([]), reading);
  const hasMore = isRaw ? text.skipSpace(start + needed) < bytes.length : digits.length > needed;
  const warnings = hasMore ? [`more follows the ${width}x${height} cells of its header, and was not read`] : [];
  return { ...content, comments: [], notes: reading.notes, warnings };
}

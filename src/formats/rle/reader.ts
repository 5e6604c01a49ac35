import { quote } from "../../base/text.js";
import { MAX_REACH } from "../../cells/tiles/builder.js";
import { DescriptionBuilder } from "../description.js";
import type { PatternFile, Size } from "../format.js";
import { SourceText } from "../source-text.js";
import { locateSymbol, readRleData, symbolOf } from "./data.js";
import { RLE_HEADER } from "./recognise.js";
import { trailerOf } from "./trailer.js";

const HASH = "#".charCodeAt(0);
const LONGEST_HEADER = 4096;
const SIZE_FIELDS = /^x\s*=\s*(-?\d+)[\s,]*y\s*=\s*(-?\d+)[\s,]*/i;
const RULE_FIELD = /^rule\s*=/i;
/** Data or a comment that shares the header's line, as when a paste has lost its line breaks. */
const AFTER_HEADER = /(?<=^|\s)(#|[\d.boA-Xp-y]*[$!])/;

export function readRle(bytes: Uint8Array): PatternFile {
  return new RleReader(new SourceText(bytes)).read();
}

class RleReader {
  private readonly description = new DescriptionBuilder();
  private readonly warnings: string[] = [];
  private isAtTop = true;
  private position?: [x: bigint, y: bigint];
  private generation?: bigint;
  private size?: Size;
  private headerRule?: string;
  private commentRule?: string;
  private embeddedRule?: PatternFile["embeddedRule"];

  constructor(private readonly text: SourceText) {}

  read(): PatternFile {
    const { text } = this;
    let at = text.skipSpace(0);
    while (text.bytes[at] === HASH) {
      this.readHashLine(at);
      at = text.skipSpace(text.lineEnd(at));
    }
    this.isAtTop = false;
    const start = text.skipSpace(this.readHeader(at));
    const { cells, height, end } = readRleData(text, start, (offset) => this.readHashLine(offset));
    if (end === undefined) this.checkUnfinished(start, height, cells.store.tileCount === 0);
    else this.readTrailer(end);
    return {
      ...this.description.build(),
      cells: this.position ? cells.moved(...this.position) : cells,
      isPlaced: this.position !== undefined,
      size: this.size,
      rule: this.headerRule ?? this.commentRule,
      embeddedRule: this.embeddedRule,
      generation: this.generation,
      warnings: this.warnings,
      locateHighestState: () => locateSymbol(text, start, symbolOf(cells.highestState)),
    };
  }

  private readHashLine(at: number): void {
    const line = this.text.slice(at, this.text.lineEnd(at)).trimEnd();
    if (/^#CXRLE(\s|$)/i.test(line)) {
      if (this.isAtTop) this.readExtension(line, at);
      else this.warnings.push(`${this.text.locate(at)}: #CXRLE is ignored, as in Golly, unless it is the first line`);
      return;
    }
    this.isAtTop = false;
    // `#P x y` and `#R x y` are positions from older programs, which Golly ignores.
    if (/^#[PR]\s+-?\d+\s+-?\d+$/i.test(line)) return;
    const rule = /^#r\s+(.+)/.exec(line) ?? /^#r(?:ule)?[\s:=]*(\w*\/\S*)$/i.exec(line);
    if (rule) this.commentRule = rule[1];
    else this.description.addHashLine(line);
  }

  private readExtension(line: string, at: number): void {
    const position = /\bPos\s*=\s*([+-]?\d+)\s*,\s*([+-]?\d+)(\s|$)/i.exec(line);
    const generation = /\bGen\s*=\s*(\d+)(\s|$)/i.exec(line);
    if ((!position && /\bPos\b/i.test(line)) || (!generation && /\bGen\b/i.test(line))) {
      throw this.text.error(at, `cannot read ${quote(line)}; write it like "#CXRLE Pos=-5,7 Gen=100"`);
    }
    if (position) this.position = [BigInt(position[1]), BigInt(position[2])];
    if (generation) this.generation = BigInt(generation[1]);
  }

  /** Returns the offset after the header, which may be absent. */
  private readHeader(at: number): number {
    const { text } = this;
    const line = text.slice(at, text.lineEnd(at, at + LONGEST_HEADER));
    if (!RLE_HEADER.test(line)) return at;
    const header = line.slice(0, AFTER_HEADER.exec(line)?.index);
    const size = SIZE_FIELDS.exec(header);
    const rest = header.slice(size?.[0].length);
    if (!size || (rest !== "" && !RULE_FIELD.test(rest))) {
      throw text.error(at, `cannot read the header ${quote(line)}; write it like "x = 3, y = 3, rule = B3/S23"`);
    }
    const [width, height] = [size[1], size[2]].map((side) => Math.max(0, Number(side)));
    if (Math.max(width, height) > MAX_REACH) {
      throw text.error(at, "the header gives a size past the limit of 2^34 cells a side", "limit");
    }
    this.size = { width, height };
    this.headerRule = rest.replace(RULE_FIELD, "").trim().replace(/,$/, "") || undefined;
    return line[header.length] === "#" ? text.lineEnd(at) : at + Buffer.byteLength(header);
  }

  /** The closing mark may be missing, but then the header should agree that all is there. */
  private checkUnfinished(start: number, rows: number, isBlank: boolean): void {
    const { width = 0, height = 0 } = this.size ?? {};
    if (isBlank && start >= this.text.bytes.length && width * height > 0) {
      throw this.text.error(start, "no cells follow the header; the file may be cut off, or have lost its line breaks");
    }
    if (rows < height) this.warnings.push(`the data stops without "!" at row ${rows} of ${height}; it may be cut off`);
  }

  /** What follows the closing mark is comment, unless it is a rule table or another pattern. */
  private readTrailer(from: number): void {
    const { text } = this;
    const { comments, table, next } = trailerOf(text, from);
    for (const comment of comments) this.description.addHashLine(comment);
    if (table !== undefined) this.embeddedRule = { text: text.slice(table, next), firstLine: text.lineOf(table) };
    if (next < text.bytes.length) this.warnings.push(text.secondPattern(next));
  }
}

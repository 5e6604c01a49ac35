import { quote } from "../../base/text.js";
import { checkCommentCount, DescriptionBuilder } from "../description.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { HEADER_IN_COMMENT, RLE_HEADER } from "../preview.js";
import { builtInRule } from "../reading/file-rule.js";
import { SourceText } from "../reading/source-text.js";
import { locateSymbol, readRleData, symbolOf } from "./data.js";
import { type Header, readHeader, ruleAtStart } from "./header.js";
import { trailerOf } from "./trailer.js";

const HASH = "#".charCodeAt(0);

/** As `readRle`, for a file from anywhere, which may have other words after its rule. */
export async function readAnyRle(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const file = readRle(bytes, options);
  const { rule: field = "", warnings = [] } = file;
  const rule = await ruleAtStart(field);
  if (rule === field) return file;
  const ignored = quote(field.slice(rule.length).replace(/^[\s,]+/, ""));
  return { ...file, rule, warnings: [...warnings, `${ignored} after the rule is ignored, as in Golly`] };
}

export function readRle(bytes: Uint8Array, { maxMemory }: ReadOptions = {}): PatternFile {
  return new RleReader(new SourceText(bytes)).read(maxMemory);
}

class RleReader {
  private readonly description = new DescriptionBuilder();
  private readonly warnings: string[] = [];
  private hashLineCount = 0;
  private isAtTop = true;
  private hasLateExtension = false;
  private position?: [x: bigint, y: bigint];
  private generation?: bigint;
  private commentRule?: string;
  private embeddedRule?: PatternFile["embeddedRule"];

  constructor(private readonly text: SourceText) {}

  read(maxMemory: number | undefined): PatternFile {
    const { text } = this;
    const at = this.readOpeningComments();
    this.isAtTop = false;
    const header = RLE_HEADER.test(text.slice(at, text.lineEnd(at, at + 80))) ? readHeader(text, at) : undefined;
    if (header?.ignored) this.warnings.push(`${text.locate(at)}: ${quote(header.ignored)} in the header is ignored`);
    const start = text.skipSpace(header?.end ?? at);
    const onComment = (offset: number) => this.readHashLine(text.lineText(offset), offset);
    const { cells, height, end } = readRleData(text, start, { maxMemory, onComment });
    if (end === undefined) this.checkUnfinished(header, start, height);
    else this.readTrailer(end);
    return {
      ...this.description.build(),
      cells: this.position ? cells.moved(...this.position) : cells,
      isPlaced: this.position !== undefined,
      size: header?.size,
      rule: header?.rule ?? this.commentRule,
      embeddedRule: this.embeddedRule,
      generation: this.generation,
      warnings: this.warnings,
      locateHighestState: () => locateSymbol(text, start, symbolOf(cells.highestState)),
    };
  }

  /** Returns the offset of the header or the data. */
  private readOpeningComments(): number {
    const { text } = this;
    let at = text.skipSpace(0);
    while (text.bytes[at] === HASH) {
      const line = text.lineText(at);
      const next = text.skipSpace(text.lineEnd(at));
      // A paste that has lost its line breaks has the whole file on its last line.
      const headerIndex = next === text.bytes.length ? line.search(HEADER_IN_COMMENT) : -1;
      if (headerIndex >= 0) {
        const comments = line.slice(0, headerIndex);
        for (const comment of comments.split(/\s(?=#[a-z]+\s)/i)) this.readHashLine(comment, at);
        return at + Buffer.byteLength(comments);
      }
      this.readHashLine(line, at);
      at = next;
    }
    return at;
  }

  private readHashLine(untrimmed: string, at: number): void {
    checkCommentCount(++this.hashLineCount);
    const line = untrimmed.trimEnd();
    if (/^#CXRLE(\s|$)/i.test(line)) {
      if (this.isAtTop) this.readExtension(line, at);
      else if (!this.hasLateExtension) {
        this.hasLateExtension = true;
        this.warnings.push(`${this.text.locate(at)}: #CXRLE is ignored, as in Golly, unless it is the first line`);
      }
      return;
    }
    this.isAtTop = false;
    // `#P x y` and `#R x y` are positions from older programs, which Golly ignores.
    if (/^#[PR]\s+-?\d+\s+-?\d+$/i.test(line)) return;
    const rule = ruleInComment(line);
    if (rule) this.commentRule = rule;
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

  /** The closing mark may be missing, but then the header should agree that all is there. */
  private checkUnfinished(header: Header | undefined, start: number, rows: number): void {
    const { width = 0, height = 0 } = header?.size ?? {};
    if (start >= this.text.bytes.length && width * height > 0) {
      throw this.text.error(start, "no cells follow the header; the file may be cut off, or have lost its line breaks");
    }
    if (rows < height)
      this.warnings.push(`the data stops without "!" after ${rows} of ${height} rows; it may be cut off`);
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

/** `#r` always gives a rule. `#R` and `#Rule` have other uses too, so they give one only if it looks like one. */
function ruleInComment(line: string): string | undefined {
  const [, value] = /^#r(?:ule)?(?:[\s:=]+|(?=[\dBS/]))(.+)/i.exec(line) ?? [];
  return value && (/^#r\s/.test(line) || /^\w*\/\S*$/.test(value) || builtInRule(value)) ? value : undefined;
}

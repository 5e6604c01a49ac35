import { LifeError, type LifeErrorCode } from "../../base/error.js";
import { quote } from "../../base/text.js";

export const LF = 10;
export const CR = 13;

const LONGEST_LINE = 2 ** 27;

export interface Line {
  /** The offset of its first byte. */
  readonly start: number;
  /** Without its line break. */
  readonly text: string;
}

/**
 * A text file, kept as bytes so that a large one is never decoded whole. Places in it are byte offsets,
 * which become a line and a column only for a message. Lines end in LF, CRLF or CR.
 */
export class SourceText {
  readonly bytes: Buffer;

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  slice(start: number, end: number): string {
    return this.bytes.toString("utf8", start, end);
  }

  /** The offset of the next line break, or `limit` if that comes first. */
  lineEnd(from: number, limit = this.bytes.length): number {
    const { bytes } = this;
    const end = Math.min(limit, bytes.length);
    let at = from;
    while (at < end && bytes[at] !== LF && bytes[at] !== CR) at++;
    return at;
  }

  /** The offset of the line after the one that holds `from`. */
  nextLine(from: number): number {
    const end = this.lineEnd(from);
    return end + (this.bytes[end] === CR && this.bytes[end + 1] === LF ? 2 : 1);
  }

  /** The lines that are not empty. */
  *lines(from = 0): Generator<Line> {
    const { bytes } = this;
    for (let at = from; ; ) {
      let start = at;
      while (bytes[start] === LF || bytes[start] === CR) start++;
      if (start >= bytes.length) return;
      const end = this.lineEnd(start);
      yield { start, text: this.lineText(start, end) };
      at = this.nextLine(end);
    }
  }

  /** The text from `start` to the end of its line. */
  lineText(start: number, end = this.lineEnd(start)): string {
    if (end - start > LONGEST_LINE) throw this.error(start, "this line is longer than the limit of 128 MB", "limit");
    return this.slice(start, end);
  }

  /** The lines that are not blank, without the white space around them. */
  *trimmedLines(from = 0): Generator<Line> {
    for (let start = this.skipSpace(from); start < this.bytes.length; ) {
      const end = this.lineEnd(start);
      yield { start, text: this.lineText(start, end).trimEnd() };
      start = this.skipSpace(end);
    }
  }

  /** Passes white space, line breaks and a web page's no-break spaces included. */
  skipSpace(from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < bytes.length) {
      if (bytes[at] === 32 || (bytes[at] >= 9 && bytes[at] <= CR)) at++;
      else if (bytes[at] >= 128 && /\s/.test(this.characterAt(at))) at += Buffer.byteLength(this.characterAt(at));
      else break;
    }
    return at;
  }

  /** The number of the line that holds an offset, counting the line that holds `from` as 1. */
  lineOf(offset: number, from = 0): number {
    const { bytes } = this;
    let line = 1;
    for (let at = from; at < offset; at++) {
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) line++;
    }
    return line;
  }

  /** "line 3, column 7". */
  locate(offset: number): string {
    const before = this.bytes.subarray(0, offset);
    const start = Math.max(before.lastIndexOf(LF), before.lastIndexOf(CR)) + 1;
    return `line ${this.lineOf(offset)}, column ${this.slice(start, offset).length + 1}`;
  }

  error(offset: number, cause: string, code: LifeErrorCode = "bad-pattern"): LifeError {
    return new LifeError(code, `${this.locate(offset)}: ${cause}`);
  }

  /** An error that was thrown at a place in the file, with that place in its message. A bug passes through. */
  located(offset: number, error: unknown): unknown {
    return error instanceof LifeError ? this.error(offset, error.message, error.code) : error;
  }

  /** The error for a character that has no place in a format. */
  stray(offset: number, format: string, advice: string): LifeError {
    const character = this.characterAt(offset);
    const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    const shown = /[\p{C}\p{Z}]/u.test(character) ? `the character ${code}` : quote(character);
    return this.error(offset, `${character === "\t" ? "a tab" : shown} means nothing in ${format}; ${advice}`);
  }

  secondPattern(offset: number): string {
    return `${this.locate(offset)}: a second pattern starts here; only the first was read`;
  }

  private characterAt(offset: number): string {
    const [character = ""] = this.slice(offset, offset + 4);
    return character;
  }
}

/** The offset in the file of a line's character. */
export function offsetOf(line: Line, index: number): number {
  return line.start + Buffer.byteLength(line.text.slice(0, index));
}

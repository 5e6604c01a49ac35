// What follows the closing `!` of an RLE: comments, then perhaps a rule table, then perhaps another pattern.
import { isApgcode } from "../apgcode/layers.js";
import { checkCommentCount } from "../description.js";
import type { SourceText } from "../reading/source-text.js";

export interface Trailer {
  readonly comments: readonly string[];
  /** The offset of the `@RULE` line. The table runs on to `next`. */
  readonly table?: number;
  /** The offset of the next pattern, or the length of the file. */
  readonly next: number;
}

const FIRST_LINE = /^(#CXRLE\s|#Life\s*1\.0|#MCell|\[M2\])/i;
const HEADER = /^x\s*=\s*-?\d+[\s,]*y\s*=/i;
/** Data with no header. To be told from a word and an exclamation mark, it shows a row mark or a count. */
const DATA_LINE = /^(?=.*(\$|\d[bo]))[\dbo.A-X$]+!$/;

/** Whether a line is a whole pattern by itself: an apgcode or the name of a soup. */
export function isPatternName(line: string): boolean {
  return isApgcode(line) || /^soup:/i.test(line);
}

export function trailerOf(text: SourceText, from: number): Trailer {
  const firstLineEnd = text.lineEnd(from);
  const comments: string[] = [];
  let table: number | undefined;
  // The latest `#` lines, which belong to the next pattern if its header comes straight after them.
  let heading: { start: number; commentCount: number } | undefined;
  for (const { start, text: line } of text.trimmedLines(from)) {
    if (FIRST_LINE.test(line)) return { comments, table, next: start };
    // The prose that opens a table often quotes a pattern, so there only the lines above can start one.
    if (table !== undefined) continue;
    if (isPatternName(line) && start > firstLineEnd) return { comments, next: start };
    if (HEADER.test(line) || DATA_LINE.test(line)) {
      return { comments: comments.slice(0, heading?.commentCount), next: heading?.start ?? start };
    }
    if (/^@RULE(\s|$)/.test(line)) {
      table = start;
      continue;
    }
    if (line.startsWith("#") && start > firstLineEnd) heading ??= { start, commentCount: comments.length };
    else heading = undefined;
    checkCommentCount(comments.push(line));
  }
  return { comments, table, next: text.bytes.length };
}

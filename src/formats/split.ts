// Parts a file that holds many patterns, such as the output of several commands, into one piece for each.
import { formatOf, previewOfPattern } from "./readers.js";
import { SourceText } from "./reading/source-text.js";
import { isPatternName, trailerOf } from "./rle/trailer.js";

/** An apgcode or the name of a soup, or else the bytes of a file. `line` is where it starts in the whole. */
export type Piece = { readonly line: number } & (
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "bytes"; readonly bytes: Uint8Array }
);

/** Formats whose every file opens with a line like this, and has no other such line. */
const OPENING_LINES = [/^\[M2\]/i, /^#Life\s*1\.0/i, /^#MCell/i, /^\{"/, /^!Name:/i];

/** The pieces are not read here, so a damaged one does not hide those after it. There is always at least one. */
export async function splitPatterns(input: Uint8Array): Promise<Iterable<Piece>> {
  const preview = await previewOfPattern(input);
  const format = formatOf(preview)?.name;
  const hasOpening = OPENING_LINES.some((form) => form.test(preview.first)) || isPatternName(preview.first);
  const isOne = format === "png" || format === "pbm" || ((format === "cells" || format === "json") && !hasOpening);
  if (isOne || preview.first === "") return [{ kind: "bytes", bytes: preview.bytes, line: 1 }];
  return pieces(new SourceText(preview.bytes));
}

function* pieces(text: SourceText): Generator<Piece> {
  let start = text.skipSpace(0);
  for (let line = text.lineOf(start); start < text.bytes.length; ) {
    const firstLineEnd = text.lineEnd(start);
    const first = text.slice(start, firstLineEnd).trimEnd();
    const isName = isPatternName(first);
    const opening = OPENING_LINES.find((form) => form.test(first));
    const end = isName ? firstLineEnd : opening ? nextOpening(text, firstLineEnd, opening) : endOfRle(text, start);
    yield isName
      ? { kind: "name", name: first, line }
      : { kind: "bytes", bytes: text.bytes.subarray(start, end), line };
    const next = text.skipSpace(end);
    line += text.lineOf(next, start) - 1;
    start = next;
  }
}

function nextOpening(text: SourceText, from: number, opening: RegExp): number {
  for (const { start, text: line } of text.trimmedLines(from)) {
    if (opening.test(line) || isPatternName(line)) return start;
  }
  return text.bytes.length;
}

/** An RLE that lacks its `!` ends where the next header or name begins. */
function endOfRle(text: SourceText, from: number): number {
  let hasBegun = false;
  for (const { start, text: line } of text.trimmedLines(from)) {
    if (isPatternName(line) || (hasBegun && /^(x\s*=|#CXRLE\s)/i.test(line))) return start;
    if (line.startsWith("#")) continue;
    if (line.includes("!")) return trailerOf(text, text.bytes.indexOf("!", start) + 1).next;
    hasBegun = true;
  }
  return text.bytes.length;
}

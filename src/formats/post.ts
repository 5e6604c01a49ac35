// Finds the patterns in a forum post, a quoted reply or a page of Markdown.

const LONGEST_POST = 2 ** 26;
const QUOTE_MARKS = /^[ \t]*(?:>[ \t]?)+/gm;
/** Each has the content of the block in its first group that matched. */
const CODE_BLOCK =
  /\[code(?:=[^\]\n]*)?\](.*?)(?:\[\/code\]|(?!.))|^[ \t]*(?:```|~~~)\w*[ \t]*$(.*?)(?:^[ \t]*(?:```|~~~)[ \t]*$|(?!.))/dgims;
const HEADER = /\bx\s*=\s*\d+\s*,\s*y\s*=\s*\d+/gi;
/** What follows a header's size: the rest of its line, if the data is not on it, and then the data. */
const DATA =
  /(?:[^\r\n!]*[\r\n]\s*(?:#.*\s+)*|[^\r\n!]*?\s(?=[\d.boA-X]*[$\d]))[\d.boA-Xp-z$][\d\s.boA-Xp-z$]*(?:!|$)/y;
const COMMENTS_BELOW = /(?:\s*#[A-Z]\w*\s.*)*/y;
/** Data with no header shows a row mark, to be told from a word and an exclamation mark. */
const BARE_DATA = /(?<![\w$.])[\d.boA-X]*[boA-X]\d*\$[\d.boA-X$]*!/g;

type Span = readonly [start: number, end: number];

/**
 * The text with all but its patterns left out, and every line where it was, so that messages name the right one.
 * Undefined if it is no post. `isPattern` says whether a block's content is in a known format.
 */
export function patternsInPost(bytes: Uint8Array, isPattern: (block: Uint8Array) => boolean): Uint8Array | undefined {
  if (bytes.length > LONGEST_POST) return undefined;
  const original = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  if (!/[!=`~[]/.test(original) && !original.startsWith(">")) return undefined;
  // A picture three cells wide that is drawn with "~" has rows that look like fences.
  if (/^~~~\r?\n(?!~~~)(?=.*~).{3}$|^(?!~~~)(?=.*~).{3}\r?\n~~~$/m.test(original)) return undefined;
  const text = original.replace(QUOTE_MARKS, "");
  const blocks = [...text.matchAll(CODE_BLOCK)].flatMap(({ indices }) => indices?.slice(1).filter(Boolean) ?? []);
  const patterns = blocks.filter((span) => span && isPattern(Buffer.from(text.slice(...span)))) as Span[];
  const spans = [patterns, headedSpans(text), bareSpans(text), blocks.slice(0, 1) as Span[]].find(
    ({ length }) => length,
  );
  // A reply that quotes a picture has the marks on every line. A picture that is drawn with ">" has them elsewhere too.
  if (!spans)
    return /^(>+( [^>\r\n]*)?(\r?\n|$))+\s*$/.test(original.slice(0, 2 ** 16)) ? Buffer.from(text) : undefined;
  const pieces = spans.map(([start, end], at) => {
    const breaks = text.slice(spans[at - 1]?.[1] ?? 0, start).replace(/[^\r\n]+/g, "");
    return (breaks || (at > 0 ? "\n" : "")) + text.slice(start, end);
  });
  return Buffer.from(pieces.join(""));
}

/** RLE with a header, and the `#` lines around it. */
function headedSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: header, index } of text.matchAll(HEADER)) {
    const previousEnd = spans.at(-1)?.[1] ?? 0;
    DATA.lastIndex = index + header.length;
    if (index < previousEnd || !DATA.test(text)) continue;
    COMMENTS_BELOW.lastIndex = DATA.lastIndex;
    COMMENTS_BELOW.test(text);
    const above = text.slice(previousEnd, index).split(/(?<=\n)/);
    const prose = above.findLastIndex((line) => !/^\s*(#[A-Z]\w*\s.*\s*)?$/.test(line));
    spans.push([index - above.slice(prose + 1).join("").length, COMMENTS_BELOW.lastIndex]);
  }
  return spans;
}

function bareSpans(text: string): Span[] {
  return text.includes("$")
    ? [...text.matchAll(BARE_DATA)].map(({ 0: data, index }) => [index, index + data.length])
    : [];
}

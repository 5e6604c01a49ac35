// Parts a plaintext file's rows from the comments around them.
import { DescriptionBuilder } from "../description.js";
import type { SourceText } from "../reading/source-text.js";
import type { Remainder } from "./headings.js";

export const LABELLED = /^(name|author|rule)\s*:(.*)/is;

/** A line as RLE files have, or one with a word or a figure in it, rather than a row that starts with `#`. */
const HASH_COMMENT = /^#([CDNcr](\s|$)|[OR]\s.*[^\s.Oo*XxRB#01_-]|\s*x[ ,]+y\b|.*[a-np-wyz][a-z])/;
/** dblife's moves of its cursor, such as `2k4h@!`, and the line on which Excel names its separator. */
const SETTING = /^((\d*[hjklyubn])*@!|sep=.)$/;

const HASH_AMONG_CELLS = /[^#\s]#|#\.|\.\s+#\s+[.#]/;

interface Comments {
  readonly description: DescriptionBuilder;
  readonly rule?: string;
  readonly hasHashComment: boolean;
  /** The offsets between which the rows lie, with any `!` lines among them. */
  readonly start: number;
  readonly end: number;
}

export function readComments(text: SourceText): Comments {
  const description = new DescriptionBuilder();
  let rule: string | undefined;
  // Under `!Rule:`, the rule may draw its states with `#` and any letters.
  let namesRule = false;
  let start: number | undefined;
  let [hasRows, hasOnlyHashRows, hasHashComment] = [false, true, false];

  for (const line of text.lines()) {
    const content = line.text.trim();
    if (content.startsWith("!")) {
      if (hasRows && /^!\s*name\s*:/i.test(content)) {
        return { description, rule, hasHashComment, start: start ?? 0, end: text.skipSpace(line.start) };
      }
      const named = /^!\s*rule\s*[:=](.+)/is.exec(content);
      if (named && rule === undefined) [rule, namesRule] = [named[1].trim(), true];
      else addComment(content.slice(1), description);
      if (!hasRows) start = text.nextLine(line.start);
    } else if (hasOnlyHashRows && HASH_COMMENT.test(content) && (!namesRule || /^#\w?\s/.test(content))) {
      const named = /^#r\s+(.+)/is.exec(content);
      if (named) rule = named[1];
      else description.addHashLine(content);
      // Any lines of `#` above a comment were its ornament.
      [start, hasRows, hasHashComment] = [text.nextLine(line.start), false, true];
    } else if (!hasRows && SETTING.test(content)) {
      start = text.nextLine(line.start);
    } else if (content !== "") {
      start ??= line.start;
      hasRows = true;
      hasOnlyHashRows &&= isOrnament(content);
    }
  }
  return { description, rule, hasHashComment, start: start ?? text.bytes.length, end: text.bytes.length };
}

/** Whether a line such as `#` or `# ----` could be there only to set off a comment. */
function isOrnament(line: string): boolean {
  return /^\s*#(#*|\s*[-=*]+)\s*$/.test(line);
}

/** Under a comment, a line of `#` is a row only if the picture or the rule has a use for that character. */
export function passOrnaments(rest: Remainder): void {
  const { reading } = rest;
  const hasOnlyHashes = /^[#\s]*$/.test(reading.source);
  const drawsHashes = hasOnlyHashes || reading.ownSymbols.includes("#") || HASH_AMONG_CELLS.test(reading.source);
  const widths = new Set(rest.first(64).flatMap(({ text }) => (text.trimEnd() === "#" ? [] : text.length)));
  for (const line of rest.lines) {
    if (!isOrnament(line.text) || (drawsHashes && line.text.trimEnd() !== "#")) return;
    // A lone `#` is an empty comment above rows that all have some other width.
    if (drawsHashes && (hasOnlyHashes || widths.size > 1 || widths.has(line.text.length))) {
      throw reading.doubt(line, "an empty comment or a live cell", 'remove it, or start the comments with "!"');
    }
    rest.pass(line);
  }
}

function addComment(comment: string, description: DescriptionBuilder): void {
  const [, label = "", value = ""] = LABELLED.exec(comment) ?? [];
  const field = label.toLowerCase();
  if (field === "name" || field === "author") description.add(field, value);
  else description.add("comment", comment.replace(/^ /, ""));
}

// One line of text with a caret, and the usual ways to edit it.
import { printable } from "../../base/text.js";
import { glyphsOf } from "../../render/screen.js";

/** The text on either side of the caret. */
export interface EditedLine {
  readonly before: string;
  readonly after: string;
}

export type LineEdit = (line: EditedLine) => EditedLine;

/** Longer than any path. */
export const LONGEST_LINE = 4096;

export const lineOf = (text: string): EditedLine => ({ before: text, after: "" });
export const textOf = ({ before, after }: EditedLine): string => before + after;

export function insert(typed: string): LineEdit {
  return ({ before, after }) => ({
    before: before + printable(typed.slice(0, LONGEST_LINE - before.length - after.length)),
    after,
  });
}

/** A stretch of text next to the caret, as its length before the caret or after it. */
interface Reach {
  back(before: string): number;
  ahead(after: string): number;
}

const CHARACTER: Reach = {
  back: (before) => glyphsOf(before).at(-1)?.length ?? 0,
  ahead: (after) => glyphsOf(after)[0]?.length ?? 0,
};

const wordsBetween = (separator: RegExp): Reach => {
  const wordLength = (characters: string[]) => {
    const start = characters.findIndex((character) => !separator.test(character));
    const end = characters.findIndex((character, at) => at > start && separator.test(character));
    return characters.slice(0, start < 0 || end < 0 ? undefined : end).join("").length;
  };
  return { back: (before) => wordLength([...before].reverse()), ahead: (after) => wordLength([...after]) };
};

const WORD = wordsBetween(/[^\p{L}\p{M}\p{N}]/u);
const ARGUMENT = wordsBetween(/\s/);
const ALL: Reach = { back: (before) => before.length, ahead: (after) => after.length };

const caretAt = (text: string, caret: number): EditedLine => ({
  before: text.slice(0, caret),
  after: text.slice(caret),
});

const moveBack =
  (reach: Reach): LineEdit =>
  (line) =>
    caretAt(textOf(line), line.before.length - reach.back(line.before));
const moveAhead =
  (reach: Reach): LineEdit =>
  (line) =>
    caretAt(textOf(line), line.before.length + reach.ahead(line.after));
const eraseBack =
  (reach: Reach): LineEdit =>
  (line) => ({ ...line, before: moveBack(reach)(line).before });
const eraseAhead =
  (reach: Reach): LineEdit =>
  (line) => ({ ...line, after: moveAhead(reach)(line).after });

/** By key, as in a shell. */
export const LINE_EDITS: Readonly<Record<string, LineEdit>> = {
  left: moveBack(CHARACTER),
  "ctrl-b": moveBack(CHARACTER),
  right: moveAhead(CHARACTER),
  "ctrl-f": moveAhead(CHARACTER),
  "ctrl-left": moveBack(WORD),
  "alt-left": moveBack(WORD),
  "alt-b": moveBack(WORD),
  "ctrl-right": moveAhead(WORD),
  "alt-right": moveAhead(WORD),
  "alt-f": moveAhead(WORD),
  home: moveBack(ALL),
  "ctrl-a": moveBack(ALL),
  end: moveAhead(ALL),
  "ctrl-e": moveAhead(ALL),
  backspace: eraseBack(CHARACTER),
  delete: eraseAhead(CHARACTER),
  "ctrl-d": eraseAhead(CHARACTER),
  "alt-backspace": eraseBack(WORD),
  "alt-d": eraseAhead(WORD),
  "ctrl-w": eraseBack(ARGUMENT),
  "ctrl-u": eraseBack(ALL),
  "ctrl-k": eraseAhead(ALL),
};

// A terminal without bracketed paste sends pasted text as if it were typed, and run as keys it could clear the board
// or quit. Keys also arrive together, over a slow connection or from a script. So text that arrives all at once is
// taken for a paste only if it reads as a pattern file or as words.

/** The start of a line of a pattern file: a comment, a header or a row of a picture. */
const FILE_LINE = /^[ \t\ufeff]*(?:#[A-Za-z ]|![A-Za-z ]|[xX] *= *\d|\[M2\]|\{"|(?=.*[O*])[.O*]{2,}[\r\n])/m;
/** The end of a row of RLE. */
const END_OF_ROW = /[\dboA-X.][$!]/;
/** What may yet become one of those. Few letters count as a start, since each of them must wait a moment as a key. */
const START_OF_FILE = /^[\r\n\ufeff]*(?:[#!{]|[xX] *=? *|[\dboOA-E.*][\dboA-X.*]*)$/;
/** What may yet become words: several letters at once, or one of those that clear the board, refill it or quit. */
const START_OF_WORDS = /^(?:[cnq]|[A-Za-z][a-z ]{1,10})$/;

/** A key that opens a prompt, with the line that is typed into it: a command, a search for a pattern, a file's name. */
const PROMPT_LINE = /:[a-z][^\r\n]*|^\t?p[\w-]*(?: [\w-]*){0,2}$|^\t?S\S+\.\w+$/gm;
/** The keys that move the cursor, pan and lower the pen, which are often typed in a row. */
const ONLY_MOVES = /^[hjklwasde]+$/i;
const UNPRONOUNCEABLE = /^[^aeiou]+$|[^aeiouy]{4}|(.)\1\1/i;
/** A word by itself needs this many different letters to be told from a few keys. */
const LEAST_LETTERS = 4;

/** The text up to the first control key or escape sequence. */
export function plainStartOf(text: string): string {
  return /^(?:[\t\r\n]|\P{Cc})*/u.exec(text)?.[0] ?? "";
}

export function looksPasted(plain: string): boolean {
  const text = plain.replace(PROMPT_LINE, "");
  return FILE_LINE.test(text) || END_OF_ROW.test(text) || holdsWords(text);
}

/** Whether more text could make this a paste, as when a slow line delivers one a character at a time. */
export function mayBeginPaste(text: string): boolean {
  return START_OF_FILE.test(text) || START_OF_WORDS.test(text);
}

/** A long word, several short ones, or letters of another script. */
function holdsWords(text: string): boolean {
  const words = (text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).filter(
    (word) => word.length > 1 && !ONLY_MOVES.test(word) && !UNPRONOUNCEABLE.test(word),
  );
  return (
    words.some((word) => new Set(word).size >= LEAST_LETTERS) ||
    (words.length > 0 && /[a-z][,.]? [a-z]/i.test(text)) ||
    new Set(text.match(/(?![a-z])\p{L}/giu)).size > 1
  );
}

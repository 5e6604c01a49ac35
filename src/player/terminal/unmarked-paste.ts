// A terminal without bracketed paste sends pasted text as if it were typed, and a pattern run as keys would clear
// the board or quit. So text that arrives all at once is a paste if it has a mark that keys do not have.

/** The start of a line of a pattern file: a comment, a header or a row of a picture. */
const FILE_LINE = /^[ \t\ufeff]*(?:#[A-Za-z ]|![A-Za-z ]|[xX] *= *\d|\[M2\]|\{"|(?=.*[O*])[.O*]{2,}[\r\n])/m;
/** The end of a row of RLE. */
const END_OF_ROW = /[\dboA-X.][$!]/;
/** What may yet become one of those. Few letters count as a start, since each of them must wait a moment as a key. */
const POSSIBLE_START = /^[\r\n\ufeff]*(?:[#!{]|[xX] *=? *|[\dboOA-E.*][\dboA-X.*]*)$/;
/** From here on, the text is for the prompt. */
const COMMAND = /:[a-z]/;

/** The text up to the first control key or escape sequence. */
export function plainStartOf(text: string): string {
  return /^(?:[\t\r\n]|\P{Cc})*/u.exec(text)?.[0] ?? "";
}

export function looksPasted(plain: string): boolean {
  const [start] = plain.split(COMMAND, 1);
  return FILE_LINE.test(start) || END_OF_ROW.test(start);
}

/** Whether more text could make this a paste, as when a slow line delivers one a character at a time. */
export function mayBeginPaste(text: string): boolean {
  return POSSIBLE_START.test(text);
}

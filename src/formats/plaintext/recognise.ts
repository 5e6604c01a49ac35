import type { Preview } from "../preview.js";

/** The characters of a picture under any rule. Species and walls add their own. */
export const EMPTY_SYMBOLS = ". \u00a00_-";
export const ALIVE_SYMBOLS = "Oo*Xx1█#";

/** A first line such as `5`, `5 5` or `5x5`. */
export const SIZE_LINE = /^[ \t]*(\d+)(?:(?:[ \t]*[x×,][ \t]*|[ \t]+)(\d+))?[ \t]*$/i;

const TWO_NUMBERS = /^\s*-?\d+[\s,]+-?\d+\s*$/;
const ROW_OF_SYMBOLS = /^([.*█]|[.,;Oo*XxRB#01_\s-]+$)/;

/** Whether a file opens as plaintext does, or holds nothing but what a picture may, under a line with its size. */
export function isPicture({ bytes, first }: Preview): boolean {
  if (first.startsWith("!")) return true;
  const isKnown = new Uint8Array(256);
  for (const byte of Buffer.from(`${EMPTY_SYMBOLS}${ALIVE_SYMBOLS}RB,;\t\r\n`)) isKnown[byte] = 1;
  const sizeLine = SIZE_LINE.test(first) ? Buffer.from(first) : [];
  let at = sizeLine.length > 0 ? bytes.indexOf(sizeLine[0]) + sizeLine.length : 0;
  const start = at;
  while (at < bytes.length && isKnown[bytes[at]]) at++;
  // With nothing under it, a size is no picture, unless it is also a row.
  return at === bytes.length && (bytes.subarray(start).some((byte) => byte > 32) || ROW_OF_SYMBOLS.test(first));
}

/** Whether the first row could be a picture's, or a table of numbers starts at it or under a heading. */
export function resemblesPicture({ body, remarks }: Preview): boolean {
  if (body === "") return /^#[.#]*\.[.#]*$/m.test(remarks);
  const rows = body.split("\n", 4).map((row) => row.slice(0, 200));
  const first = SIZE_LINE.test(rows[0]) && rows.length > 1 ? rows[1].trim() : rows[0];
  if (ROW_OF_SYMBOLS.test(first) && !TWO_NUMBERS.test(first)) return true;
  return rows.some(isRowOfNumbers);
}

/** Two numbers to a row, or a list of lists on one line, could as well be coordinates. */
function isRowOfNumbers(line: string): boolean {
  const row = line.trim().replace(/\],?$/, "");
  return /^[\d\s,;.e+"[]+$/i.test(row) && /\d/.test(row) && row.split(/\s*[,;]\s*|\s+/).length > 2;
}

import type { Preview } from "../preview.js";

/** The characters of a picture under any rule. Species and walls add their own. */
export const EMPTY_SYMBOLS = ". \u00a00_-";
export const ALIVE_SYMBOLS = "Oo*Xx1█#";

/** A first line such as `5`, `5 5` or `5x5`. */
export const SIZE_LINE = /^[ \t]*(\d+)(?:(?:[ \t]*[x×,][ \t]*|[ \t]+)(\d+))?[ \t]*$/i;

const ROW_OF_NUMBERS = /^[\s["]*(\d[\d.e+]*)?("?\s*[\s,;]\s*"?(\d[\d.e+]*)?){2}[\d\s,;.e+"\]]*$/;

/** Whether a file opens as plaintext does, or holds nothing but what a picture may, under a line with its size. */
export function isPicture({ bytes, first }: Preview): boolean {
  if (first.startsWith("!")) return true;
  const isKnown = new Uint8Array(256);
  for (const byte of Buffer.from(`${EMPTY_SYMBOLS}${ALIVE_SYMBOLS}RB,;\t\r\n`)) isKnown[byte] = 1;
  const sizeLine = SIZE_LINE.test(first) ? Buffer.from(first) : [];
  let at = sizeLine.length > 0 ? bytes.indexOf(sizeLine[0]) + sizeLine.length : 0;
  const start = at;
  while (at < bytes.length && isKnown[bytes[at]]) at++;
  const hasRows = bytes.subarray(start).some((byte) => byte > 32) || /^[01\s,x]+$/.test(first);
  return at === bytes.length && hasRows;
}

/** Whether the first row under any comments could be a picture's. */
export function resemblesPicture({ body, remarks }: Preview): boolean {
  if (body === "") return /^#[.#]*\.[.#]*$/m.test(remarks);
  const [first, second = ""] = body.replace(/^sep=.\n/, "").split("\n", 2);
  const row = SIZE_LINE.test(first) && !SIZE_LINE.test(second) ? second.trim() : first;
  return /^([.*█]|[.,;Oo*XxRB#01_\s-]+$)/.test(row) && !/^-?\d+[\s,]+-?\d+\s*$/.test(row) ? true : isRowOfNumbers(row);
}

function isRowOfNumbers(row: string): boolean {
  return /\d/.test(row) && ROW_OF_NUMBERS.test(row.slice(0, 200));
}

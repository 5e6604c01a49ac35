import type { Preview } from "../preview.js";

export const RLE_HEADER = /^\s*x\s*=/i;

export const HEADER_IN_COMMENT = /(?<=\s)x\s*=\s*\d+\s*,\s*y\s*=\s*\d/i;

/** Whether a file with no header line is RLE all the same. */
export function resemblesRle({ body, remarks }: Preview): boolean {
  if (body === "") return HEADER_IN_COMMENT.test(remarks.trimEnd().split("\n").at(-1) ?? "");
  const data = body
    .replace(/^\s*#.*/gm, "")
    .split(/(?<=!)|\n\s*!(?=.*\w)/)[0]
    .trim();
  // Rows of dots and dollars, or of zeros and one letter, are a picture.
  if (/^[.$\s]*\n[.$\s]*$/.test(data) || /^[01Oo*Xx.\s]*(?<!\d)0[01Oo*Xx.\s]*$/.test(data)) return false;
  if (data === "!" || /^[\d.boA-X]*\$/.test(data)) return true;
  if (!/^[\d\s.bo$A-Xp-z]+!?$/.test(data) || !/[bo$A-Xp-z]/.test(data)) return false;
  // A picture's rows may hold the same characters, but have no row mark, and are parted by line breaks.
  return /[$!]/.test(data) || /\db/.test(data) || /^[^\n]*\d[boA-X][^\n]*$/.test(data);
}

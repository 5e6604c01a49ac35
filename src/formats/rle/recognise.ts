export const RLE_HEADER = /^\s*x\s*=/i;

/** Rows of `.` and `o` could be a text picture too, so RLE must show a count, a row mark or its closing mark. */
export function isHeaderlessRle(body: string): boolean {
  const [data] = body.replace(/^\s*#.*/gm, "").split(/(?<=!)|\n\s*!(?=.*\w)/);
  const isWellFormed = /^[\d\s.bo$A-Xp-z]+!?$/.test(data) && /[.bo$A-X]/.test(data) && /[\d$!]/.test(data);
  return isWellFormed || /^[\d.boA-X]*\$/.test(data) || /^!\s*$/.test(data);
}

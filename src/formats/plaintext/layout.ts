// How the rows of a text picture spell their cells. It is decided once, from the whole picture.
import { EMPTY_SYMBOLS, SIZE_LINE } from "./recognise.js";

export type Layout =
  /** A character to a cell, after so many tabs. */
  | { readonly kind: "characters"; readonly indent: number }
  /** dblife's runs, such as `3.2O`. */
  | { readonly kind: "runs" }
  /** A spreadsheet's or NumPy's fields. Each match of `field` holds one cell in its first group. */
  | { readonly kind: "fields"; readonly field: RegExp };

const separatedBy = (separator: string): Layout => ({
  kind: "fields",
  field: new RegExp(`(?<=^|${separator})([^${separator}]*)`, "g"),
});

/** `picture` is the rows alone, each ended by a line feed. */
export function layoutOf(picture: string, hasBangLine: boolean): Layout {
  if (picture.includes(";")) return separatedBy(";");
  if (picture.includes(",")) return separatedBy(",");
  if (areWordsCells(picture)) {
    if (/\S *\t/.test(picture)) return separatedBy("\t");
    if (/\de[+-]|\[/i.test(picture) || areBlanksSeparators(picture)) return { kind: "fields", field: /([^\s[\]]+)/g };
  }
  // A picture draws its live cells with either O or 1, so digits beside an O are counts.
  const hasCounts = /[1-9]/.test(picture) && picture.includes("O") && !/[^\d.O\s]|(?<!\d)0|\d\s/.test(picture);
  return hasBangLine && hasCounts ? { kind: "runs" } : { kind: "characters", indent: commonIndent(picture) };
}

/** Whether nothing between blanks is more than one cell: a character, or a number as programs print them. */
function areWordsCells(picture: string): boolean {
  const word = /[2-9]/.test(picture) ? /^\d+(\.\d*)?(e[+-]\d+)?$/i : /^[01]\.0*(e[+-]0+)?$/i;
  for (const [text] of picture.matchAll(/[^\s[\]"]{2,}/g)) if (!word.test(text)) return false;
  return true;
}

/** A blank may also be an empty cell, so blanks part the cells only if the empty ones are drawn some other way. */
function areBlanksSeparators(picture: string): boolean {
  if (!/\S +\S/.test(picture)) return false;
  const isNumbers = !/[^\d\s.]|(?<!\d)\./.test(picture);
  if (isNumbers && /[02-9]/.test(picture)) return true;
  const drawsEmpty = [...EMPTY_SYMBOLS].some((symbol) => /\S/.test(symbol) && picture.includes(symbol));
  if (!(drawsEmpty || isNumbers) || /\S {2,}\S/.test(picture)) return false;
  const rows = picture.trimEnd().split("\n", 2 ** 16);
  return rows.every(
    (row) => row.trimEnd().length === rows[0].trimEnd().length && row.search(/\S/) === rows[0].search(/\S/),
  );
}

function commonIndent(picture: string): number {
  if (!picture.includes("\t")) return 0;
  let indent = Infinity;
  for (const [tabs] of picture.matchAll(/^\t*(?!\s*?$)(?!\t)/gm)) indent = Math.min(indent, tabs.length);
  return indent;
}

/** Whether the first line gives the picture's size, and is not a row of it. */
export function startsWithSize(picture: string): boolean {
  const firstEnd = picture.indexOf("\n");
  const line = picture.slice(0, firstEnd).trim();
  const rest = picture.slice(firstEnd + 1).trimEnd();
  const sides = SIZE_LINE.exec(line)?.slice(1).filter(Boolean);
  if (!sides || rest === "" || line === "1" || sides.some((side) => side.startsWith("0"))) return false;
  if (!/\d/.test(rest)) return Number(sides[0]) > 1;
  // Above rows of digits, a line such as `10` or `3 2` is a size only if it is unlike them.
  const rows = rest.split("\n", 2 ** 16);
  const isRight = rows.length > 1 && sides.includes(String(rows.length)) && rows[0].trim().length > line.length;
  return isRight || (/[2-9]/.test(line) && !/[2-9]/.test(rest));
}

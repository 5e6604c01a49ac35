// Words beside a row, as in `OOO  <- glider`. If they were left there, the row would pass for a heading.
import type { DescriptionBuilder } from "../description.js";

/** From `#`, `//` or an arrow to the end of the line, or in brackets there. */
const REMARK = /[ \t](?:(?:#(?= +[\p{L}\d])|\/\/|<-|←).*|\([a-zA-Z ]{3,40}\)[ \t]*$)/gmu;
/** Shorter words, and runs of these letters, may be cells. */
const WORD = /(?![box]{3})\p{L}{3}/iu;
const CELL = /[\d.OoXx*#@█]/;
const OTHER_LETTER = /(?![OoXx])\p{L}/u;
/** A line such as `5 5 # width, height` is a heading, and its words show that. */
const ABOUT_SIZE = /size|width|height|rows|col(umn)?s|count|number of|generations|steps|dimension/i;

/** Moves the remarks to the description, and leaves as many bytes of blanks. `#` starts none if it is a state's symbol. */
export function withoutRemarks(source: string, isHashACell: boolean, description: DescriptionBuilder): string {
  return source.replace(REMARK, (remark, at: number) => {
    if (!WORD.test(remark) || ABOUT_SIZE.test(remark) || (isHashACell && remark[1] === "#")) return remark;
    let start = at;
    while (start > 0 && source[start - 1] !== "\n" && source[start - 1] !== "\r") start--;
    const before = source.slice(start, at);
    if (!CELL.test(before) || OTHER_LETTER.test(before)) return remark;
    description.add("comment", remark.trim());
    return " ".repeat(Buffer.byteLength(remark));
  });
}

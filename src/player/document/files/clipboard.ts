import { writeRle } from "../../../formats/rle/writer.js";
import type { Pattern } from "../../../pattern/pattern.js";
import { needsMacrocell } from "./macrocell-only.js";

/** In base 64 this is a million bytes. A longer escape sequence would hold up the screen, and terminals drop it. */
const MOST_BYTES = 750_000;

/** The cells as RLE with no position, or undefined if that is too long to send to a terminal. */
export function clipboardText(pattern: Pattern): string | undefined {
  const { cells } = pattern;
  if (needsMacrocell(cells)) return undefined;
  let text = "";
  for (const chunk of writeRle({ ...pattern, generation: 0n, cells: cells.moved(-cells.bounds.x, -cells.bounds.y) })) {
    text += Buffer.from(chunk).toString();
    if (text.length > MOST_BYTES) return undefined;
  }
  return text.replace(/^#CXRLE.*\n/, "");
}

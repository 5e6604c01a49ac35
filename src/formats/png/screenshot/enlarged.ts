import type { Bitmap } from "../image.js";
import { difference } from "./board.js";

const STRONG_EDGE = 48;
const MOST_TIPS_PER_EDGE = 0.2;
const ENOUGH_EDGES = 2 ** 14;

/**
 * A quick test that spares most drawings of single pixels the search for a grid. They are full of tips: pixels that
 * differ from three or four of their neighbours, two opposite ones of which are alike.
 * Large cells and grid lines have hardly any.
 */
export function mayBeEnlarged({ pixels, width, height }: Bitmap): boolean {
  const differs = (at: number, other: number) =>
    pixels[at] !== pixels[other] && difference(pixels[at], pixels[other]) > STRONG_EDGE ? 1 : 0;
  let [edges, tips] = [0, 0];
  // Once there is much to go on, fewer rows are looked at.
  for (let y = 1; y < height - 1; y += edges < ENOUGH_EDGES ? 1 : 31) {
    for (let at = y * width + 1; at < (y + 1) * width - 1; at++) {
      const sides = differs(at, at - 1) + differs(at, at + 1) + differs(at, at - width) + differs(at, at + width);
      edges += sides / 2;
      if (sides >= 3 && (pixels[at - 1] === pixels[at + 1] || pixels[at - width] === pixels[at + width])) tips++;
    }
  }
  return tips <= edges * MOST_TIPS_PER_EDGE;
}

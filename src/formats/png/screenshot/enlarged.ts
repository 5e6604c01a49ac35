// Tells whether an image that is read a pixel to a cell seems to have larger cells, which deserves a note.
import { difference, type Image } from "../image.js";
import { NOISE } from "./board.js";
import { marksOf } from "./paper.js";
import { type FoundCells, findCells } from "./screenshot.js";

const SMALLEST_PITCH = 3;
const FEWEST_MARKS = 3;
/** With no grid lines, smoothing or round cells to show that a program drew them. */
const FEWEST_PLAIN_MARKS = 5;
const LEAST_SMOOTHING = 0.4;
const STRONG_EDGE = 48;
const MOST_TIPS_PER_EDGE = 0.2;
const ENOUGH_EDGES = 2 ** 14;

export function enlargedCells(image: Image): FoundCells | undefined {
  const found = hasFewTips(image) ? findCells(image) : undefined;
  if (!found || found.style.pitchX < SMALLEST_PITCH - 0.01) return undefined;
  const { style, lineContrast, isRound } = found;
  const { marks, isMark } = marksOf(found);
  if (marks.length < FEWEST_MARKS) return undefined;
  if (lineContrast > NOISE || style.blur > LEAST_SMOOTHING || isRound) return found;
  // Rectangles and thick strokes fit some large grid by chance, but seldom meet at just a corner, as cells do.
  const meetsAtCorner = ([x, y]: number[]) =>
    [-1, 1].some((dx) => isMark(x + dx, y + 1) && !isMark(x + dx, y) && !isMark(x, y + 1));
  return marks.length >= FEWEST_PLAIN_MARKS && marks.some(meetsAtCorner) ? found : undefined;
}

/**
 * A quick test that spares most drawings of single pixels the search for a grid. They are full of tips: pixels that
 * differ from three or four of their neighbours, two opposite ones of which are alike.
 * Large cells and grid lines have hardly any.
 */
function hasFewTips({ pixels, width, height }: Image): boolean {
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

// Tells which of a screenshot's cells are the paper, and which are marks on it.
import { difference, type Image, isOpaque, lumaOf } from "../image.js";
import { isColoured, PALEST_GREY } from "../inks.js";
import type { Shading } from "../states.js";
import { NOISE } from "./board.js";
import { indexOf } from "./contrast.js";
import { type Fit, farthestFrom, isMajority, shareOf } from "./fit.js";

const FEWEST_SPACIOUS_CELLS = 36;
/** Black cells as dense as this may as well be the paper of white ones. */
const RATHER_DENSE = 0.55;
const [BLACKEST_GREY, DULLEST_WHITE] = [32, PALEST_GREY - 15];

export const isSpacious = ({ cells }: Fit): boolean => cells.pixels.length >= FEWEST_SPACIOUS_CELLS;

export const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

/** How far the border between a cell and the one on its right differs from the cell. */
export function seamAt({ image, style }: Fit, column: number, row: number): number {
  const pixelAt = (dx: number) =>
    image.pixels[indexOf(image, style.x + column * style.pitchX + dx, style.y + row * style.pitchY)];
  return Math.max(...[-0.5, 0.5].map((dx) => difference(pixelAt(style.pitchX / 2 + dx), pixelAt(0))));
}

export function rimOf({ pixels, width, height }: Image): Int32Array {
  return pixels.filter((_, at) => at < width || at >= width * (height - 1) || (at + 1) % width < 2);
}

function darkAndLight({ paper, cells }: Fit): number[] {
  return [paper, farthestFrom(paper, cells)].sort((a, b) => lumaOf(a) - lumaOf(b));
}

/** The colour of the empty cells, if the image shows which it is. In a tight crop they may be the fewer. */
function shownPaper(fit: Fit): number | undefined {
  const [dark, light] = darkAndLight(fit);
  const either = (isPaper: (colour: number, other: number) => boolean) =>
    isPaper(light, dark) ? light : isPaper(dark, light) ? dark : undefined;
  return (
    either((colour) => !isOpaque(colour)) ??
    either((colour, other) => shareOf(colour, other, rimOf(fit.cells)) === 1) ??
    either((colour, other) => isMajority(colour, other, fit.cells)) ??
    (fit.isRound ? fit.paper : undefined)
  );
}

/** Programs draw a colour on white, grey or black, and black on white. */
function usualPaper(fit: Fit): number | undefined {
  const [dark, light] = darkAndLight(fit);
  if (isColoured(dark) || isColoured(light)) return [dark, light].find((colour) => !isColoured(colour));
  // Black between white cells says nothing, as it may be gaps or grid lines.
  const isBlackAndWhite = lumaOf(dark) < BLACKEST_GREY && lumaOf(light) > DULLEST_WHITE;
  if (isBlackAndWhite && !(isSpacious(fit) && shareOf(dark, light, fit.cells.pixels) > RATHER_DENSE)) return light;
  // Gaps have the paper's colour, and grid lines are near it, so both show more between live cells.
  const [betweenDark, betweenLight] = [usualSeam(fit, dark, light), usualSeam(fit, light, dark)];
  if (betweenDark > 2 * (betweenLight + NOISE)) return light;
  return betweenLight > 2 * (betweenDark + NOISE) && !isBlackAndWhite ? dark : undefined;
}

/** That between two cells of a colour. It is not a number if no two are side by side. */
function usualSeam(fit: Fit, colour: number, other: number): number {
  const { pixels, width } = fit.cells;
  const isOfColour = (at: number) => difference(pixels[at], colour) < difference(pixels[at], other);
  const pairs = [...pixels.keys()].filter((at) => (at + 1) % width > 0 && isOfColour(at) && isOfColour(at + 1));
  return median(pairs.map((at) => seamAt(fit, at % width, Math.floor(at / width)))) ?? Number.NaN;
}

const paperOf = (fit: Fit) => shownPaper(fit) ?? usualPaper(fit);

export const isPaperAssumed = (fit: Fit): boolean => shownPaper(fit) === undefined && usualPaper(fit) !== undefined;

/** The places of the cells that are nearer to the ink than to the paper, and a test for any place. */
export function marksOf(fit: Fit) {
  const { cells } = fit;
  const paper = paperOf(fit) ?? fit.paper;
  const least = difference(paper, farthestFrom(paper, cells)) / 2;
  const isMark = (x: number, y: number) =>
    x >= 0 &&
    x < cells.width &&
    y >= 0 &&
    y < cells.height &&
    difference(cells.pixels[y * cells.width + x], paper) > least;
  const marks: [x: number, y: number][] = [];
  for (let y = 0; y < cells.height; y++) for (let x = 0; x < cells.width; x++) if (isMark(x, y)) marks.push([x, y]);
  return { marks, isMark };
}

/** A screenshot's marks are the cells that differ most from its paper. One midway is unclear. */
export function shadingOf(fit: Fit, invert: boolean): Shading {
  const [dark, light] = darkAndLight(fit);
  const paper = invert && isOpaque(dark) && isOpaque(light) ? dark : paperOf(fit);
  if (paper === undefined) return { invert, isMark: () => undefined };
  if (!isOpaque(paper)) return { invert, isMark: () => true };
  const ink = farthestFrom(paper, fit.cells);
  const isMark = (colour: number) => {
    const share = difference(colour, paper) / difference(ink, paper);
    return share > 1 / 3 && share < 2 / 3 ? undefined : share > 1 / 2;
  };
  return { invert: lumaOf(paper) < lumaOf(ink), isMark, paper };
}

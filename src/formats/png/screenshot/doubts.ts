// A grid can fit an image and still not be the only reading of it. Each function here settles one such doubt.
import { difference, type Image } from "../image.js";
import { isAlike, isColoured } from "../inks.js";
import { commonColours, cropped, NOISE, type Region } from "./board.js";
import { type Fit, farthestFrom, isBlurred } from "./fit.js";
import { isSpacious, marksOf, median, rimOf, seamAt } from "./paper.js";

/** A fit whose places are measured from the corner of a region of the image. */
export interface FoundCells extends Fit {
  readonly region: Region;
}

/** Without crisp grid lines, a row of three cells looks much like a row of two. */
const FEWEST_MARKS = 3;
/** A rectangle with fewer cells a side than this may be part of a pattern, rather than a board. */
export const SMALLEST_BOARD = 5;
/** In pixels. */
const [LEAST_VISIBLE_GAP, NARROWEST_MARGIN] = [0.7, 3];
const NEARLY_ALL = 0.95;
/** Rows of blocks that stand one cell apart look like cells with gaps of a third of the pitch. */
const WIDEST_GAP = 0.3;
/** A fit with less error than this is hardly ever one by chance. */
const CLOSE_ERROR = 0.015;
const MOSTLY = 0.7;
const DIAGONALS = [-1, 1].flatMap((dx) => [-1, 1].map((dy) => [dx, dy]));

/** Whether a line runs between each two columns of cells. Lines between only some are those of larger cells. */
function hasLines(fit: Fit): boolean {
  const { cells, lineContrast } = fit;
  const hasLine = (x: number) =>
    median(Array.from({ length: cells.height }, (_, y) => seamAt(fit, x, y))) > lineContrast / 3;
  return lineContrast > NOISE / 2 && Array.from({ length: cells.width - 1 }).every((_, x) => hasLine(x));
}

/** Without grid lines, a lone cell may be a block of four, and a pattern made of blocks may be one of larger cells. */
export function hasSureScale(image: Image, fit: FoundCells): boolean {
  const { cells, style, isRound } = fit;
  const { marks, isMark } = marksOf(fit);
  const [isLined, isCrisp] = [hasLines(fit), !isBlurred(fit)];
  const isClose = fit.error < CLOSE_ERROR && marks.length >= FEWEST_MARKS;
  const isParted = isLined || isRound || (style.gap >= LEAST_VISIBLE_GAP && fit.lineContrast < NOISE);
  const mayBeBlocks = !isLined && !isRound && style.gap > WIDEST_GAP * style.pitchX;
  const [columns, rows] = [0, 1].map((axis) => new Set(marks.map((mark) => mark[axis])).size);
  if (mayBeBlocks && marks.length === columns * rows) return false;
  if (marks.length < FEWEST_MARKS && !(isLined && isCrisp)) return false;
  // A few cells that reach the image's sides may be parts of larger ones, unless the sides are also the cells'.
  const reachesSide = rimOf(cells).some((cell) => difference(cell, fit.paper) > 4 * NOISE);
  if (reachesSide && !isSpacious(fit) && !fillsImage(image, fit) && !isClose) return false;
  if (isLined && (isCrisp || isClose) && cells.pixels.length >= 4 * marks.length + 8) return true;
  if (isParted && !mayBeBlocks && isCrisp && isClose) return true;

  const isJoined = ([x, y]: number[]) =>
    isMark(x + 1, y) || isMark(x, y + 1) || DIAGONALS.filter(([dx, dy]) => isMark(x + dx, y + dy)).length > 1;
  const isInBlock = ([x, y]: number[]) => {
    const isLike = (dx: number, dy: number) =>
      isMark(x + dx, y + dy) &&
      isAlike(cells.pixels[(y + dy) * cells.width + x + dx], cells.pixels[y * cells.width + x]);
    return DIAGONALS.some(([dx, dy]) => isLike(dx, 0) && isLike(0, dy) && isLike(dx, dy));
  };
  return marks.some(isJoined) && (isParted || marks.filter(isInBlock).length < NEARLY_ALL * marks.length);
}

function fillsImage(image: Image, { cells, style, region }: FoundCells): boolean {
  const [left, top] = [region.left + style.x - style.pitchX / 2, region.top + style.y - style.pitchY / 2];
  const [right, bottom] = [left + cells.width * style.pitchX, top + cells.height * style.pitchY];
  const most = Math.min(style.pitchX / 4, Math.max(1.1, style.pitchX / 8) + Math.min(style.gap, 1) / 2);
  return [left, top, image.width - right, image.height - bottom].every((margin) => Math.abs(margin) <= most);
}

/** Whether a margin or a bar passed for cells: it fills whole rows or columns at a side. */
export function hasFrame(fit: Fit): boolean {
  const { cells } = fit;
  const { width, height, pixels } = cells;
  const { isMark } = marksOf(fit);
  const row = (y: number) => Array.from({ length: width }, (_, x) => isMark(x, y));
  const column = (x: number) => Array.from({ length: height }, (_, y) => isMark(x, y));
  const sides = [row(0), column(0), row(height - 1), column(width - 1)];
  const isBar = (side: boolean[], at: number) =>
    side.length >= SMALLEST_BOARD && !side.includes(false) && !sides[(at + 2) % 4].includes(true);
  if (sides.some(isBar)) return true;
  return [pixels[0], pixels[pixels.length - 1]].some((margin) => {
    const isOther = (pixel: number) => difference(pixel, margin) > 2 * NOISE;
    const inside = cropped(cells, boundsOf(cells, isOther));
    const isLarge = Math.min(inside.width, inside.height) >= SMALLEST_BOARD;
    const isBoard = inside.pixels.filter(isColoured).length < inside.pixels.length * MOSTLY;
    const hasPattern = inside.pixels.some((pixel) => difference(pixel, inside.pixels[0]) > 4 * NOISE);
    // The live cells of a board may have the margin's colour.
    return isBoard && hasPattern && (isLarge ? rimOf(inside) : inside.pixels).every(isOther);
  });
}

function boundsOf({ pixels, width, height }: Image, isCounted: (pixel: number) => boolean): Region {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let at = 0; at < pixels.length; at++) {
    if (!isCounted(pixels[at])) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), y + 1];
  }
  return { left, top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

/** Whether the board ends at each side of the region, so that no cells lie outside it. */
export function isWholeBoard(image: Image, fit: FoundCells): boolean {
  const { region, style, paper, lineContrast } = fit;
  const ink = farthestFrom(paper, fit.cells);
  const skip = Math.ceil(2 * style.blur + (lineContrast > NOISE ? style.lineWidth : 0));
  const [nearest, beyond] = [NARROWEST_MARGIN, Infinity].map((depth) => bandsAround(image, region, skip, depth));
  const shareLike = (pixels: Int32Array, colour: number, most = NOISE) =>
    pixels.filter((pixel) => difference(pixel, colour) <= most).length / pixels.length;
  const isLined = lineContrast > NOISE && hasLines(fit);
  return bandsAround(image, region, skip, Math.ceil(style.pitchX)).every((band, side) => {
    if (band.pixels.length === 0 || shareLike(beyond[side].pixels, paper, 4 * NOISE) === 1) return true;
    // Grid lines would cross the band if the board went on.
    const { pixels } = nearest[side];
    if (isLined && shareLike(pixels, pixels[0], lineContrast / 3) === 1) return true;
    const [asPaper, asInk] = [shareLike(band.pixels, paper), shareLike(band.pixels, ink)];
    // Plain ink ends a board only if the board's rim is not ink too.
    if (asInk > NEARLY_ALL) return shareLike(rimOf(fit.cells), paper, 4 * NOISE) > 0.75 && isSpacious(fit);
    // A colour that is common on the board too may be that of blurred grid lines.
    const [main] = commonColours(band, 1);
    return asPaper + asInk < 0.2 && commonColours(fit.image, 3).every((other) => difference(other, main) > NOISE / 2);
  });
}

/** What lies beside each side of a region, from `skip` pixels away, to a depth or to the image's edge. */
function bandsAround(image: Image, region: Region, skip: number, depth: number): Image[] {
  const { left, top, width, height } = region;
  const [right, bottom] = [left + width + skip, top + height + skip];
  const [toLeft, toRight, above, below] = [left - skip, image.width - right, top - skip, image.height - bottom].map(
    (room) => Math.max(0, Math.min(room, depth)),
  );
  return [
    { ...region, left: left - skip - toLeft, width: toLeft },
    { ...region, left: right, width: toRight },
    { ...region, top: top - skip - above, height: above },
    { ...region, top: bottom, height: below },
  ].map((band) => cropped(image, band));
}

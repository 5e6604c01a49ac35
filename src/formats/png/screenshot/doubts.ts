// A grid can fit an image and still not be the only reading of it. Each function here settles one such doubt.
import { difference, type Image, isOpaque, lumaOf } from "../image.js";
import { isAlike, isColoured, looksSame, PALEST_GREY } from "../inks.js";
import { commonColours, NOISE, type Region } from "./board.js";
import { indexOf } from "./contrast.js";
import { type Fit, farthestFrom } from "./fit.js";

/** A fit whose places are measured from the corner of a region of the image. */
export interface FoundCells extends Fit {
  readonly region: Region;
}

/** A blurred row of three cells looks much like a row of two. */
const FEWEST_BLURRED_MARKS = 3;
const SHORTEST_BAR = 8;
/** In pixels. */
const LEAST_VISIBLE_GAP = 0.7;
const NEARLY_ALL = 0.95;
/** A colour that has this share of at least so many cells is the paper. */
const MAJORITY = { share: 0.7, ofCells: 36 };
const BLACKEST_GREY = 32;

/** Whether a line runs between each two columns of cells. Lines between only some are those of larger cells. */
function hasLines(image: Image, { cells, style, lineContrast, region }: FoundCells): boolean {
  const pixelAt = (x: number, row: number) =>
    image.pixels[indexOf(image, region.left + x, region.top + style.y + row * style.pitchY)];
  const strengths = Array.from({ length: cells.width - 1 }, (_, column) => {
    const centre = style.x + column * style.pitchX;
    const rows = Array.from({ length: cells.height }, (_, row) =>
      Math.max(
        ...[-0.5, 0.5].map((dx) => difference(pixelAt(centre + style.pitchX / 2 + dx, row), pixelAt(centre, row))),
      ),
    );
    return rows.sort((a, b) => a - b)[cells.height >> 1];
  });
  return lineContrast > NOISE / 2 && strengths.every((strength) => strength > lineContrast / 3);
}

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

/** Without grid lines, a lone cell may be a block of four, and a pattern made of blocks may be one of larger cells. */
export function hasSureScale(image: Image, fit: FoundCells): boolean {
  const isLined = hasLines(image, fit);
  const { marks, isMark } = marksOf(fit);
  const { pitchX, gap } = fit.style;
  // A few cells that reach the image's sides may be parts of larger ones, unless the sides are also the cells'.
  if (
    !isSpacious(fit) &&
    rimOf(fit.cells).some((cell) => difference(cell, fit.paper) > 4 * NOISE) &&
    !fillsImage(image, fit)
  )
    return false;
  const isCrisp = fit.style.blur < pitchX / 10;
  if (!isCrisp && marks.length < FEWEST_BLURRED_MARKS) return false;
  if (isLined && isCrisp && fit.cells.pixels.length >= 4 * marks.length + 8) return true;
  const diagonals = [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ];
  const isJoined = ([x, y]: number[]) =>
    isMark(x + 1, y) || isMark(x, y + 1) || diagonals.filter(([dx, dy]) => isMark(x + dx, y + dy)).length > 1;
  if (!marks.some(isJoined)) return false;
  const colourAt = (x: number, y: number) => fit.cells.pixels[y * fit.cells.width + x];
  const isInBlock = ([x, y]: number[]) =>
    diagonals.some(([dx, dy]) =>
      [
        [x + dx, y],
        [x, y + dy],
        [x + dx, y + dy],
      ].every(([atX, atY]) => isMark(atX, atY) && isAlike(colourAt(atX, atY), colourAt(x, y))),
    );
  const isParted = isLined || fit.isRound || (gap >= LEAST_VISIBLE_GAP && fit.lineContrast < NOISE);
  return isParted || marks.filter(isInBlock).length < NEARLY_ALL * marks.length;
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
  const isBar = (y: number) => width >= SHORTEST_BAR && Array.from({ length: width }).every((_, x) => isMark(x, y));
  const isBlank = (y: number) => !Array.from({ length: width }).some((_, x) => isMark(x, y));
  if ((isBar(0) && isBlank(height - 1)) || (isBlank(0) && isBar(height - 1))) return true;
  return [pixels[0], pixels[pixels.length - 1]].some((colour) => {
    const isOther = (pixel: number) => difference(pixel, colour) > 2 * NOISE;
    let [left, top, right, bottom] = [width, height, 0, 0];
    pixels.forEach((pixel, at) => {
      if (!isOther(pixel)) return;
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x + 1),
        Math.max(bottom, y + 1),
      ];
    });
    const inside = pixelsIn(cells, left, top, right, bottom);
    const isBoard = inside.filter(isColoured).length < inside.length * MAJORITY.share;
    return isBoard && inside.every(isOther) && inside.some((pixel) => difference(pixel, inside[0]) > 4 * NOISE);
  });
}

/** Whether the board ends at each side of the region, so that no cells lie outside it. */
export function isWholeBoard(image: Image, fit: FoundCells): boolean {
  const { left, top, width, height } = fit.region;
  const [right, bottom] = [left + width, top + height];
  const ink = farthestFrom(fit.paper, fit.cells);
  const [skip, depth] = [Math.ceil(2 * fit.style.blur), Math.ceil(fit.style.pitchX)];
  const bands = (thickness: number): number[][] => [
    pixelsIn(image, left - skip - thickness, top, left - skip, bottom),
    pixelsIn(image, right + skip, top, right + skip + thickness, bottom),
    pixelsIn(image, left, top - skip - thickness, right, top - skip),
    pixelsIn(image, left, bottom + skip, right, bottom + skip + thickness),
  ];
  const shareLike = (pixels: number[], colour: number, most = NOISE) =>
    pixels.filter((pixel) => difference(pixel, colour) <= most).length / pixels.length;
  const beyond = bands(Infinity);
  return bands(depth).every((band, side) => {
    if (band.length === 0 || shareLike(beyond[side], fit.paper, 4 * NOISE) === 1) return true;
    const [asPaper, asInk] = [shareLike(band, fit.paper), shareLike(band, ink)];
    // Plain paper ends a board only if the board has lines. Plain ink does only if the board's rim is not ink too.
    if (asPaper === 1) return fit.lineContrast > 2 * NOISE;
    if (asInk > NEARLY_ALL) return shareLike(rimOf(fit.cells), fit.paper, 4 * NOISE) > 0.75 && isSpacious(fit);
    return asPaper + asInk < 0.2 && !isLikeBoard(band, image, fit);
  });
}

const isSpacious = ({ cells }: Fit) => cells.pixels.length >= MAJORITY.ofCells;

/** Whether the band's main colour is common on the board too, as that of blurred grid lines would be. */
function isLikeBoard(band: number[], image: Image, { region }: FoundCells): boolean {
  const strip = { width: band.length, height: 1, pixels: Int32Array.from(band) };
  const [main] = commonColours(strip, { left: 0, top: 0, ...strip }, 1);
  return commonColours(image, region, 3).some((colour) => difference(colour, main) <= NOISE / 2);
}

function pixelsIn(
  { pixels, width, height }: Image,
  left: number,
  top: number,
  right: number,
  bottom: number,
): number[] {
  const rows = Array.from(
    { length: Math.min(bottom, height) - Math.max(top, 0) },
    (_, y) => (y + Math.max(top, 0)) * width,
  );
  return rows.flatMap((start) => [
    ...pixels.subarray(start + Math.max(left, 0), start + Math.max(0, Math.min(right, width))),
  ]);
}

function rimOf({ pixels, width, height }: Image): number[] {
  return [...pixels.filter((_, at) => at < width || at >= width * (height - 1) || (at + 1) % width < 2)];
}

/** The colour of the empty cells. In a tight crop they may be the fewer, and it can be beyond telling. */
export function paperOf(fit: Fit): number | undefined {
  const { cells, paper } = fit;
  const pair = [paper, farthestFrom(paper, cells)];
  const shareOf = (pixels: readonly number[], colour: number) =>
    pixels.filter((pixel) => difference(pixel, colour) < difference(pair[0], pair[1]) / 4).length / pixels.length;
  const [dark, light] = pair.toSorted((a, b) => lumaOf(a) - lumaOf(b));
  const isWhite = (colour: number) => !isColoured(colour) && lumaOf(colour) > PALEST_GREY - 15;
  const isBlack = (colour: number) => !isColoured(colour) && lumaOf(colour) < BLACKEST_GREY;
  return (
    pair.find((colour) => !isOpaque(colour)) ??
    pair.find((colour) => shareOf(rimOf(cells), colour) === 1) ??
    pair.find((colour) => isSpacious(fit) && shareOf([...cells.pixels], colour) >= MAJORITY.share) ??
    (isWhite(light) && (isBlack(dark) || isColoured(dark)) ? light : undefined) ??
    pair.find(
      (colour, at) => isColoured(pair[1 - at]) && !isColoured(colour) && !isBlack(colour) && !looksSame(dark, light),
    )
  );
}

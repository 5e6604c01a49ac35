// Finds the part of a screenshot that shows cells, among margins, frames and toolbars.
import type { Size } from "../../format.js";
import type { Bitmap } from "../image.js";

/** A rectangle of pixels. */
export interface Region extends Size {
  readonly left: number;
  readonly top: number;
}

/** Colours that differ by more than this are different, whatever noise compression has added. */
const NOISE = 12;
const MOST_SAMPLES = 2 ** 14;
const MOST_SAMPLES_OF_A_LINE = 251;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The largest difference of a channel, from 0 to 255. What is transparent has no colour. */
export function difference(a: number, b: number): number {
  const opacity = Math.abs((a & 255) - (b & 255));
  if (a === b || (a & 255) === 0 || (b & 255) === 0) return opacity;
  const red = Math.abs((a >>> 24) - (b >>> 24));
  const green = Math.abs(((a >> 16) & 255) - ((b >> 16) & 255));
  return Math.max(opacity, red, green, Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)));
}

/** The commonest colour in a region, among those that pass a test. */
export function commonestColour(
  { pixels, width }: Bitmap,
  region: Region,
  isWanted = (_pixel: number) => true,
): number | undefined {
  const counts = new Map<number, number>();
  let best: { pixel?: number; count: number } = { count: 0 };
  for (const at of spread(region.width * region.height, MOST_SAMPLES)) {
    const pixel = pixels[(region.top + Math.floor(at / region.width)) * width + region.left + (at % region.width)];
    const count = (counts.get(pixel) ?? 0) + 1;
    counts.set(pixel, count);
    if (count > best.count && isWanted(pixel)) best = { pixel, count };
  }
  return best.pixel;
}

/** All indexes under `length`, or `most` of them, spaced so as never to fall into step with a grid. */
function spread(length: number, most: number): number[] {
  const indexOf = (at: number) => (length <= most ? at : Math.floor(((at * GOLDEN_RATIO) % 1) * length));
  return Array.from({ length: Math.min(length, most) }, (_, at) => indexOf(at));
}

/** What lies within a margin of one colour, if that is a rectangle, rather than a pattern on its own background. */
export function withinMargin({ pixels, width, height }: Bitmap): Region | undefined {
  const isInside = (x: number, y: number) => difference(pixels[y * width + x], pixels[0]) > NOISE;
  const shareOfRow = (y: number, from = 0, to = width) => share(from, to, (x) => isInside(x, y));
  const shareOfColumn = (x: number, from: number, to: number) => share(from, to, (y) => isInside(x, y));
  let [left, top, right, bottom] = [0, 0, width, height];
  while (top < bottom && shareOfRow(top) === 0) top++;
  if (top === bottom) return undefined;
  while (shareOfRow(bottom - 1) === 0) bottom--;
  while (shareOfColumn(left, top, bottom) === 0) left++;
  while (shareOfColumn(right - 1, top, bottom) === 0) right--;
  const rows = [top, bottom - 1].map((y) => shareOfRow(y, left, right));
  const columns = [left, right - 1].map((x) => shareOfColumn(x, top, bottom));
  return Math.min(...rows, ...columns) > 0.9 ? { left, top, width: right - left, height: bottom - top } : undefined;
}

function share(from: number, to: number, isCounted: (at: number) => boolean): number {
  let count = 0;
  for (let at = from; at < to; at++) if (isCounted(at)) count++;
  return count / (to - from);
}

/** A region less the bars along its sides, which have little of the two colours that its middle is made of. */
export function withoutBars(bitmap: Bitmap, region: Region): Region {
  const [insetX, insetY] = [region.width >> 2, region.height >> 2];
  const middle = {
    left: region.left + insetX,
    top: region.top + insetY,
    width: region.width - 2 * insetX,
    height: region.height - 2 * insetY,
  };
  const first = commonestColour(bitmap, middle) ?? 0;
  const second = commonestColour(bitmap, middle, (pixel) => difference(pixel, first) > 8 * NOISE) ?? first;
  const isBoard = (x: number, y: number) => {
    const pixel = bitmap.pixels[y * bitmap.width + x];
    return difference(pixel, first) <= NOISE || difference(pixel, second) <= NOISE;
  };
  const [top, height] = bestStretch(region.height, region.width, (y, x) => isBoard(region.left + x, region.top + y));
  const [left, width] = bestStretch(region.width, height, (x, y) => isBoard(region.left + x, region.top + top + y));
  return { left: region.left + left, top: region.top + top, width, height };
}

/** The stretch of lines that gains most by having over half as much board as the middle ones. Grid lines cost little. */
function bestStretch(
  lineCount: number,
  lineLength: number,
  isBoard: (line: number, along: number) => boolean,
): [start: number, length: number] {
  const samples = spread(lineLength, MOST_SAMPLES_OF_A_LINE);
  const shares = Array.from({ length: lineCount }, (_, line) =>
    share(0, samples.length, (at) => isBoard(line, samples[at])),
  );
  const middle = shares.slice(lineCount >> 2, lineCount - (lineCount >> 2));
  const enough = middle.reduce((sum, each) => sum + each) / middle.length / 2;
  let best = { start: 0, end: lineCount, gain: 0 };
  let [start, gain] = [0, 0];
  for (const [line, each] of shares.entries()) {
    gain += each - enough;
    if (gain < 0) [start, gain] = [line + 1, 0];
    else if (gain > best.gain) best = { start, end: line + 1, gain };
  }
  return [best.start, best.end - best.start];
}

// Finds the part of a screenshot that shows cells, among margins, frames and toolbars.
import type { Size } from "../../format.js";
import { difference, type Image } from "../image.js";

/** A rectangle of pixels. */
export interface Region extends Size {
  readonly left: number;
  readonly top: number;
}

/** Colours that differ by more than this are different, whatever noise compression has added. */
export const NOISE = 12;
const LEAST_WITHIN_BOARD = 0.7;
/** So many straight edges are more than a window's frames and bars have. */
const FEWEST_RULED_EDGES = 10;
/** In pixels. An edge breaks off where a grid line crosses it. */
const WIDEST_CROSSING = 4;
const MOST_SAMPLES = 2 ** 14;
const MOST_SAMPLES_OF_A_LINE = 251;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export function cropped(image: Image, { left, top, width, height }: Region): Image {
  if (width * height === image.pixels.length) return image;
  const pixels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const start = (top + y) * image.width + left;
    pixels.set(image.pixels.subarray(start, start + width), y * width);
  }
  return { width, height, pixels };
}

/** The main colours, commonest first. */
export function commonColours({ pixels }: Image, most: number): number[] {
  const counts = new Map<number, number>();
  for (const at of spread(pixels.length, MOST_SAMPLES)) counts.set(pixels[at], (counts.get(pixels[at]) ?? 0) + 1);
  const colours: number[] = [];
  for (const [pixel] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (colours.length < most && colours.every((other) => difference(pixel, other) > NOISE)) colours.push(pixel);
  }
  return colours;
}

/** All indexes under `length`, or `most` of them, spaced so as never to fall into step with a grid. */
export function spread(length: number, most: number): number[] {
  const indexOf = (at: number) => (length <= most ? at : Math.floor(((at * GOLDEN_RATIO) % 1) * length));
  return Array.from({ length: Math.min(length, most) }, (_, at) => indexOf(at));
}

/** What lies within a margin of one colour, if that is a rectangle, rather than a pattern on its own background. */
export function withinMargin(image: Image): Region | undefined {
  // Compression leaves stronger noise beside a sharp edge.
  return rectangleUnlikeCorner(image, NOISE) ?? rectangleUnlikeCorner(image, 4 * NOISE);
}

function rectangleUnlikeCorner({ pixels, width, height }: Image, noise: number): Region | undefined {
  const isInside = (x: number, y: number) => difference(pixels[y * width + x], pixels[0]) > noise;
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

/** The part of an image that grid lines cover, whatever colour lies around it. */
export function ruledArea({ pixels, width, height }: Image): Region | undefined {
  const differs = (at: number, step: number) => difference(pixels[at], pixels[at + step]) > NOISE / 2;
  const down = usualEdge(width - 1, height, (x, y) => differs(y * width + x, 1));
  const across = usualEdge(height - 1, width, (y, x) => differs(y * width + x, width));
  return down && across && { left: across.start, top: down.start, width: across.length, height: down.length };
}

/** How far the longest straight edges reach, but for the few longest of all. */
function usualEdge(lineCount: number, lineLength: number, isEdge: (line: number, along: number) => boolean) {
  const edges = Array.from({ length: lineCount }, (_, line) => {
    let longest = { start: 0, length: 0 };
    for (let [along, start, last] = [0, 0, -Infinity]; along < lineLength; along++) {
      if (!isEdge(line, along)) continue;
      if (along - last > WIDEST_CROSSING + 1) start = along;
      last = along;
      if (along - start >= longest.length) longest = { start, length: along + 1 - start };
    }
    return longest;
  });
  const long = edges.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length);
  return long.at(FEWEST_RULED_EDGES - 1);
}

function share(from: number, to: number, isCounted: (at: number) => boolean): number {
  let count = 0;
  for (let at = from; at < to; at++) if (isCounted(at)) count++;
  return count / (to - from);
}

/**
 * The part of a region that has a colour as its background: the region less the bars along its sides. A line of pixels
 * counts for the board if it has `leastShare` of the background that the emptiest line has, and else against it.
 */
export function boardOf(image: Image, region: Region, background: number, leastShare: number): Region | undefined {
  const isBoard = (x: number, y: number) =>
    difference(image.pixels[(region.top + y) * image.width + region.left + x], background) <= NOISE;
  const [top, height] = bestStretch(region.height, region.width, leastShare, (y, x) => isBoard(x, y));
  const [left, width] = bestStretch(region.width, height, leastShare, (x, y) => isBoard(x, top + y));
  const countIn = (area: Region) => {
    const samples = spread(area.width * area.height, MOST_SAMPLES);
    const isCounted = (at: number) =>
      isBoard(area.left + (samples[at] % area.width), area.top + Math.floor(samples[at] / area.width));
    return share(0, samples.length, isCounted) * area.width * area.height;
  };
  // With much of its background left outside, it would be only a part of the board.
  if (countIn({ left, top, width, height }) < LEAST_WITHIN_BOARD * countIn({ ...region, left: 0, top: 0 }))
    return undefined;
  return { left: region.left + left, top: region.top + top, width, height };
}

/** The stretch of lines that gains most. A grid line or a dense row loses a little, and a bar loses on every line. */
function bestStretch(
  lineCount: number,
  lineLength: number,
  leastShare: number,
  isBoard: (line: number, along: number) => boolean,
): [start: number, length: number] {
  const samples = spread(lineLength, MOST_SAMPLES_OF_A_LINE);
  const shares = Array.from({ length: lineCount }, (_, line) =>
    share(0, samples.length, (at) => isBoard(line, samples[at])),
  );
  const enough = shares.reduce((most, each) => Math.max(most, each)) * leastShare;
  let best = { start: 0, end: lineCount, gain: 0 };
  let [start, gain] = [0, 0];
  for (const [line, each] of shares.entries()) {
    gain += each - enough;
    if (gain < 0) [start, gain] = [line + 1, 0];
    else if (gain > best.gain) best = { start, end: line + 1, gain };
  }
  return [best.start, best.end - best.start];
}

// Checks a proposed grid against the image: its cells are drawn again, in the style that comes nearest to the image,
// and the grid is accepted only if the two then agree in every cell.
import { difference, type Image } from "../image.js";
import { commonColours, NOISE, spread } from "./board.js";
import { centresOf, indexOf } from "./contrast.js";
import type { Spacing } from "./pitch.js";
import { addPixel, CHANNEL_COUNT, type Drawing, fromBorder, lineShare, missAt, type Style } from "./redraw.js";

interface Comparison extends Drawing {
  /** The share of the image's variance that the drawing does not explain. */
  readonly error: number;
  /** How far the middle of a grid line differs from the paper, from 0 to 255. */
  readonly lineContrast: number;
}

export interface Fit extends Comparison {
  readonly image: Image;
}

interface Sample {
  readonly points: readonly { x: number; y: number; pixel: number }[];
  /** The sum of their squared differences from the mean colour. */
  readonly variance: number;
}

/** Almost anything fits smaller cells than this roughly, so those must fit to the pixel. */
export const SMALLEST_ROUGH_PITCH = 3.8;
/** Patterns are hardly ever as dense as this. */
const MAJORITY = { share: 0.65, ofCells: 20 };
const LEAST_CONTRAST = 24;
const MOST_ERROR = 0.25;
/** As a share of the pitch. Under more blur, a cell's centre says too little. */
const MOST_BLUR = 0.33;
const LEAST_BLUR = 0.15;
const SAMPLE_COUNT = 500;
/** A frame that was cropped off may have blurred into this many pixels. */
const FRAME_REACH = 3;
/** Scaling moves an edge by up to this many pixels. */
const JITTER = 0.8;
/** A pixel may be out by this share of the contrast between the cells around it. */
const TOLERANCE = 0.25;
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

/** `isFramed` says that the image was cut from a larger one. */
export function fitOf(image: Image, across: Spacing, down: Spacing, isFramed: boolean): Fit | undefined {
  const gap = ((1 - across.fill) * across.pitch + (1 - down.fill) * down.pitch) / 2;
  const start = { x: across.centre, y: down.centre, pitchX: across.pitch, pitchY: down.pitch };
  const { cells, style } = sampled(image, { ...start, gap, lineWidth: 1, blur: 0.5, gain: 1 });
  if (cells.pixels.length === 0) return undefined;
  const [commonest] = commonColours(cells, 1);
  const farthest = farthestFrom(commonest, cells);
  if (difference(commonest, farthest) < LEAST_CONTRAST) return undefined;

  const sample = sampleNearEdges(image, across.pitch, isFramed ? FRAME_REACH : 0);
  // A disc is wider than the square whose edges lie, on average, where its own do.
  const round = { ...style, gap: Math.max(0, style.pitchX - (style.pitchX - gap) * (4 / Math.PI)) };
  // Noise can make the ink's the commonest exact colour.
  const isSwapped = shareOf(farthest, commonest, cells.pixels) > shareOf(commonest, farthest, cells.pixels);
  const [more, fewer] = isSwapped ? [farthest, commonest] : [commonest, farthest];
  const papers = isMajority(more, fewer, cells) ? [more] : [more, fewer];
  const drawings = [false, true].flatMap((isRound) =>
    papers.map((paper) => ({ cells, paper, isRound, style: isRound ? round : style })),
  );
  const roughly = drawings.map((drawing) => adjusted(drawing, sample, [2, 1]));
  // A later, less usual style must be plainly better.
  const likeliest = roughly.reduce((best, fit) => (fit.error < best.error * 0.8 ? fit : best));
  const best = adjusted(likeliest, sample, [1, 1, 1 / 2, 1 / 2, 1 / 4, 1 / 4]);
  const fit = { ...best, ...sampled(image, best.style), image };
  const isClear =
    fit.error <= mostError(fit) && fit.style.blur <= MOST_BLUR * fit.style.pitchX && hasDistinctCells(fit);
  return isClear && agreesEverywhere(fit) ? fit : undefined;
}

export const isBlurred = ({ style }: Fit): boolean => style.blur >= style.pitchX / 10;

/** The smaller or more blurred a cell is, the more easily a wrong grid comes near, so the nearer it must come. */
function mostError(fit: Fit): number {
  const { pitchX } = fit.style;
  return pitchX < SMALLEST_ROUGH_PITCH ? 0.01 : Math.min(MOST_ERROR, (isBlurred(fit) ? 0.02 : 0.03) * (pitchX - 2));
}

export function farthestFrom(colour: number, { pixels }: Image): number {
  return pixels.reduce((far, pixel) => (difference(pixel, colour) > difference(far, colour) ? pixel : far), colour);
}

/** The share of the pixels that are near `colour`, and far from the `other` of the image's two main colours. */
export function shareOf(colour: number, other: number, pixels: Int32Array): number {
  const most = difference(colour, other) / 4;
  let count = 0;
  for (let at = 0; at < pixels.length; at++) if (difference(pixels[at], colour) < most) count++;
  return count / pixels.length;
}

/** Whether so many of the cells have a colour that it must be the paper. */
export function isMajority(colour: number, other: number, { pixels }: Image): boolean {
  return pixels.length >= MAJORITY.ofCells && shareOf(colour, other, pixels) >= MAJORITY.share;
}

/** The centre pixel of each cell, and the style with its origin at the first of them. */
function sampled(image: Image, style: Style): { cells: Image; style: Style } {
  const xs = centresOf({ pitch: style.pitchX, centre: style.x }, image.width);
  const ys = centresOf({ pitch: style.pitchY, centre: style.y }, image.height);
  const pixels = new Int32Array(xs.length * ys.length);
  for (const [row, y] of ys.entries())
    pixels.set(
      xs.map((x) => image.pixels[indexOf(image, x, y)]),
      row * xs.length,
    );
  return { cells: { width: xs.length, height: ys.length, pixels }, style: { ...style, x: xs[0], y: ys[0] } };
}

/**
 * Some pixels within half a pitch of an edge, and if it can be, not within `rim` of the sides.
 * Flat areas say nothing about a style.
 */
function sampleNearEdges(image: Image, pitch: number, rim: number): Sample {
  const { pixels, width, height } = image;
  const isEdge = (at: number) =>
    [1, width].some((step) => difference(pixels[at], pixels[at + step] ?? pixels[at]) > NOISE);
  const edges = spread(pixels.length, 2 ** 16).filter(isEdge);
  const all = spread(edges.length * SAMPLE_COUNT, SAMPLE_COUNT).map((drawn, index) => {
    const edge = edges[Math.floor(drawn / SAMPLE_COUNT)];
    // Steps of 7 and of 11 scatter the points over the square around the edge.
    const [dx, dy] = [7, 11].map((steps) => ((index % steps) / (steps - 1) - 0.5) * pitch);
    const at = indexOf(image, (edge % width) + 1 + dx, Math.floor(edge / width) + 1 + dy);
    return { x: (at % width) + 0.5, y: Math.floor(at / width) + 0.5, pixel: pixels[at] };
  });
  const inner = all.filter(({ x, y }) => Math.min(x, y, width - x, height - y) > rim);
  const points = inner.length > all.length / 4 ? inner : all;
  const negatedMean = new Float64Array(CHANNEL_COUNT);
  for (const { pixel } of points) addPixel(negatedMean, pixel, -1 / points.length);
  const squareOf = (pixel: number) => {
    const deviation = negatedMean.slice();
    addPixel(deviation, pixel, 1);
    return Math.hypot(...deviation) ** 2;
  };
  return { points, variance: points.reduce((sum, { pixel }) => sum + squareOf(pixel), 0) };
}

/** Tries each change of style both ways, at each size of step in turn, and keeps those that help. */
function adjusted(drawing: Drawing, sample: Sample, sizes: readonly number[]): Comparison {
  const { points } = sample;
  const { width, height } = drawing.cells;
  const [middleX, middleY] = (["x", "y"] as const).map(
    (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
  );
  const changes: ((style: Style, step: number) => Partial<Style>)[] = [
    ({ blur }, step) => ({ blur: Math.max(LEAST_BLUR, blur * 2 ** step) }),
    ({ gap }, step) => ({ gap: Math.max(0, gap + step) }),
    ({ x }, step) => ({ x: x + step / 2 }),
    ({ y }, step) => ({ y: y + step / 2 }),
    ({ x, y, pitchX, pitchY }, step) => {
      const scale = 1 + step / pitchX / Math.max(width, height);
      const [movedX, movedY] = [middleX + (x - middleX) * scale, middleY + (y - middleY) * scale];
      return { x: movedX, y: movedY, pitchX: pitchX * scale, pitchY: pitchY * scale };
    },
    ({ lineWidth, pitchX }, step) => ({ lineWidth: Math.max(0.5, Math.min(pitchX / 3, lineWidth + step)) }),
    ({ gain }, step) => ({ gain: Math.max(1, gain + step / 8) }),
  ];
  let best = compared(drawing, sample);
  for (const size of sizes) {
    for (const change of changes) {
      for (const step of [size, -size]) {
        const fit = compared({ ...drawing, style: { ...best.style, ...change(best.style, step) } }, sample);
        if (fit.error < best.error * 0.99) best = fit;
      }
    }
  }
  return best;
}

/** The grid lines' tint is whatever leaves the least error, by least squares. */
function compared(drawing: Drawing, { points, variance }: Sample): Comparison {
  const { style } = drawing;
  const miss = new Float64Array(CHANNEL_COUNT);
  const alongLines = new Float64Array(CHANNEL_COUNT);
  let missSquares = 0;
  let lineSquares = Number.EPSILON;
  for (const { x, y, pixel } of points) {
    const line = lineShare(style, x, y);
    missAt(drawing, x, y, pixel, miss);
    lineSquares += line * line;
    for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
      missSquares += miss[channel] * miss[channel];
      alongLines[channel] += miss[channel] * line;
    }
  }
  const peak = lineShare(style, style.x + style.pitchX / 2, style.y);
  const lineContrast = (peak * Math.max(...alongLines.map(Math.abs))) / lineSquares;
  const error = (missSquares - Math.hypot(...alongLines) ** 2 / lineSquares) / variance;
  return { cells: drawing.cells, paper: drawing.paper, isRound: drawing.isRound, style, lineContrast, error };
}

/** In a blurred image, a cell midway between paper and ink is likely to be part of a larger one's edge. */
function hasDistinctCells(fit: Fit): boolean {
  const { cells, paper } = fit;
  if (!isBlurred(fit)) return true;
  const contrast = difference(paper, farthestFrom(paper, cells));
  return cells.pixels.every((cell) => Math.abs(difference(cell, paper) / contrast - 0.45) > 0.2);
}

/** Grid lines are passed over, as programs draw some of them bolder, and so is the rim, which a frame may blur into. */
function agreesEverywhere(fit: Fit): boolean {
  const { image, style } = fit;
  const isRough = style.pitchX >= SMALLEST_ROUGH_PITCH;
  const lineReach = fit.lineContrast > NOISE / 2 ? style.lineWidth / 2 + JITTER / 2 : 0;
  const placesOf = (length: number, origin: number, pitch: number) => {
    const [rim, stride] = [isRough ? Math.ceil(1.5 * style.blur) : 0, Math.ceil(pitch / 7)];
    const places = Array.from({ length: (length - 2 * rim) / stride }, (_, at) => rim + at * stride + 0.5);
    return places.filter((place) => fromBorder(place - origin, pitch) >= lineReach);
  };
  const xs = placesOf(image.width, style.x, style.pitchX);
  const agrees = pixelCheck(fit, isRough ? JITTER : 0);
  return placesOf(image.height, style.y, style.pitchY).every((y) => xs.every((x) => agrees(x, y)));
}

/** A pixel agrees if the drawing has its colour nearby. More is forgiven beside an edge than in a flat area. */
function pixelCheck(fit: Fit, jitter: number): (x: number, y: number) => boolean {
  const { image, cells, style } = fit;
  const miss = new Float64Array(CHANNEL_COUNT);
  // Squares with gaps between them often have rounded corners.
  const drawings = style.gap >= 1 && !fit.isRound ? [fit, { ...fit, isRound: true }] : [fit];
  const isFlat = !fit.isRound && !isBlurred(fit);
  const cellAt = (x: number, y: number) =>
    cells.pixels[indexOf(cells, (x - style.x) / style.pitchX + 0.5, (y - style.y) / style.pitchY + 0.5)];
  /** For each channel, the least and the most that the pixel differs from the drawing within reach. */
  const rangesOf = (pixel: number, x: number, y: number, reach: number) => {
    const ranges = Array.from(miss, () => ({ least: Infinity, most: -Infinity }));
    for (const drawing of drawings) {
      for (const [dx, dy] of AROUND) {
        missAt(drawing, x + dx * reach, y + dy * reach, pixel, miss);
        ranges.forEach((range, channel) => {
          range.least = Math.min(range.least, miss[channel]);
          range.most = Math.max(range.most, miss[channel]);
        });
      }
    }
    return ranges;
  };
  return (x, y) => {
    const pixel = image.pixels[Math.floor(y) * image.width + Math.floor(x)];
    const fromLine = Math.min(fromBorder(x - style.x, style.pitchX), fromBorder(y - style.y, style.pitchY));
    // Most pixels of a crisp image have exactly their cell's colour, and need not be drawn.
    if (isFlat && fromLine > style.gap / 2 && pixel === cellAt(x, y)) return true;
    const allowed = NOISE + (fromLine < 3 * style.blur + 1 ? fit.lineContrast : 0);
    missAt(fit, x, y, pixel, miss);
    if (Math.max(Math.abs(miss[0]), Math.abs(miss[1]), Math.abs(miss[2]), Math.abs(miss[3])) <= allowed) return true;
    const contrast = Math.max(...rangesOf(pixel, x, y, style.pitchX * 0.6).map(({ least, most }) => most - least));
    return rangesOf(pixel, x, y, jitter).every(
      ({ least, most }) => Math.max(least, -most) <= allowed + TOLERANCE * contrast,
    );
  };
}

// Finds the pitches at which an image's edges repeat.
//
// However a program draws its cells, they all begin at the same point of the pitch, and all end at the same point.
// So at the right frequency the edges that rise from the background are in phase, and so are those that fall back.
import FFT from "fft.js";

/** The strength of the edges that cross one axis. Index i is the boundary between pixels i - 1 and i. */
export interface Edges {
  readonly rising: Float64Array;
  readonly falling: Float64Array;
}

/** Where the cells lie along one axis. */
export interface Spacing {
  readonly pitch: number;
  /** The centre of some cell, in pixels. */
  readonly centre: number;
  /** The share of the pitch that a cell fills, between gaps or grid lines. */
  readonly fill: number;
  readonly hasLines: boolean;
}

type Complex = readonly [real: number, imaginary: number];

const SMALLEST_PITCH = 2;
/** Frequencies are tried so finely that the best is out by at most half this share of a cell, over the whole image. */
const FREQUENCY_STEP = 1 / 8;
const LEAST_AGREEMENT = 0.5;
/** Of pitches within this ratio of each other, only the best is kept. */
const RIVAL_RATIO = 1.3;

/** The pitches that suit all the given axes at once, largest first. */
export function likelyPitches(axes: readonly Edges[]): number[] {
  const span = Math.max(...axes.map(spanOf));
  if (span < SMALLEST_PITCH) return [];
  const size = 2 ** Math.ceil(Math.log2(span / FREQUENCY_STEP));
  const fft = new FFT(size);
  const total = totalOf(axes);
  const agreements = new Float64Array(size / SMALLEST_PITCH + 1);
  for (const edges of axes) {
    const [rising, falling] = [spectrumOf(edges.rising, fft), spectrumOf(edges.falling, fft)];
    for (let at = 0; at < 2 * agreements.length; at += 2) {
      agreements[at / 2] += agreementOf(rising[at], rising[at + 1], falling[at], falling[at + 1]) / total;
    }
  }

  const peaks: { pitch: number; agreement: number }[] = [];
  for (let bin = Math.floor(size / span); bin < agreements.length; bin++) {
    const agreement = agreements[bin];
    if (agreement < LEAST_AGREEMENT || agreement < agreements[bin - 1] || agreement < agreements[bin + 1]) continue;
    // Most programs use a whole number of pixels, so one that does about as well is preferred.
    const whole = Math.round(size / bin);
    const isNearWhole = Math.abs(1 / whole - bin / size) * span < 0.25;
    const preferred = isNearWhole ? agreementAt(axes, whole) / total + 0.01 : 0;
    peaks.push(preferred > agreement ? { pitch: whole, agreement: preferred } : { pitch: size / bin, agreement });
  }
  // A better pitch rules out those near it, and the larger ones that are no multiple of it.
  const pitches: number[] = [];
  const rulesOut = (ratio: number) =>
    ratio > RIVAL_RATIO ? Math.abs(ratio - Math.round(ratio)) > 0.15 : ratio > 1 / RIVAL_RATIO;
  for (const { pitch } of peaks.sort((a, b) => b.agreement - a.agreement)) {
    if (!pitches.some((better) => rulesOut(pitch / better))) pitches.push(pitch);
  }
  return pitches.sort((a, b) => b - a);
}

/** What lies between rising and falling edges is a cell if it fills `leastFill` of the pitch, and else a grid line. */
export function spacingOf(edges: Edges, pitch: number, leastFill: number): Spacing {
  const sums = sumsAt(edges, pitch);
  const [rise, fall] = sums.map(([real, imaginary]) => Math.atan2(imaginary, real) / (2 * Math.PI));
  const length = (fall - rise + 1) % 1;
  const isLine = length < leastFill;
  return {
    pitch,
    centre: (rise + length / 2 + (isLine ? 0.5 : 0)) * pitch,
    fill: isLine ? 1 - length : length,
    hasLines: isLine && length * pitch > 0.7,
  };
}

function totalOf(axes: readonly Edges[]): number {
  const sumOf = (strengths: Float64Array) => strengths.reduce((sum, each) => sum + each, 0);
  return axes.reduce((sum, { rising, falling }) => sum + sumOf(rising) + sumOf(falling), 0);
}

/** From the first edge to the last. */
function spanOf({ rising, falling }: Edges): number {
  const isEdge = (strength: number, at: number) => strength > 0 || falling[at] > 0;
  return rising.findLastIndex(isEdge) - rising.findIndex(isEdge);
}

/** Real and imaginary parts in turn. Edges past the transform's size wrap round, which leaves its sums as they are. */
function spectrumOf(edges: Float64Array, fft: FFT): Float64Array {
  const wrapped = new Float64Array(fft.size);
  for (let at = 0; at < edges.length; at++) wrapped[at % fft.size] += edges[at];
  const spectrum = new Float64Array(2 * fft.size);
  fft.realTransform(spectrum, wrapped);
  return spectrum;
}

/** For rising and for falling edges, the sum of their strengths, each turned by its phase. */
function sumsAt({ rising, falling }: Edges, pitch: number): Complex[] {
  return [rising, falling].map((edges) => {
    let [real, imaginary] = [0, 0];
    for (let at = 0; at < edges.length; at++) {
      if (edges[at] === 0) continue;
      real += edges[at] * Math.cos((2 * Math.PI * at) / pitch);
      imaginary += edges[at] * Math.sin((2 * Math.PI * at) / pitch);
    }
    return [real, imaginary];
  });
}

/**
 * How much of the edges' strength is in phase. A little of the weight goes to rising and falling edges being in phase
 * with each other, as those of solid cells are; nothing else tells the pitch of a lone row of cells.
 */
function agreementOf(risingX: number, risingY: number, fallingX: number, fallingY: number): number {
  const apart = lengthOf(risingX, risingY) + lengthOf(fallingX, fallingY);
  return 0.85 * apart + 0.15 * lengthOf(risingX + fallingX, risingY + fallingY);
}

function agreementAt(axes: readonly Edges[], pitch: number): number {
  const sums = axes.map((edges) => sumsAt(edges, pitch));
  return sums.reduce((sum, [rising, falling]) => sum + agreementOf(...rising, ...falling), 0);
}

/** `Math.hypot` is several times slower. */
const lengthOf = (x: number, y: number) => Math.sqrt(x * x + y * y);

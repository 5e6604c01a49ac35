// An ink is a colour that stands for a state. People paint with whatever red or green their program offers, so a pixel
// matches an ink that they would call by the same name.
import { difference, lumaOf, pixelOf, rgbOf } from "./image.js";

export interface Ink {
  readonly colour: number;
  readonly state: number;
}

export const [BLACK, WHITE] = [pixelOf([0, 0, 0]), pixelOf([255, 255, 255])];
export const MIDDLE_LUMA = 128;
/** What is lighter than this luma, and has no clear colour, is white. */
export const PALEST_GREY = 235;

/** The least gap between a pixel's highest and lowest channel that counts as a clear colour. */
const LEAST_CHROMA = 64;
/** Colours that differ by no more than this in any channel look the same. */
const MOST_DIFFERENCE = 32;
/** The hues, in degrees, at which red gives way to orange, and so on through yellow, green, cyan, blue and purple. */
const HUE_BORDERS = [20, 45, 70, 165, 195, 270, 335];
/** Hues as near as this are alike, even across a border. */
const MOST_HUE_GAP = 15;
/** A colour is unclear unless its ink is this many times as near as that of any other state. */
const CLEAR_LEAD = 1.5;

export function isColoured(pixel: number): boolean {
  const rgb = rgbOf(pixel);
  return Math.max(...rgb) - Math.min(...rgb) >= LEAST_CHROMA;
}

export const looksSame = (a: number, b: number): boolean => difference(a, b) <= MOST_DIFFERENCE;

/** Clear colours are alike by hue. Black, grey and white are alike unless they lie half the scale apart. */
export function isAlike(a: number, b: number): boolean {
  if (looksSame(a, b)) return true;
  if (isColoured(a) !== isColoured(b)) return false;
  if (!isColoured(a)) return Math.abs(lumaOf(a) - lumaOf(b)) < MIDDLE_LUMA;
  const [first, second] = [hueOf(a), hueOf(b)];
  const sectorOf = (hue: number) => HUE_BORDERS.filter((border) => hue >= border).length % HUE_BORDERS.length;
  const gap = Math.abs(first - second);
  return sectorOf(first) === sectorOf(second) || Math.min(gap, 360 - gap) <= MOST_HUE_GAP;
}

/** The first of the nearest. */
export function nearestInk(colour: number, inks: readonly Ink[]): Ink | undefined {
  const nearer = (a: Ink, b: Ink) => (distance(colour, b.colour) < distance(colour, a.colour) ? b : a);
  return inks.length > 0 ? inks.reduce(nearer) : undefined;
}

/** Undefined if no ink is like the colour, or if those of two states are about as near. The paper is no rival. */
export function clearState(colour: number, inks: readonly Ink[]): number | undefined {
  const alike = inks.filter((ink) => isAlike(colour, ink.colour));
  const best = nearestInk(colour, alike);
  if (!best?.state) return best?.state;
  const isRival = (ink: Ink) =>
    ink.state !== 0 &&
    !looksSame(ink.colour, best.colour) &&
    ink.state !== best.state &&
    distance(colour, ink.colour) < CLEAR_LEAD * distance(colour, best.colour);
  return alike.some(isRival) ? undefined : best.state;
}

/** The legend's inks, and the others but for those whose colour the legend gives a new meaning. */
export function withLegend(inks: readonly Ink[], legend: readonly Ink[]): Ink[] {
  const isReplacedBy = (ink: Ink, { colour }: Ink) => {
    const alike = inks.filter((each) => (isColoured(colour) ? isAlike : looksSame)(colour, each.colour));
    return alike.includes(ink) && (ink.state === nearestInk(colour, alike)?.state || ink.colour === colour);
  };
  const isKept = (ink: Ink) => !legend.some((given) => isReplacedBy(ink, given));
  return [...legend, ...inks.filter(isKept)];
}

function distance(a: number, b: number): number {
  const [first, second] = [rgbOf(a), rgbOf(b)];
  return Math.hypot(first[0] - second[0], first[1] - second[1], first[2] - second[2]);
}

/** From 0 to 360, with the three primaries at 0, 120 and 240. */
function hueOf(pixel: number): number {
  const [red, green, blue] = rgbOf(pixel);
  return ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
}

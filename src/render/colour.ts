// Colours at three depths, and fitting a rule's exact colours to a background and a terminal's palette.
import type { Rgb } from "../rules/rule.js";

/** One colour at each depth. */
export interface Colour {
  readonly rgb: Rgb;
  /** Indexes into the terminal's palettes. A colour with none is the terminal's own ink or background. */
  readonly of256?: number;
  readonly of16?: number;
}

export const BLACK: Rgb = [0, 0, 0];
export const WHITE: Rgb = [255, 255, 255];

/** As WCAG measures it, from 1 to 21. This is enough to see a cell by, yet leaves a rule's dim marks dim. */
export const LEAST_CONTRAST = 1.3;

/** xterm's defaults. Other terminals differ in shade but not in hue. */
// biome-ignore format: the dark eight, then the bright eight
const FIRST_16 = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
  0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const FIRST_GREY = 232;

export function rgbOf(hex: number): Rgb {
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}

/** The 256 colours are the first 16, a 6×6×6 cube and 24 greys. */
export function paletteRgb(index: number): Rgb {
  if (index < FIRST_16.length) return rgbOf(FIRST_16[index]);
  if (index >= FIRST_GREY) return rgbOf(0x010101 * (8 + 10 * (index - FIRST_GREY)));
  const level = (place: number) => CUBE_LEVELS[Math.floor((index - FIRST_16.length) / place) % 6];
  return [level(36), level(6), level(1)];
}

export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: number) => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

export function contrast(a: Rgb, b: Rgb): number {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

function luminance(rgb: Rgb): number {
  const [red, green, blue] = rgb.map((value) =>
    value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * The colour itself if it shows on the background, and else a darker or lighter shade of it. The fainter it was the
 * further it goes, so that two faint colours, such as white and pale grey, stay apart.
 */
export function visibleOn(background: Rgb, rgb: Rgb): Rgb {
  const shortfall = LEAST_CONTRAST - contrast(rgb, background);
  if (shortfall <= 0) return rgb;
  const opposite = contrast(background, BLACK) > contrast(background, WHITE) ? BLACK : WHITE;
  for (let share = 0; ; share += 1 / 64) {
    const shade = blend(rgb, opposite, share);
    if (contrast(shade, background) >= LEAST_CONTRAST + 5 * shortfall) return shade;
  }
}

/** For each colour, the nearest entry of a terminal's palette that shows on all the backgrounds. */
export function nearestIndexes(colours: readonly Rgb[], depth: 16 | 256, backgrounds: readonly Rgb[]): number[] {
  // Users set the first 16 as they please, so they are left out where there are others.
  const first = depth === 16 ? 0 : FIRST_16.length;
  const entries = Array.from({ length: depth - first }, (_, at) => ({
    index: first + at,
    rgb: paletteRgb(first + at),
  }));
  const visible = entries.filter(({ rgb }) => backgrounds.every((behind) => contrast(rgb, behind) >= LEAST_CONTRAST));
  // With only a few colours, telling them apart matters more than matching each one.
  const keepsApart = new Set(colours.map(String)).size <= Math.min(visible.length, 8);
  const chosen = new Map<string, number>();
  return colours.map((rgb) => {
    const free = keepsApart ? visible.filter(({ index }) => ![...chosen.values()].includes(index)) : visible;
    const nearest = () =>
      free.reduce((best, each) => (distance(each.rgb, rgb) < distance(best.rgb, rgb) ? each : best));
    const index = chosen.get(String(rgb)) ?? nearest().index;
    chosen.set(String(rgb), index);
    return index;
  });
}

/** Weighted roughly as the eye weighs the channels. */
function distance(a: Rgb, b: Rgb): number {
  return 3 * (a[0] - b[0]) ** 2 + 4 * (a[1] - b[1]) ** 2 + 2 * (a[2] - b[2]) ** 2;
}

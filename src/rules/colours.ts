import NAMED_COLOURS from "color-name";
import type { Rgb } from "./rule.js";

/** A colour as CSS spells it: a name such as "tomato", "#rrggbb" or "#rgb", in either case. */
export function cssColour(text: string): Rgb | undefined {
  const name = text.toLowerCase();
  if (Object.hasOwn(NAMED_COLOURS, name)) return NAMED_COLOURS[name as keyof typeof NAMED_COLOURS];
  const digits = /^#([\da-f]{6}|[\da-f]{3})$/.exec(name)?.[1];
  if (!digits) return undefined;
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** Steps of this many degrees round the colour wheel keep any number of hues well apart. */
const GOLDEN_ANGLE = 137.508;

/** One of an endless series of colours that show on both a dark and a light background. */
export function nthHue(index: number): Rgb {
  const channel = (peak: number) => Math.round(145 + 90 * Math.cos(((index * GOLDEN_ANGLE - peak) * Math.PI) / 180));
  return [channel(0), channel(120), channel(240)];
}

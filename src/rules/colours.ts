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

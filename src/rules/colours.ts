import NAMED_COLOURS from "color-name";
import { ALIVE, type Rgb, type State } from "./rule.js";

/** A colour as CSS spells it: a name such as "tomato", "#rrggbb" or "#rgb", in either case. */
export function cssColour(text: string): Rgb | undefined {
  const name = text.toLowerCase();
  if (Object.hasOwn(NAMED_COLOURS, name)) return NAMED_COLOURS[name as keyof typeof NAMED_COLOURS];
  const digits = /^#([\da-f]{6}|[\da-f]{3})$/.exec(name)?.[1];
  if (!digits) return undefined;
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export const hexOf = (rgb: Rgb): string => `#${Buffer.from(rgb).toString("hex")}`;

/** Steps of this many degrees round the colour wheel keep any number of hues well apart. */
const GOLDEN_ANGLE = 137.508;

/** One of an endless series of colours that show on both a dark and a light background. */
export function nthHue(index: number): Rgb {
  const channel = (peak: number) => Math.round(145 + 90 * Math.cos(((index * GOLDEN_ANGLE - peak) * Math.PI) / 180));
  return [channel(0), channel(120), channel(240)];
}

/** Masataka Okabe and Kei Ito's colours, which the colour-blind can tell apart. */
// biome-ignore format: one line of colours
const DISTINCT: Rgb[] = [[230, 159, 0], [0, 114, 178], [0, 158, 115], [204, 121, 167], [86, 180, 233], [213, 94, 0], [240, 228, 66]];
/** A colour that is nearer than this to a chosen one, in RGB, is passed over. */
const LEAST_DISTANCE = 90;

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** For each of a model's states but empty: its colour, if it chose none, and its symbol: the first free letter of its name. */
export function looksOf(states: readonly { name: string; colour?: Rgb }[]): Pick<State, "colour" | "symbol">[] {
  const chosen = states.map(({ name, colour }) => colour ?? cssColour(name));
  if (states.length === 1) return [{ colour: chosen[0] ?? ALIVE.colour, symbol: ALIVE.symbol }];

  const isNear = (a: Rgb, b: Rgb) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) < LEAST_DISTANCE;
  const spare = DISTINCT.filter((colour) => !chosen.some((other) => other && isNear(colour, other)));
  const free = new Set(LETTERS);
  return states.map(({ name }, index) => ({
    colour: chosen[index] ?? spare.shift() ?? nthHue(index),
    symbol: [...name.toUpperCase(), ...LETTERS].find((letter) => free.delete(letter)),
  }));
}

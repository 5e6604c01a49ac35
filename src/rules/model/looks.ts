// Colours and symbols for the states of a model that does not choose them.
import { cssColour, nthHue } from "../colours.js";
import { ALIVE, type Rgb, type State } from "../rule.js";

/** Masataka Okabe and Kei Ito's colours, which the colour-blind can tell apart. */
// biome-ignore format: one line of colours
const DISTINCT: Rgb[] = [[230, 159, 0], [0, 114, 178], [0, 158, 115], [204, 121, 167], [86, 180, 233], [213, 94, 0], [240, 228, 66]];
/** A colour that is nearer than this to a chosen one, in RGB, is passed over. */
const LEAST_DISTANCE = 90;

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** For each state but empty: its colour, and its symbol, which is the first free letter of its name. */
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

import type { Rgb, Rule } from "../rules/rule.js";
import { BLACK, blend, type Colour, nearestIndexes, paletteRgb, rgbOf, visibleOn, WHITE } from "./colour.js";

export type ThemeName = "paper" | "dark" | "plain";

/** The colours of something that holds text. */
export interface Surface {
  readonly background: Colour;
  readonly text: Colour;
  readonly quiet: Colour;
  readonly accent: Colour;
}

export interface Theme {
  readonly empty: Colour;
  /** Every other empty cell, when cells are big enough to aim at. */
  readonly checker: Colour;
  /** What lies beyond a bounded grid. */
  readonly outside: Colour;
  readonly alive: Colour;
  readonly red: Colour;
  readonly blue: Colour;
  readonly grey: Colour;
  /** A Generations rule's dying states run along these, youngest first. */
  readonly fade: readonly Colour[];
  /** The cursor, and a stamp that is not yet placed. */
  readonly pointer: Colour;
  /** Behind the cells of the selection, and where cells are going to be. */
  readonly highlight: Colour;
  readonly panel: Surface;
  readonly status: Surface;
  readonly dialog: Surface;
}

/** Each depth is chosen by eye, since the nearest of 16 or 256 colours is seldom the best. */
function colour(hex: number, of256?: number, of16?: number): Colour {
  return { rgb: rgbOf(hex), of256, of16 };
}

/** One of the terminal's 16 colours at every depth; `hex` stands in for it in pictures. */
function own(hex: number, index?: number): Colour {
  return colour(hex, index, index);
}

function surface(background: Colour, text: Colour, quiet: Colour, accent: Colour): Surface {
  return { background, text, quiet, accent };
}

const CREAM = colour(0xfaf4e4, 230, 15);
const INK = colour(0x2b2622, 235, 0);
const BRICK = colour(0xa8322a, 124, 1);
const GOLD = colour(0xffd98a, 222, 11);
const ON_BRICK = surface(BRICK, colour(0xfff8ea, 231, 15), colour(0xf3c9bd, 224, 15), GOLD);

const PAPER: Theme = {
  empty: CREAM,
  checker: colour(0xebe6d9, 255, 15),
  outside: colour(0xbdb7aa, 249, 7),
  alive: INK,
  red: colour(0xd8382c, 160, 9),
  blue: colour(0x2563c4, 26, 4),
  grey: colour(0x57514a, 239, 0),
  fade: [colour(0xc23b2e, 160, 1), colour(0xe5772e, 208, 9), colour(0xefb04f, 215, 3), colour(0xf0d79b, 222, 7)],
  pointer: colour(0x12a58c, 36, 6),
  highlight: colour(0xb9dcf2, 153, 14),
  panel: ON_BRICK,
  status: surface(INK, CREAM, colour(0xb5ac9c, 248, 7), GOLD),
  dialog: surface(INK, CREAM, colour(0xb5ac9c, 248, 7), GOLD),
};

const MIST = colour(0xdde3ee, 254, 15);
const HAZE = colour(0x8f9ab0, 246, 7);
const MINT = colour(0x7ee8b5, 121, 10);

const DARK: Theme = {
  empty: colour(0x0f121a, 233, 0),
  checker: colour(0x161a24, 234, 0),
  outside: colour(0x252a38, 236, 0),
  alive: MINT,
  red: colour(0xff6259, 203, 9),
  blue: colour(0x55a6ff, 75, 12),
  grey: colour(0xa7adba, 248, 7),
  fade: [colour(0x35b5d8, 38, 14), colour(0x3f7fe0, 32, 6), colour(0x5650b8, 61, 12), colour(0x372a66, 54, 4)],
  pointer: colour(0xffc857, 221, 11),
  highlight: colour(0x24456e, 24, 5),
  panel: surface(colour(0x1b2233, 235, 0), MIST, HAZE, MINT),
  status: surface(colour(0x323c57, 238, 4), MIST, colour(0xa9b3c9, 250, 7), MINT),
  dialog: surface(colour(0x323c57, 238, 4), MIST, colour(0xa9b3c9, 250, 7), MINT),
};

const OWN_BACKGROUND = own(0xffffff);
const OWN_INK = own(0x000000);
const OWN_SURFACE = surface(OWN_BACKGROUND, OWN_INK, OWN_INK, own(0x008080, 6));

const PLAIN: Theme = {
  empty: OWN_BACKGROUND,
  checker: OWN_BACKGROUND,
  outside: OWN_BACKGROUND,
  alive: OWN_INK,
  red: own(0xff0000, 1),
  blue: own(0x0000ff, 12),
  grey: OWN_INK,
  // In a picture these are too light to be read back as alive.
  fade: [own(0x909090, 6), own(0xacacac, 12), own(0xc8c8c8, 5), own(0xe4e4e4, 8)],
  pointer: own(0x808000, 3),
  highlight: own(0x808080, 8),
  panel: OWN_SURFACE,
  status: OWN_SURFACE,
  dialog: OWN_SURFACE,
};

export const THEMES: Record<ThemeName, Theme> = { paper: PAPER, dark: DARK, plain: PLAIN };

/** Whether a rule gives exact colours. Golly's tables choose theirs for a dark background. */
export function hasOwnColours(rule: Rule): boolean {
  return rule.states.slice(1).some(({ colour }) => typeof colour !== "string");
}

/** A colour for each of a rule's states, on a terminal. */
export function stateColours(theme: Theme, rule: Pick<Rule, "states">): Colour[] {
  const { empty } = theme;
  // A background that is left to the terminal may be dark or light.
  const behind = (index?: number) => (index === undefined ? [BLACK, WHITE] : [paletteRgb(index)]);
  const colours = coloursOn(empty.of16 === undefined ? [BLACK, WHITE] : [empty.rgb], theme, rule);
  const exact = colours.filter((_, state) => state > 0 && typeof rule.states[state].colour !== "string");
  if (exact.length === 0) return colours;
  const rgbs = exact.map(({ rgb }) => rgb);
  const of256 = nearestIndexes(rgbs, 256, behind(empty.of256));
  const of16 = nearestIndexes(rgbs, 16, behind(empty.of16));
  return colours.map((each) => {
    const at = exact.indexOf(each);
    return at < 0 ? each : { rgb: each.rgb, of256: of256[at], of16: of16[at] };
  });
}

/** A colour for each state, for PNG and GIF. */
export function pictureColours(name: ThemeName, rule: Rule): Rgb[] {
  const theme = THEMES[name];
  return coloursOn([theme.empty.rgb], theme, rule).map(({ rgb }) => rgb);
}

/** State 0 is always the theme's background. An exact colour is changed only if it would not show. */
function coloursOn(backgrounds: readonly Rgb[], theme: Theme, rule: Pick<Rule, "states">): Colour[] {
  const named = { background: theme.empty, ink: theme.alive, red: theme.red, blue: theme.blue, grey: theme.grey };
  const youngest = rule.states.findIndex(({ colour }) => colour === "fading");
  const oldest = rule.states.findLastIndex(({ colour }) => colour === "fading");
  return rule.states.map(({ colour }, state) => {
    if (state === 0) return theme.empty;
    if (colour === "fading") return along(theme.fade, (state - youngest) / (oldest - youngest || 1));
    if (typeof colour === "string") return named[colour];
    return { rgb: backgrounds.reduce((rgb, background) => visibleOn(background, rgb), colour) };
  });
}

/** The colour part of the way along a ramp: a blend in 24 bits, and the nearest stop in a palette. */
function along(ramp: readonly Colour[], fraction: number): Colour {
  const place = fraction * (ramp.length - 1);
  const rgb = blend(ramp[Math.floor(place)].rgb, ramp[Math.ceil(place)].rgb, place % 1);
  return { ...ramp[Math.round(place)], rgb };
}

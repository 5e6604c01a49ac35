// The colours of a chart's series, and of a heat map's values.
import { cssColour } from "../../rules/colours.js";
import { EMPTY, type Rgb, type StateColour } from "../../rules/rule.js";
import { blend, type Colour, rgbOf } from "../colour.js";
import { stateColours, type Theme } from "../theme.js";
import type { Series } from "./chart.js";

/** The first six are Okabe and Ito's, which the colour-blind can tell apart. */
// biome-ignore format: six to a row
const SPARE_COLOURS = [
  0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9,
  0x6a3d9a, 0x8c564b, 0x8fa31e, 0x777777, 0xc2185b, 0x17becf,
].map(rgbOf);
/** Stops of viridis, by van der Walt and Smith. It grows lighter evenly, so it also prints in grey. */
const RAMP = [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725].map(rgbOf);
/** The ramp's light end is too faint for a line. */
const RAMP_FOR_LINES = 0.85;
const LEAST_DISTANCE = 90;

/** From 0 to 1. */
export function rampColour(share: number): Rgb {
  const place = Math.max(0, Math.min(1, share)) * (RAMP.length - 1);
  return blend(RAMP[Math.floor(place)], RAMP[Math.ceil(place)], place % 1);
}

/** Series with no colour get spare ones that are unlike the others', or, if those run out, a ramp in their order. */
export function seriesColours(series: readonly Series[], theme: Theme): Colour[] {
  const shown = (colours: readonly StateColour[]) =>
    stateColours(theme, { states: [EMPTY, ...colours.map((colour) => ({ ...EMPTY, colour }))] }).slice(1);
  const own = series.map(({ name, colour }) => colour ?? cssColour(name));
  const taken = shown(own.filter((colour) => colour !== undefined));
  const isFree = (spare: Rgb) =>
    taken.every(({ rgb }) => Math.hypot(...rgb.map((channel, at) => channel - spare[at])) > LEAST_DISTANCE);
  const lacking = series.length - taken.length;
  const spares = [...SPARE_COLOURS.filter(isFree), ...SPARE_COLOURS.filter((spare) => !isFree(spare))];
  const spareAt = (index: number) =>
    lacking <= spares.length ? spares[index] : rampColour((RAMP_FOR_LINES * index) / (lacking - 1));
  let used = 0;
  return shown(own.map((colour) => colour ?? spareAt(used++)));
}

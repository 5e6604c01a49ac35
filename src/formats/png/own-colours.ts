// Pictures under a rule that gives each state an exact colour, as a rule table does.
import type { Cells } from "../../cells/cells.js";
import type { Rgb, Rule } from "../../rules/rule.js";
import { cellsOf, type Image, isOpaque, pixelOf, rgbOf } from "./image.js";

/** What Golly shows behind a table that does not colour its empty cells. */
const BACKGROUND: Rgb = [48, 48, 48];
/** Channels that differ by less than this make a grey. */
const LEAST_CHROMA = 24;

/**
 * The colour of each state in a picture that is to read back, or undefined if the rule leaves its colours to the
 * theme. States that share a colour are moved apart, by too little to see.
 */
export function ownColours({ states }: Rule): Rgb[] | undefined {
  if (states.slice(1).some(({ colour }) => typeof colour === "string")) return undefined;
  const taken = new Set<number>();
  return states.map(({ colour }) => {
    const wanted = typeof colour === "string" ? BACKGROUND : colour;
    for (let step = 0; ; step++) {
      // Two or three bits of the step change each channel.
      const [red, green, blue] = wanted.map((channel, index) => channel ^ ((step >> (3 * index)) & 7));
      if (taken.size < taken.add(pixelOf(red, green, blue)).size) return [red, green, blue];
    }
  });
}

/** Each pixel is the state nearest to it in colour. Undefined if the image is a plain drawing in black and white. */
export async function readByOwnColours(image: Image, rule: Rule): Promise<Cells | undefined> {
  const colours = ownColours(rule);
  if (!colours) return undefined;
  let [isGrey, isExact] = [true, true];
  const cells = await cellsOf(image, (pixel) => {
    if (!isOpaque(pixel)) return 0;
    const rgb = rgbOf(pixel);
    const distances = colours.map((colour) => colour.reduce((sum, channel, at) => sum + (channel - rgb[at]) ** 2, 0));
    const least = Math.min(...distances);
    isGrey &&= Math.max(...rgb) - Math.min(...rgb) < LEAST_CHROMA;
    isExact &&= least === 0;
    return distances.indexOf(least);
  });
  // A drawing's paper would be read as some state, or its ink as empty.
  const isMostlyEmpty = Number(cells.population) * 4 < image.width * image.height;
  const isDrawing = isGrey && !(isMostlyEmpty && cells.population > 0n) && !(isExact && rule.source);
  return isDrawing ? undefined : cells;
}

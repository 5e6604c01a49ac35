// The colours of a picture whose pixels are one byte each: its states', then those of its grid lines and its text.
import { BLACK, blend, contrast, WHITE } from "../../render/colour.js";
import type { Rgb } from "../../rules/rule.js";

const MOST_COLOURS = 256;
/** How far the shades of smoothed text lie from the background, towards black or white. */
const TEXT_TONES = [0.22, 0.45, 0.67, 0.9];
/** The same for a grid line. */
const LINE_TONE = 0.16;

export function gridLineColour(background: Rgb): Rgb {
  const [red, green, blue] = background;
  return blend(background, red + green + blue > 1.5 * 255 ? BLACK : WHITE, LINE_TONE);
}

/** Where the states take every colour, text is in the nearest of theirs, and lines are in the background's. */
export class PicturePalette {
  readonly colours: Rgb[];
  /** The pixel of each state, and that of a grid line. */
  readonly states: readonly number[][];
  readonly gridLine?: number[];

  constructor(stateColours: readonly Rgb[], hasLines = false) {
    this.colours = [...stateColours];
    this.states = stateColours.map((_, state) => [state]);
    if (hasLines) this.gridLine = [stateColours.length < MOST_COLOURS ? this.add(gridLineColour(stateColours[0])) : 0];
  }

  /** Gives the entries for text, from the background to full ink. */
  addTextTones(): number[] {
    const [background] = this.colours;
    const ink = contrast(background, BLACK) > contrast(background, WHITE) ? BLACK : WHITE;
    return [0, ...TEXT_TONES.map((share) => this.add(blend(background, ink, share)))];
  }

  private add(rgb: Rgb): number {
    if (this.colours.length < MOST_COLOURS) return this.colours.push(rgb) - 1;
    const distances = this.colours.map((other) => Math.hypot(...other.map((channel, at) => channel - rgb[at])));
    return distances.indexOf(Math.min(...distances));
  }
}

// Reads a drawing in two steps: each pixel gets an ink, and then the rule and the inks found say which state each is.
import type { Cells } from "../../cells/cells.js";
import { mapStates } from "../../cells/operations/map-states.js";
import type { Rule } from "../../rules/rule.js";
import { speciesRule } from "../reading/built-in-rule.js";
import { cellsOf, type Image, isOpaque, lumaOf, rgbOf } from "./image.js";

// An ink is a set of these flags. A transparent pixel has none.
/** On the live side of the threshold: dark, or light when inverted. */
const MARK = 1;
/** Clearly coloured, and nearer in hue to red or to blue. */
const REDDISH = 2;
const BLUISH = 4;
/** Clearly coloured, but in a hue that nobody would call red or blue. */
const ODD_HUE = 8;
const INKS = 16;

/** The least gap between a pixel's highest and lowest channel that counts as a clear colour. */
const LEAST_CHROMA = 64;
const NEARLY_ALL = 0.9;

/** Which pixels are marks: those whose luma is under the threshold or, when inverted, those whose luma is not. */
export interface Shading {
  readonly threshold: number;
  readonly invert: boolean;
}

type InkCount = (isCounted: (ink: number) => unknown) => number;

/** The rule is given back if the colours chose it. */
export async function readByInks(
  image: Image,
  chosenRule: Rule | undefined,
  shading: Shading,
): Promise<{ cells: Cells; rule?: string; notes: string[] }> {
  const inks = await cellsOf(image, (pixel) => inkOf(pixel, shading));
  const totals = Array.from({ length: INKS }, (_, ink) => Number(ink > inks.highestState ? 0 : ink && inks.count(ink)));
  totals[0] = image.width * image.height - Number(inks.population);
  const count: InkCount = (isCounted) => totals.reduce((sum, total, ink) => sum + (isCounted(ink) ? total : 0), 0);

  const holds = (hue: number) => count((ink) => (ink & ~MARK) === hue) > 0;
  const impliedRule = !chosenRule && holds(REDDISH) && holds(BLUISH) ? speciesRule() : undefined;
  const rule = chosenRule ?? impliedRule;
  const bySpecies = rule && rule.species.length > 0 && count(isColoured) > 0 ? rule : undefined;
  const states = totals.map((_, ink) => (bySpecies ? speciesStateOf(ink, bySpecies) : ink & MARK));

  const notes = surprises(count, states, bySpecies, shading.invert);
  if (impliedRule) {
    notes.unshift(
      `the image holds red and blue, so it runs as ${impliedRule.id.toLowerCase()}; --rules chooses another rule`,
    );
  }
  return { cells: mapStates(inks, (ink) => states[ink]), rule: impliedRule?.id, notes };
}

const isColoured = (ink: number) => (ink & (REDDISH | BLUISH)) !== 0;

function inkOf(pixel: number, { threshold, invert }: Shading): number {
  if (!isOpaque(pixel)) return 0;
  const mark = lumaOf(pixel) < threshold === invert ? 0 : MARK;
  const [red, green, blue] = rgbOf(pixel);
  const chroma = Math.max(red, green, blue) - Math.min(red, green, blue);
  if (chroma < LEAST_CHROMA) return mark;
  // Within 60° of a primary, a hue's angle from it is 60° times the gap between the other two channels over the
  // chroma. Reds reach 20°, short of orange. Blues reach 45°, as paint programs' blues lean far towards cyan.
  if (red >= blue) return mark | REDDISH | (red > green && Math.abs(green - blue) <= chroma / 3 ? 0 : ODD_HUE);
  return mark | BLUISH | (blue > green && Math.abs(green - red) <= chroma * 0.75 ? 0 : ODD_HUE);
}

/** The state that the rule shows in the ink's colour, or 0 if it has none. */
function speciesStateOf(ink: number, { states }: Rule): number {
  if (ink === 0) return 0;
  const wanted = ink & REDDISH ? "red" : ink & BLUISH ? "blue" : "grey";
  return Math.max(
    0,
    states.findIndex(({ colour }) => colour === wanted),
  );
}

function surprises(count: InkCount, states: number[], bySpecies: Rule | undefined, invert: boolean): string[] {
  const [marked, other] = invert
    ? ["light", "dark on light needs no --invert"]
    : ["dark", "--invert reads light on dark"];
  const [all, filled] = [count(() => true), count((ink) => states[ink])];
  const notes: string[] = [];
  if (filled === 0) notes.push(`no cell is alive, as the image has no ${marked}, opaque pixel; ${other}`);
  if (bySpecies && states[MARK] !== 0 && count((ink) => ink === MARK) > all / 2) {
    notes.push(`most cells are ${bySpecies.states[states[MARK]].name}s, being ${marked}; ${other}`);
  } else if (filled > all * NEARLY_ALL) notes.push(`nearly every cell is alive; ${other}`);
  const oddHues = count((ink) => ink & ODD_HUE);
  const lostColours = count((ink) => isColoured(ink) && !states[ink]);
  if (bySpecies && oddHues > 0) {
    notes.push(`colours that are no species were read as the species nearest in hue (${oddHues} in all)`);
  } else if (lostColours > 0) {
    notes.push(`colours are no species under this rule: those not ${marked} enough are empty (${lostColours} in all)`);
  }
  return notes;
}

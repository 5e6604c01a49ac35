// Pictures under a rule that gives each state an exact colour, as a rule table or a model does.
import { isModelRule } from "../../rules/model/model.js";
import type { Rgb, Rule } from "../../rules/rule.js";
import { lumaOf, pixelOf, rgbOf } from "./image.js";
import type { IndexedImage } from "./indexed-image.js";
import { BLACK, type Ink, isColoured, looksSame, PALEST_GREY, WHITE } from "./inks.js";

/** What Golly shows behind a table that does not colour its empty cells. */
const BACKGROUND: Rgb = [48, 48, 48];
/** Colours that a rule is often drawn in, besides its own, by state. These are Wikipedia's. */
// biome-ignore format: a colour to a column
const CUSTOMARY_COLOURS = new Map<string, Rgb[]>([
  ["wireworld", [[0, 0, 0], [0, 0, 255], [255, 0, 0], [255, 255, 0]]],
]);
/** White is paper once it covers this share of a picture, even if a state is white and every colour is the rule's. */
const WHITE_PAPER_SHARE = { likely: 0.5, sure: 0.8 };
const WHITE_ON_LIGHT_THEME = pixelOf([150, 150, 150]);
/** A grey that the rule does not know is paper if it covers this share. */
const GREY_PAPER_SHARE = 1 / 3;

/** The colour of each state in a picture that is to read back, or undefined if the theme chooses the rule's colours. */
export function ownColours(rule: Rule): Rgb[] | undefined {
  const inks = ownInks(rule);
  return inks && rule.states.map((_, state) => rgbOf(inks.findLast((ink) => ink.state === state)?.colour ?? WHITE));
}

/**
 * An ink for each state, in order. States that share a colour are moved apart, by too little to see. A white state
 * has a second ink at the end, just off white, in which it is written so as never to be taken for paper.
 */
export function ownInks({ states }: Rule): Ink[] | undefined {
  if (states.slice(1).some(({ colour }) => typeof colour === "string")) return undefined;
  const inks: Ink[] = [];
  const unusedNear = (wanted: Rgb) => {
    for (let step = 0; ; step++) {
      // Each channel's low three bits are changed by three bits of the step.
      const colour = pixelOf(wanted) ^ pixelOf([step & 7, (step >> 3) & 7, step >> 6]) ^ 255;
      if (inks.every((ink) => ink.colour !== colour)) return colour;
    }
  };
  for (const [state, { colour }] of states.entries()) {
    inks.push({ state, colour: unusedNear(typeof colour === "string" ? BACKGROUND : colour) });
  }
  const white = inks.findIndex(({ colour }) => colour === WHITE);
  return white > 0 ? [...inks, { state: white, colour: unusedNear(rgbOf(WHITE)) }] : inks;
}

/** Whether the picture is one that was written in these inks. */
export function isOwnPicture(image: IndexedImage, inks: readonly Ink[]): boolean {
  if (!image.colours.every((colour) => inks.some((ink) => ink.colour === colour))) return false;
  const hasEmptyCells = image.colours.includes(inks[0].colour);
  const couldBeDrawing = image.colours.length === 2 && inks[0].colour === BLACK && inks.length > 3;
  const most = hasEmptyCells && !couldBeDrawing ? WHITE_PAPER_SHARE.sure : WHITE_PAPER_SHARE.likely;
  return image.share((colour) => colour === WHITE) <= most;
}

/** The inks that someone may have painted with, the paper's first. Those that would not show on it are left out. */
export function paintedInks(image: IndexedImage, own: readonly Ink[], rule: Rule): Ink[] {
  const customary = (CUSTOMARY_COLOURS.get(rule.id.toLowerCase()) ?? [])
    .map((rgb, state) => ({ colour: pixelOf(rgb), state }))
    .filter(({ state }) => state < rule.states.length);
  const inks = [...own, ...customary];
  const paper = paperOf(image, inks, rule);
  // On other paper, the colour of the rule's background is a stroke that could mean anything.
  const isOnOwnPaper = inks.some(({ colour, state }) => state === 0 && looksSame(colour, paper));
  const kept = inks.filter(({ colour, state }) =>
    state === 0 ? isOnOwnPaper : !looksSame(colour, paper) || isOnOwnPaper,
  );
  const hasWhiteState = kept.some(({ colour }) => looksSame(colour, WHITE));
  if (hasWhiteState) return [{ colour: paper, state: 0 }, ...kept];
  // Under a light theme, our own pictures have exact colours, but draw a white state in grey.
  const coloured = image.colours.filter(isColoured);
  const isThemed = coloured.length > 0 && coloured.every((colour) => own.some((ink) => ink.colour === colour));
  const greyed = isThemed ? own.filter(({ colour, state }) => state > 0 && colour === WHITE) : [];
  const inGrey = greyed.map(({ state }) => ({ colour: WHITE_ON_LIGHT_THEME, state }));
  return [{ colour: paper, state: 0 }, ...kept, ...inGrey, { colour: WHITE, state: 0 }];
}

/** The commonest colour that could be the background. Under a model that is white, or exactly the rule's own. */
function paperOf(image: IndexedImage, inks: readonly Ink[], rule: Rule): number {
  const background = inks[0].colour;
  if (isModelRule(rule)) return image.commonest((colour) => colour === background || colour === WHITE) ?? WHITE;
  const statesLike = (colour: number) => inks.filter((ink) => looksSame(colour, ink.colour)).map(({ state }) => state);
  const isUsual = (colour: number) =>
    statesLike(colour).includes(0) || (!isColoured(colour) && lumaOf(colour) > PALEST_GREY);
  const paper = image.commonest(
    (colour) => isUsual(colour) || (!isColoured(colour) && statesLike(colour).length === 0),
  );
  if (paper === undefined) return WHITE;
  const share = image.share((colour) => looksSame(colour, paper));
  // On a clear background, white is paint like any other.
  if (1 - image.share() > share) return background;
  return isUsual(paper) || share >= GREY_PAPER_SHARE ? paper : (image.commonest(isUsual) ?? WHITE);
}

// Decides which state each colour of an image stands for, and refuses an image in which that is unclear.
import { LifeError } from "../../base/error.js";
import { counted } from "../../base/text.js";
import { cssColour, hexOf } from "../../rules/colours.js";
import { isModelRule } from "../../rules/model/model.js";
import type { Rule } from "../../rules/rule.js";
import { DEFAULT_RULE, type ReadOptions } from "../format.js";
import { builtInRule, speciesRule } from "../reading/file-rule.js";
import { legendColours, statesListed } from "../reading/legend.js";
import { difference, lumaOf, pixelOf, rgbOf } from "./image.js";
import type { IndexedImage } from "./indexed-image.js";
import {
  BLACK,
  clearState,
  type Ink,
  isAlike,
  isColoured,
  looksSame,
  MIDDLE_LUMA,
  nearestInk,
  PALEST_GREY,
  WHITE,
  withLegend,
} from "./inks.js";
import { isOwnPicture, ownInks, paintedInks } from "./own-colours.js";

/** How marks are told from the paper. They are dark unless inverted, but a screenshot shows more than that. */
export interface Shading {
  readonly invert: boolean;
  readonly paper?: number;
  /** Undefined where that is unclear. */
  readonly isMark?: (colour: number) => boolean | undefined;
}

export interface Reading {
  stateOf(colour: number): number;
  /** Present if the colours chose the rule. */
  readonly rule?: string;
  readonly notes: string[];
}

/** A colour's state, or undefined where that is unclear. */
type Decider = (colour: number) => number | undefined;

/** The lumas of a grey background, and the share of the image that it covers. A dark grey might also be the ink. */
const GREY_PAPER = { darkest: 32, dark: 96, spread: 48, leastShare: 1 / 4, leastShareIfDark: 1 / 2 };
/** Marks that differ by more than this are not all of one ink. */
const WIDEST_INK = 96;
/** A grey that differs by more than this from every ink is none of them. */
const WIDEST_GREY = 64;
/** A drawing with more of its cells alive than this may well be a negative. */
const MOST_ALIVE = 2 / 3;

export function readColours(image: IndexedImage, shading: Shading, options: ReadOptions): Reading {
  const implied = options.rule ? undefined : impliedRule(image, options);
  const rule = options.rule ?? implied ?? (builtInRule(DEFAULT_RULE) as Rule);
  const legend = legendColours(options.legend ?? {}, rule).map((ink) => ({ ...ink, colour: pixelOf(ink.colour) }));
  const byOwn = options.invert && !image.colours.some(isColoured) ? undefined : byOwnColours(image, rule, legend);
  const decide = byOwn ?? byInks(image, rule, legend, shading) ?? byShade(image, rule, shading);

  const unclear = image.commonest((colour) => decide(colour) === undefined);
  if (unclear !== undefined) throw unclearColour(unclear, rule, implied !== undefined);
  const stateOf = (colour: number) => decide(colour) ?? 0;
  const notes = byOwn || legend.length > 0 ? [] : surprises(image, stateOf, rule, shading.invert);
  if (implied) {
    const names = implied.species.map((state) => implied.states[state].name).join(" and ");
    notes.unshift(`the image holds ${names}, so it runs as ${implied.id.toLowerCase()}; --rules chooses another rule`);
  }
  if (shading.invert && !options.invert && !byOwn) {
    notes.unshift("its background is dark, so it was read as light on dark");
  }
  return { stateOf, rule: implied?.id, notes };
}

/** The usual rule for species, if the image shows them all or the legend names them. */
function impliedRule({ colours }: IndexedImage, { legend = {} }: ReadOptions): Rule | undefined {
  const rule = speciesRule();
  const named = Object.values(legend).map((state) => String(state).toLowerCase());
  const isShown = ({ colour, state }: Ink) =>
    named.length > 0 ? named.includes(rule.states[state].name) : colours.some((each) => isAlike(each, colour));
  const speciesInks = namedInks(rule).filter(({ state }) => rule.species.includes(state));
  return speciesInks.every(isShown) ? rule : undefined;
}

/** The inks of the states whose colour is exact, or a name such as CSS knows. */
function namedInks({ states }: Rule): Ink[] {
  return states.flatMap(({ colour }, state) => {
    const rgb = typeof colour === "string" ? cssColour(colour) : colour;
    return rgb && state > 0 ? [{ colour: pixelOf(rgb), state }] : [];
  });
}

/** Undefined if the rule has no colours of its own, or if the image is a plain drawing that uses none of them. */
function byOwnColours(image: IndexedImage, rule: Rule, legend: readonly Ink[]): Decider | undefined {
  const own = ownInks(rule);
  if (!own) return undefined;
  const isExact = isOwnPicture(image, own);
  const inks = withLegend(isExact ? own : paintedInks(image, own, rule), legend);
  if (isExact || isModelRule(rule)) return (colour) => nearestInk(colour, inks)?.state;

  // The legend's inks come first, and then the paper.
  const paper = inks[legend.length];
  const isKnown = (colour: number) =>
    isColoured(colour) || inks.some((ink) => difference(colour, ink.colour) <= WIDEST_GREY);
  const decide: Decider = (colour) => (isKnown(colour) ? clearState(colour, inks) : undefined);
  if (legend.length > 0) return decide;
  if (rule.states.length === 2 && image.colours.some((colour) => decide(colour) === undefined)) return undefined;
  // With no colour in it, the image is a plain drawing unless its main ink is some state's own grey or white.
  const mainInk = image.commonest((colour) => !looksSame(colour, paper.colour));
  if (mainInk === undefined || image.colours.some(isColoured)) return decide;
  const isBlackAndWhite = looksSame(mainInk, WHITE) && !looksSame(paper.colour, own[0].colour);
  const usesOwnInk = !isBlackAndWhite && inks.some(({ colour, state }) => state > 0 && looksSame(colour, mainInk));
  return usesOwnInk ? decide : undefined;
}

/** For species, or a legend. Dark marks among coloured ones are the rule's grey state, such as a wall. */
function byInks(image: IndexedImage, rule: Rule, legend: readonly Ink[], shading: Shading): Decider | undefined {
  if (legend.length === 0 && !(rule.species.length > 0 && image.colours.some(isColoured))) return undefined;
  const [mark, blank] = shading.invert ? [WHITE, BLACK] : [BLACK, WHITE];
  const inks = namedInks(rule).map((ink) => (isColoured(ink.colour) ? ink : { ...ink, colour: mark }));
  const isOnMarks = image.share((colour) => !isColoured(colour) && isAlike(colour, mark)) > 1 / 2;
  const isBlank = (colour: number) => looksSame(colour, blank);
  const hasBlank = image.share() < 1 || (image.colours.some(isBlank) && !legend.some(({ colour }) => isBlank(colour)));
  const isMarkNamed = inks.some(({ colour }) => colour === mark);
  // Where no state is grey, the colour of marks is the paper if it covers most of the image, or nothing else could be.
  const paper = shading.paper ?? greyPaper(image) ?? (!isMarkNamed && (isOnMarks || !hasBlank) ? mark : blank);
  // Marks stay state 1 unless the legend gives that state another colour under a rule with more.
  const isPlain = inks.length === 0 && (rule.states.length === 2 || legend.every(({ state }) => state !== 1));
  const usual = [
    { colour: paper, state: 0 },
    ...inks,
    { colour: blank, state: 0 },
    ...(isPlain ? [{ colour: mark, state: 1 }] : []),
  ];
  const all = withLegend(usual, legend);
  return (colour) => clearState(colour, all);
}

/** A drawing in one ink, which is state 1. Under a rule with more states, a second ink is unclear. */
function byShade(image: IndexedImage, rule: Rule, shading: Shading): Decider {
  const byLuma = (colour: number) => lumaOf(colour) < MIDDLE_LUMA !== shading.invert;
  // Yellow on white has no dark pixel, and would be read as a blank sheet.
  const isInLightColours = !image.colours.some(byLuma) && image.share(isColoured) <= MOST_ALIVE;
  const isMark = shading.isMark ?? (isInLightColours || greyPaper(image) !== undefined ? isColoured : byLuma);
  const [ink, paper] = [image.commonest(isMark), image.commonest((colour) => !isMark(colour))];
  const isSecondInk = (colour: number) =>
    isMark(colour)
      ? difference(colour, ink ?? colour) > WIDEST_INK
      : isColoured(colour) && !isAlike(colour, paper ?? colour);
  return (colour) => {
    const mark = isMark(colour);
    return mark === undefined || (rule.states.length > 2 && isSecondInk(colour)) ? undefined : Number(mark);
  };
}

/** The background of an image of coloured cells on one grey, with neither black nor white in it. */
function greyPaper(image: IndexedImage): number | undefined {
  const grey = image.commonest((colour) => !isColoured(colour));
  if (grey === undefined || !image.colours.some(isColoured)) return undefined;
  const luma = lumaOf(grey);
  const share = image.share((colour) => !isColoured(colour));
  const isEven = image.colours.every(
    (colour) => isColoured(colour) || Math.abs(lumaOf(colour) - luma) <= GREY_PAPER.spread,
  );
  const isLarge =
    share >= Math.max(1 - image.share(), luma < GREY_PAPER.dark ? GREY_PAPER.leastShareIfDark : GREY_PAPER.leastShare);
  return isEven && isLarge && luma >= GREY_PAPER.darkest && luma <= PALEST_GREY ? grey : undefined;
}

function unclearColour(colour: number, rule: Rule, isImplied: boolean): LifeError {
  const hex = hexOf(rgbOf(colour));
  const cause = `it is not clear which state of ${rule.id} the colour ${hex} stands for`;
  const advice = `say so with --legend '${hex}=STATE', where the states are ${statesListed(rule)}`;
  const other = isImplied
    ? "choose another rule with --rules"
    : rule.states.length === 2 && "give --invert for light cells on dark";
  return new LifeError("bad-pattern", `${cause}; ${advice}${other ? `; or ${other}` : ""}`);
}

function surprises(image: IndexedImage, stateOf: (colour: number) => number, rule: Rule, invert: boolean): string[] {
  const [marked, other] = invert
    ? ["light", "dark on light needs no --invert"]
    : ["dark", "--invert reads light on dark"];
  const filled = image.share(stateOf);
  const markState = stateOf(invert ? WHITE : BLACK);
  const notes: string[] = [];
  if (filled === 0) notes.push(`no cell is alive, as the image has no ${marked}, opaque pixel; ${other}`);
  if (markState > 1 && image.share((colour) => stateOf(colour) === markState) > 1 / 2) {
    notes.push(`most cells are ${rule.states[markState].name}s, being ${marked}; ${other}`);
  } else if (filled > MOST_ALIVE) notes.push(`most cells are alive; ${other}`);
  const lost = image.count((colour) => isColoured(colour) && stateOf(colour) === 0);
  if (lost > 0) {
    const cause = `${counted(lost, "coloured cell")} stayed empty, for not being ${marked} enough`;
    notes.push(`${cause}; --legend gives a colour a state`);
  }
  return notes;
}

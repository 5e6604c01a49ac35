import { shorten, spellCount } from "../../render/text.js";
import { bindingsIn } from "../keys.js";
import type { Model } from "../model.js";
import { hintOf, type Line, lineWidth, row, spread } from "./lines.js";
import { fateWords, patternTitle, speedWords } from "./words.js";

const LONGEST_TITLE = 28;
/** Shown in place of the title of an unsaved drawing when the line is full. */
const UNSAVED: Line = [["*", "quiet"]];

type Phrase = readonly [Line, rank: number];

/** The counts come first, and the rest as there is room. `isOutOfView` if there are cells but none in sight. */
export function statusLine(model: Model, columns: number, isOutOfView: boolean): Line {
  if (model.mistake) return [[shorten(model.mistake, columns), "accent"]];
  const { isUnsaved, rule } = model.document;
  const left = row(phrasesOf(model, columns, isOutOfView), columns - (isUnsaved ? lineWidth(UNSAVED) + 2 : 0));

  const room = columns - lineWidth(left) - 2;
  const title = shorten(patternTitle(model), LONGEST_TITLE) + (isUnsaved ? "*" : "");
  const ways = bindingsIn(["View", "File"], rule).filter(({ keys }) => "?" in keys || "q" in keys);
  const hints = ways.map((way, index): Phrase => [hintOf(way), 1 + 2 * index]);
  const fullTitle: Line = [[title, "quiet"]];
  const named: Phrase = isUnsaved ? [lineWidth(fullTitle) <= room ? fullTitle : UNSAVED, 0] : [fullTitle, 2];
  const right = row([named, ...hints], room);
  return lineWidth(right) <= room ? spread(left, right, columns) : left;
}

function phrasesOf(model: Model, columns: number, isOutOfView: boolean): Phrase[] {
  const { rule, selection, universe, playback } = model.document;
  const { generation, population } = universe;
  const { rewindingTo, travellingTo, fate } = playback;
  const spell = (value: bigint) => spellCount(value, Math.max(8, Math.floor(columns / 5)));
  const count = (name: string, value: bigint): Line => [
    [`${name} `, "quiet"],
    [spell(value), "text"],
  ];
  const optional = (text: string | false | undefined, rank: number): Phrase[] =>
    text ? [[[[text, "accent"]], rank]] : [];
  const journey =
    rewindingTo !== undefined ? "rewinding" : travellingTo !== undefined && `going to ${spell(travellingTo)}`;
  const isBlank = population === 0n && !fate.died;
  const phase = model.stamp?.earlier.length;
  return [
    ...(journey ? optional(journey, 1) : optional(model.isPlaying ? "playing" : "paused", 3)),
    [count("generation", generation), 1],
    [count("population", population), 2],
    ...rule.species.map((state): Phrase => [count(rule.states[state].name, universe.count(state)), 5]),
    travellingTo === undefined
      ? [[[speedWords(model), "quiet"]], model.isPlaying && model.shortfall?.rate === 0 ? 3 : 6]
      : [hintOf(bindingsIn(["travel"], rule)[0]), 2],
    ...optional(selection && `${spell(selection.width)}x${spell(selection.height)} selected`, 4),
    ...optional(!!phase && `phase +${phase}`, 3),
    ...optional(!isBlank && fateWords(fate), 4),
    ...optional(isOutOfView && "out of view: f fits", 4),
    ...optional(model.following && "following", 7),
  ];
}

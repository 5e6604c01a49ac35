import { widthOf } from "../../render/screen.js";
import { shorten, spellCount } from "../../render/text.js";
import { isModelRule } from "../../rules/model/model.js";
import { reportedStatesOf } from "../../rules/rule.js";
import { currentSearch } from "../actions/finding.js";
import { inPlayerWords } from "../advice.js";
import { BOARD_GROUPS, bindingsIn } from "../keys.js";
import { layoutOf } from "../layout.js";
import type { Model } from "../model.js";
import { hintOf, type Line, lineWidth, row, spread } from "./lines.js";
import { fateWords, patternTitle, speedWords } from "./words.js";

const LONGEST_TITLE = 28;
const LONGEST_SOUGHT = 16;
/** Shown in place of the title of an unsaved drawing when the line is full. */
const UNSAVED: Line = [["*", "quiet"]];

type Phrase = readonly [Line, rank: number];

/** Below these widths there is no room for the help key, and for the quit key too. */
const [LEAST_FOR_HELP, LEAST_FOR_QUIT] = [28, 58];

/** The keys for help and for quitting always show. Then come the counts, and the rest as there is room. */
export function statusLine(model: Model, columns: number, isOutOfView: boolean): Line {
  const { isUnsaved } = model.document;
  const ways = [...(columns >= LEAST_FOR_HELP ? ["?"] : []), ...(columns >= LEAST_FOR_QUIT ? ["q"] : [])];
  const fixed = ways.flatMap((key): Line => [["  ", "text"], ...hintFor(key, model)]);
  const room = columns - lineWidth(fixed);
  const mistake = inPlayerWords(model.mistake ?? "");
  if (mistake && fitsStatusLine(mistake, model)) return spread([[mistake, "accent"]], fixed, columns);

  const [full, brief] = [false, true].map((isBrief) =>
    row(phrasesOf(model, columns, isOutOfView, isBrief), room - (isUnsaved ? lineWidth(UNSAVED) + 2 : 0)),
  );
  const fate = fateWords(model.document.playback.fate, false);
  const left = full.some(([text]) => text === fate) ? full : brief;
  const rest = room - lineWidth(left) - 2;
  const title: Line = [[shorten(patternTitle(model), LONGEST_TITLE) + (isUnsaved ? "*" : ""), "quiet"]];
  const named: Phrase = isUnsaved ? [lineWidth(title) <= rest ? title : UNSAVED, 0] : [title, 2];
  const others = layoutOf(model).panel ? [] : [...(model.drawChart ? ["g"] : []), "tab", "space"];
  const middle = row([named, ...others.map((key, index): Phrase => [hintFor(key, model), 1 + 2 * index])], rest);
  return spread(left, lineWidth(middle) <= rest ? [...middle, ...fixed] : fixed, columns);
}

/** Whether the status line has room for all of a mistake. */
export function fitsStatusLine(mistake: string, { size }: Model): boolean {
  return widthOf(mistake) <= size.columns - "  ? help  q quit".length - 2;
}

function hintFor(key: string, { document }: Model): Line {
  return bindingsIn(BOARD_GROUPS, document.rule).flatMap((binding) => (key in binding.keys ? hintOf(binding) : []));
}

function phrasesOf(model: Model, columns: number, isOutOfView: boolean, isBrief: boolean): Phrase[] {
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
  const search = currentSearch(model);
  const place = search?.count ? `${search.index + 1} of ${spell(search.count)}` : "none";
  const phase = model.stamp?.earlier.length;
  return [
    ...(journey ? optional(journey, 1) : optional(model.isPlaying ? "playing" : "paused", 3)),
    [count("generation", generation), 1],
    [count("population", population), 2],
    // The panel lists every state, where this line might have room for only the first few.
    ...(layoutOf(model).panel && isModelRule(rule) ? [] : reportedStatesOf(rule)).map(
      (state): Phrase => [count(rule.states[state].name, universe.count(state)), 5],
    ),
    travellingTo === undefined
      ? [[[speedWords(model), "quiet"]], model.isPlaying && model.shortfall?.rate === 0 ? 3 : 6]
      : [hintOf(bindingsIn(["travel"], rule)[0]), 2],
    ...optional(search && `${shorten(search.name, LONGEST_SOUGHT)}: ${place}`, 1),
    ...optional(selection && `${spell(selection.width)}x${spell(selection.height)} selected`, 4),
    ...optional(!!phase && `stamp stepped ${phase}`, 3),
    ...optional(!isBlank && fateWords(fate, isBrief), 4),
    ...optional(isOutOfView && "out of view: f fits", 4),
    ...optional(model.following && "following", 7),
  ];
}

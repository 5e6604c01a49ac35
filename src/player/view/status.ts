import { shorten, spellCount } from "../../render/text.js";
import type { Sight } from "../document/world.js";
import { bindingsIn } from "../keys.js";
import type { State } from "../state.js";
import { hintOf, type Line, lineWidth, row, spread } from "./lines.js";
import { fateWords, patternTitle, speedWords } from "./words.js";

const LONGEST_TITLE = 28;
/** All that is left of the title of an unsaved drawing where the line is full. */
const UNSAVED: Line = [["*", "quiet"]];

type Phrase = readonly [Line, rank: number];

/** The counts come first, and the rest as there is room. `isLost` if there are cells but none in sight. */
export function statusLine(state: State, sight: Sight, columns: number, isLost: boolean): Line {
  const { generation, population, speciesCounts } = sight.universe;
  const { rule } = state;
  const count = (name: string, value: bigint): Line => [
    [`${name} `, "quiet"],
    [spellCount(value, Math.max(8, Math.floor(columns / 5))), "text"],
  ];
  const optional = (text: string | false | undefined, rank: number): Phrase[] =>
    text ? [[[[text, "accent"]], rank]] : [];
  const { isUnsaved } = sight.timeline;
  const isRewinding = sight.rewindingTo !== undefined;
  const isBlank = population === 0n && !sight.fate.died;
  const left = row(
    [
      [[[isRewinding ? "rewinding" : state.isPlaying ? "playing" : "paused", "accent"]], isRewinding ? 1 : 3],
      [count("generation", generation), 1],
      [count("population", population), 2],
      ...rule.species.map((kind, index): Phrase => [count(rule.states[kind].name, speciesCounts[index]), 5]),
      [[[speedWords(state, sight), "quiet"]], 6],
      ...optional(!isBlank && fateWords(sight.fate), 4),
      ...optional(isLost && "out of view: f fits", 4),
      ...optional(state.isFollowing && "following", 7),
    ],
    columns - (isUnsaved ? lineWidth(UNSAVED) + 2 : 0),
  );

  const room = columns - lineWidth(left) - 2;
  const title = shorten(patternTitle(state), LONGEST_TITLE) + (isUnsaved ? "*" : "");
  const ways = bindingsIn(["View", "File"], rule).filter(({ keys }) => "?" in keys || "q" in keys);
  const hints = ways.map((way, index): Phrase => [hintOf(way), 1 + 2 * index]);
  const fullTitle: Line = [[title, "quiet"]];
  const named: Phrase = isUnsaved ? [lineWidth(fullTitle) <= room ? fullTitle : UNSAVED, 0] : [fullTitle, 2];
  const right = row([named, ...hints], room);
  return lineWidth(right) <= room ? spread(left, right, columns) : left;
}

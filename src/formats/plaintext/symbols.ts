// Which state each symbol of a grid stands for.
import { listOf, quote, shellWord } from "../../base/text.js";
import { ALIVE, type Rule } from "../../rules/rule.js";
import { speciesRule } from "../reading/file-rule.js";
import { stateNamed, statesListed } from "../reading/legend.js";
import { ALIVE_WORDS, EMPTY_WORDS, INDENT, symbolOf } from "./layout.js";
import type { Reading } from "./rows.js";

/** How many cells a symbol fills, and where the first is. */
export type Tally = ReadonlyMap<string, { readonly count: number; readonly index: number }>;

/** Of two symbols, the one in the earlier group is empty. Any other symbol comes after them all. */
const BY_EMPTINESS = [[""], [..."._-·∙⋅", ...EMPTY_WORDS], ["0"], [..."□▢◻▫○◯░⬜⚪bdDfFnN"], [..."⬛⚫oO"]];
/** The first groups are empty under any rule. Those after them only lean that way. */
const SURE_GROUPS = 3;
/** A symbol that fills this share of a grid, and this many cells, is its background. */
const BACKGROUND = { share: 0.8, count: 25 };
/** A symbol that only leans towards empty must fill this share. Around a glider cropped tight it has 4/9. */
const LEAST_EMPTY_SHARE = 0.4;

const ALIVE_SYMBOLS = [..."Oo*Xx1█#@■●", ...ALIVE_WORDS];
/** Letters that are customary for a rule whose table cannot say so, by state. WireWorld's are MCell's. */
const CUSTOMARY_LETTERS = new Map([["wireworld", ".HTC"]]);
/** Half blocks and Braille draw several cells each. U+FFFD stands for any byte that is not UTF-8. */
const NEVER_A_CELL = /[\p{C}▀▄\u2800-\u28ff\ufffd](?<!\u200d)/u;
const MOST_SYMBOLS_LISTED = 6;
export const ELIDED = 'NumPy has left cells out at "..."; save the array with numpy.savetxt';

function emptinessRank(symbol: string): number {
  const rank = BY_EMPTINESS.findIndex((group) => group.includes(symbol));
  return rank < 0 ? BY_EMPTINESS.length : rank;
}

const isEmpty = (symbol: string) => emptinessRank(symbol) < SURE_GROUPS;

/** The symbols that could be cells without help from the user, for telling a row from a heading. */
export function familiarSymbols(reading: Reading): string[] {
  const names = reading.rule.states.map(({ name }) => name);
  return [...reading.ownSymbols, ...ownStates(reading.rule).keys(), ...ALIVE_SYMBOLS, ...EMPTY_WORDS, ...names];
}

function ownStates({ id, states }: Rule): Map<string, number> {
  const letters = CUSTOMARY_LETTERS.get(id.toLowerCase());
  return new Map(
    states.flatMap(({ symbol }, state) => {
      const own = symbol ?? letters?.[state];
      return own ? [[symbolOf(own), state]] : [];
    }),
  );
}

/** `isOneRow` is for a text so short that it may be a word, rather than a grid. */
export function statesOfSymbols(tally: Tally, reading: Reading, isOneRow: boolean): Map<string, number> {
  const symbols = [...tally.keys()].filter((symbol) => symbol !== INDENT);
  const states = new Map([...reading.legend].map(([symbol, state]) => [symbolOf(symbol), state]));
  if (reading.rule.states.length > 2) addManyStates(states, symbols, reading);
  else {
    const mayChoose = !isOneRow || symbols.some((symbol) => emptinessRank(symbol) === 1);
    if (mayChoose) addOneOfTwo(states, symbols, tally, reading);
    for (const symbol of symbols.filter((each) => !states.has(each))) {
      const state = stateSaid(symbol, reading.rule) ?? (ALIVE_SYMBOLS.includes(symbol) ? 1 : undefined);
      if (state !== undefined) states.set(symbol, state);
      else if (isEmpty(symbol)) states.set(symbol, 0);
    }
    noteZeroBesideO(symbols, states, reading);
  }
  const unclear = symbols.filter((symbol) => !states.has(symbol));
  if (unclear.length > 0)
    throw reading.error(tally.get(unclear[0])?.index ?? 0, unclearCause(unclear, symbols, reading));
  return states.set(INDENT, states.get("") ?? 0);
}

/** The state that the rule itself gives a symbol, a number or a name. */
export function stateSaid(symbol: string, rule: Rule): number | undefined {
  const isNumber = /^(0|[1-9]\d*)$/.test(symbol) && Number(symbol) < rule.states.length;
  if (isNumber) return Number(symbol);
  return ownStates(rule).get(symbol) ?? (symbol.length > 1 ? stateNamed(symbol, rule) : undefined);
}

/** Under a rule of two states, a grid of two symbols has one for each, whatever they are. */
function addOneOfTwo(states: Map<string, number>, all: string[], tally: Tally, reading: Reading): void {
  // Beside a symbol for empty cells, blanks are only spacing.
  const isSpacing = all.length === 3 && all.some((symbol) => symbol !== "" && isEmpty(symbol));
  const symbols = all.filter((symbol) => symbol !== "" || !isSpacing);
  if (symbols.length > 2 || symbols.some((symbol) => NEVER_A_CELL.test(symbol) || symbol === "...")) return;
  const [first, second] = symbols.sort((a, b) => emptinessRank(a) - emptinessRank(b));
  if (second === undefined) {
    const isUnknown = first !== undefined && !states.has(first) && !isEmpty(first) && !ALIVE_SYMBOLS.includes(first);
    if (isUnknown && !/\d/.test(first)) tell(states, first, /[□▢◻▫○◯░⬜⚪]/u.test(first) ? 0 : 1, reading);
    return;
  }
  if (states.has(first) || states.has(second)) {
    const [given, other] = states.has(first) ? [first, second] : [second, first];
    if (!states.has(other)) states.set(other, 1 - Number(states.get(given)));
    return;
  }
  const countOf = (symbol: string) => tally.get(symbol)?.count ?? 0;
  const shareOf = (symbol: string) => countOf(symbol) / (countOf(first) + countOf(second));
  const isRanked = emptinessRank(first) < emptinessRank(second);
  const background = symbols.find((each) => shareOf(each) >= BACKGROUND.share && countOf(each) >= BACKGROUND.count);
  const leaning = isRanked && shareOf(first) >= LEAST_EMPTY_SHARE ? first : undefined;
  const empty = isRanked && isEmpty(first) ? first : (background ?? leaning);
  if (empty === undefined) {
    const cause = `it is not clear which of ${quote(first)} and ${quote(second)} is alive`;
    throw reading.error(tally.get(first)?.index ?? 0, `${cause}; say so, as in --legend ${shellWord(`${second}=1`)}`);
  }
  const alive = empty === first ? second : first;
  states.set(empty, 0).set(alive, 1);
  if (!isEmpty(empty) || !ALIVE_SYMBOLS.includes(alive)) tell(states, alive, 1, reading);
}

/** Among dots a zero may be a slip for the letter O, and among ones the letter may be a slip for zero. */
function noteZeroBesideO(symbols: string[], states: Map<string, number>, reading: Reading): void {
  const letter = symbols.find((symbol) => /^o$/i.test(symbol));
  if (!letter || !symbols.includes("0")) return;
  const slip = symbols.includes(".") ? "0" : symbols.includes("1") && letter;
  if (slip && !reading.legend.has(slip)) tell(states, slip, states.get(slip) ?? 0, reading);
}

function tell(states: Map<string, number>, symbol: string, state: number, { notes }: Reading): void {
  states.set(symbol, state);
  const other = shellWord(`${symbol}=${1 - state}`);
  notes.push(`${quote(symbol)} was read as ${state ? "alive" : "empty"}; --legend ${other} says otherwise`);
}

/** Nothing is guessed: a symbol is the rule's, a state's number or name, or the only one for empty or live cells. */
function addManyStates(states: Map<string, number>, symbols: string[], { rule }: Reading): void {
  const rest = symbols.filter((symbol) => !states.has(symbol));
  // Elsewhere state 1 is only one kind of thing among others, as an electron's head is.
  const hasAlive = rule.states[1].name === ALIVE.name || (rule.species.length > 0 && rule.source === undefined);
  const empties = rest.filter((symbol) => isEmpty(symbol) && !stateSaid(symbol, rule));
  const alives = rest.filter((symbol) => ALIVE_SYMBOLS.includes(symbol) && (stateSaid(symbol, rule) ?? 1) === 1);
  const filled = symbols.filter((symbol) => !empties.includes(symbol));
  // Two symbols for nothing may be one for something: WireWorld is often drawn with dots for wire among blanks.
  const areEmptiesSure = empties.length === 1 || (hasAlive && filled.length > 0);
  for (const symbol of rest) {
    if (empties.includes(symbol)) {
      const isNumber = symbol === "0" && filled.some((each) => /^\d+$/.test(each));
      if (areEmptiesSure || symbol === "" || isNumber) states.set(symbol, 0);
    } else {
      const isAlive = alives.length === 1 && alives[0] === symbol && (hasAlive || filled.join() === "O");
      const state = stateSaid(symbol, rule) ?? (isAlive ? 1 : undefined);
      if (state !== undefined) states.set(symbol, state);
    }
  }
}

function unclearCause(unclear: string[], symbols: string[], { rule }: Reading): string {
  const [first] = unclear;
  if (symbols.includes("...")) return ELIDED;
  if (first === "\t") return "a tab means nothing in a text picture; use blanks or dots for empty cells";
  if (symbols.includes("\x1b")) return "this is a terminal's escape code; save the picture without colours or clearing";
  if (first === "\ufffd") return "this character is not UTF-8; save the file as UTF-8";
  if (/[▀▄\u2800-\u28ff]/.test(first)) return `${quote(first)} draws several cells; save the pattern as RLE or cells`;
  const shown = (symbol: string) =>
    NEVER_A_CELL.test(symbol)
      ? `U+${symbol.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`
      : quote(symbol);
  const named = unclear.length > MOST_SYMBOLS_LISTED ? [shown(first), "others"] : unclear.map(shown);
  const cause = `it is not clear which state ${listOf(named, "and")} ${unclear.length > 1 ? "stand" : "stands"} for`;
  const example = `--legend ${shellWord(`${first}=1`)}`;
  const advice = `${rule.id} has ${statesListed(rule)}; say which, as in ${example}`;
  const other = speciesRule();
  const isOthers = unclear.every((symbol) => ownStates(other).has(symbol));
  const otherRule = isOthers ? `--rules ${other.id.toLowerCase()}` : /^\d+$/.test(first) && "another rule with --rules";
  return `${cause}\n${advice}${otherRule ? `, or give ${otherRule}` : ""}`;
}

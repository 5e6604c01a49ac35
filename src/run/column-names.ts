// The names of the counts that `--columns` and `--until` choose among.
import { LifeError } from "../base/error.js";
import { keyOfName, listOf, quote } from "../base/text.js";
import { isModelRule } from "../rules/model/model.js";
import { MAX_STATES, type Rule, reportedStatesOf } from "../rules/rule.js";

/** Those that every rule has. A rule also has one for each state's name, and state1, state2 and so on. */
export const COMMON_COLUMNS = ["generation", "population", "births", "deaths", "x", "y", "width", "height"] as const;

const MOST_LISTED_STATES = 16;
/** Most names are such, and the patterns for all of Unicode take a millisecond each to compile. */
const PLAIN_WORD = /^[A-Za-z]\w*$/;

/** A state's name as one word, so that it is safe in a CSV and can stand in a condition. */
export function columnOfState(rule: Rule, state: number): string {
  const word = wordOf(rule.states[state].name);
  const isTaken = isCommonColumn(rule, word.toLowerCase()) || /^state_?\d+$/i.test(word);
  const startsWithLetter = PLAIN_WORD.test(word) || /^\p{L}/u.test(word);
  return isModelRule(rule) || (startsWithLetter && !isTaken) ? word : `state${state}`;
}

/** The columns that follow the generation and the population unless others are asked for. */
export function reportedColumns(rule: Rule): string[] {
  return reportedStatesOf(rule).map((state) => columnOfState(rule, state));
}

/** The columns that count the rule's states by name. */
export function stateColumns(rule: Rule): string[] {
  return [...new Set(rule.states.slice(1).map((_, index) => columnOfState(rule, index + 1)))];
}

/** The common columns that no state hides. */
export function commonColumns(rule: Rule): string[] {
  return COMMON_COLUMNS.filter((name) => isCommonColumn(rule, name));
}

/** A model's state named "x" or "deaths" hides that column, so that a condition means what it does in the model. */
export function isCommonColumn(rule: Rule, name: string): name is (typeof COMMON_COLUMNS)[number] {
  const isState = isModelRule(rule) && rule.states.some((state) => state.name.toLowerCase() === name);
  return !isState && (COMMON_COLUMNS as readonly string[]).includes(name);
}

/** The states that a column counts. States may share a name, as the dying ones of a Generations rule do. */
export function statesOfColumn(rule: Rule, name: string): number[] {
  const wanted = keyOfName(wordOf(name));
  const named = [...rule.states.keys()].filter(
    (state) => state > 0 && keyOfName(columnOfState(rule, state)) === wanted,
  );
  const numbered = Number(/^state([1-9]\d*)$/i.exec(name)?.[1]);
  return named.length === 0 && numbered < MAX_STATES ? [numbered] : named;
}

/** A column as a header spells it, from its name in any letter case. */
export function columnNamed(rule: Rule, typed: string): string {
  const name = typed.toLowerCase();
  const [state] = statesOfColumn(rule, name);
  if (isCommonColumn(rule, name) || name === `state${state}`) return name;
  if (state !== undefined) return columnOfState(rule, state);
  const own = stateColumns(rule);
  const known = [...commonColumns(rule), ...own.slice(0, MOST_LISTED_STATES)];
  const list = own.length > MOST_LISTED_STATES ? `${known.join(", ")} and so on` : listOf(known, "and");
  throw new LifeError("conflict", `${rule.id} has no column ${quote(typed)}; its columns are ${list}`);
}

function wordOf(name: string): string {
  return PLAIN_WORD.test(name) ? name : (name.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join("_");
}

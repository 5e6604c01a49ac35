// `--legend SYMBOL=STATE`: which state a character of a text picture, or a colour of an image, stands for.
import { LifeError } from "../../base/error.js";
import { listOf, printable, quote } from "../../base/text.js";
import { cssColour } from "../../rules/colours.js";
import type { Rgb, Rule } from "../../rules/rule.js";
import type { Legend } from "../format.js";

const MOST_NAMES_LISTED = 8;

/** The state of each symbol, for a text picture. */
export function legendStates(legend: Legend, rule: Rule): Map<string, number> {
  return new Map(Object.entries(legend).map(([symbol, state]) => [symbol, stateOf(symbol, state, rule)]));
}

/** The state of each colour, for an image. */
export function legendColours(legend: Legend, rule: Rule): { colour: Rgb; state: number }[] {
  return [...legendStates(legend, rule)].map(([symbol, state]) => {
    const colour = cssColour(symbol);
    if (colour) return { colour, state };
    throw new LifeError(
      "conflict",
      `for an image, --legend takes colours such as blue or #00a000, not ${quote(symbol)}`,
    );
  });
}

/** The rule's states as a message lists them: "0 (empty), 1 (alive) and 2 (dying)". */
export function statesListed({ states }: Rule): string {
  if (states.length > MOST_NAMES_LISTED) return `0 to ${states.length - 1}`;
  const described = states.map(({ name }, state) => (name === `state ${state}` ? state : `${state} (${name})`));
  return listOf(described, "and");
}

/** Names are compared without regard to case, spaces, hyphens or underscores. */
const bare = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

function statesNamed(name: string, { states }: Rule): number[] {
  return states.flatMap((each, state) => (bare(each.name) === bare(name) ? [state] : []));
}

/** The one state of that name, if there is just one. */
export function stateNamed(name: string, rule: Rule): number | undefined {
  const states = statesNamed(name, rule);
  return states.length === 1 ? states[0] : undefined;
}

function stateOf(symbol: string, given: string | number, rule: Rule): number {
  const wanted = bare(String(given));
  const found = /^\d+$/.test(String(given)) ? [Number(given)] : statesNamed(wanted, rule);
  if (found.length === 0 && (wanted === "empty" || wanted === "dead")) return 0;
  if (found.length === 1 && found[0] < rule.states.length) return found[0];
  const fault = found.length > 1 ? "has several states of that name, so give a number" : "has no such state";
  const entry = printable(`${symbol}=${given}`);
  throw new LifeError("conflict", `--legend ${entry}: ${rule.id} ${fault}; its states are ${statesListed(rule)}`);
}

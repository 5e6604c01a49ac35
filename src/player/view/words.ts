// What the panel and the status line both say.
import path from "node:path";
import { printable } from "../../base/text.js";
import { spellCount } from "../../render/text.js";
import { nameOf } from "../../rules/named.js";
import type { Rule } from "../../rules/rule.js";
import type { Fate, When } from "../document/watch.js";
import type { Sight } from "../document/world.js";
import { spellSpeed } from "../speed.js";
import type { State } from "../state.js";

const LONGEST_GENERATION = 12;

export function ruleTitle(rule: Rule): string {
  const name = nameOf(rule);
  return name === undefined || name === rule.id.toLowerCase() ? (name ?? rule.id) : `${name} ${rule.id}`;
}

export function patternTitle(state: State): string {
  return printable(state.path === undefined ? state.title : path.basename(state.path));
}

export function speedWords({ speed, isPlaying }: State, { rate }: Sight): string {
  return isPlaying && rate !== undefined ? `${spellSpeed(rate)} (max)` : spellSpeed(speed);
}

export function fateWords({ died, lost, repeats }: Fate): string | undefined {
  const count = (value: bigint) => spellCount(value, LONGEST_GENERATION);
  const at = ({ generation, isExact }: When) => `${isExact ? "at" : "by"} ${count(generation)}`;
  if (died) return `died out ${at(died)}`;
  if (repeats) {
    const cycle = repeats.period === 1n ? "still life" : `repeats, period ${repeats.period}`;
    return repeats.isExact ? `${cycle} from ${count(repeats.generation)}` : cycle;
  }
  return lost && `${lost.species} died out ${at(lost)}`;
}

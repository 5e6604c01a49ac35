// What the panel, the status line and the help all say.
import path from "node:path";
import { printable } from "../../base/text.js";
import { spellCount } from "../../render/text.js";
import { nameOf } from "../../rules/named.js";
import type { Rule } from "../../rules/rule.js";
import type { Fate, When } from "../document/time/fate.js";
import type { Model } from "../model.js";
import { spellSpeed } from "../speed.js";

const LONGEST_GENERATION = 12;

export function ruleTitle(rule: Rule): string {
  const name = nameOf(rule);
  return name === undefined || name === rule.id.toLowerCase() ? (name ?? rule.id) : `${name} ${rule.id}`;
}

export function patternTitle({ document }: Model): string {
  return printable(document.path === undefined ? document.origin.title : path.basename(document.path));
}

export function speedWords({ speed, isPlaying, shortfall }: Model): string {
  if (!isPlaying || !shortfall) return spellSpeed(speed);
  return shortfall.rate > 0 ? `${spellSpeed(shortfall.rate)} (max)` : `long step, ${shortfall.seconds} s`;
}

export function fateWords({ died, lost, repeats }: Fate, isBrief: boolean): string | undefined {
  const count = (value: bigint) => spellCount(value, LONGEST_GENERATION);
  const at = ({ generation, isExact }: When) => (isBrief ? "" : ` ${isExact ? "at" : "by"} ${count(generation)}`);
  if (died) return `died out${at(died)}`;
  if (repeats) {
    const cycle = repeats.period === 1n ? "still life" : `${isBrief ? "" : "repeats, "}period ${repeats.period}`;
    return repeats.isExact && !isBrief ? `${cycle} from ${count(repeats.generation)}` : cycle;
  }
  return lost && `${lost.species} died out${at(lost)}`;
}

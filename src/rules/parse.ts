import { LifeError } from "../base/error.js";
import { parseBirthSurvival } from "./families/birth-survival.js";
import { parseMap } from "./families/map.js";
import { parseOverlay } from "./families/overlay.js";
import { parseSpecies } from "./families/species.js";
import { parseWolfram } from "./families/wolfram.js";
import { badRule } from "./lookup/from-table.js";
import { findNamedRule } from "./named.js";
import { parseRange } from "./range/parse.js";
import type { Rule } from "./rule.js";

/** Each returns undefined for text that is not of its family, and throws for a broken member of it. */
export const FAMILIES: ((text: string) => Rule | undefined)[] = [
  (text) => parseOverlay(text, parseRule),
  parseSpecies,
  parseRange,
  parseWolfram,
  parseMap,
  parseBirthSurvival,
];

const UNSUPPORTED: readonly [RegExp, string][] = [
  [/^$/, "a rule must come before a grid suffix, as in B3/S23:T20,20"],
  [/^(m\d+|2pca4)(,\d+){15}/i, "LifeViewer's block rules are not supported; Golly emulates them with rule tables"],
  [/\|/, "LifeViewer's alternating rules are not supported"],
];

/** The text is of no family and looks like a name, so it may be that of a table. */
export class UnknownRule extends LifeError {}

/** Reads a rule's name or string, in any letter case, without a grid suffix. `findRule` also finds tables. */
export function parseRule(text: string): Rule {
  const spelling = findNamedRule(text)?.id ?? text.trim();
  for (const parse of FAMILIES) {
    const rule = parse(spelling);
    if (rule) return rule;
  }
  const cause = UNSUPPORTED.find(([form]) => form.test(spelling))?.[1];
  if (cause) throw badRule(text, cause);
  const { code, message } = badRule(text, "write it like B3/S23, or use a name from `life rules`");
  throw /\p{L}{2}/u.test(spelling) ? new UnknownRule(code, message) : new LifeError(code, message);
}

import { parseBirthSurvival } from "./families/birth-survival.js";
import { parseMap } from "./families/map.js";
import { parseSpecies } from "./families/species.js";
import { parseWolfram } from "./families/wolfram.js";
import { badRule } from "./lookup/from-table.js";
import { findNamedRule } from "./named.js";
import { parseRange } from "./range/parse.js";
import type { Rule } from "./rule.js";

/** Each returns undefined for text that is not of its family, and throws for a broken member of it. */
export const FAMILIES = [parseSpecies, parseRange, parseWolfram, parseMap, parseBirthSurvival];

const UNSUPPORTED: readonly [RegExp, string][] = [
  [/^$/, "a rule must come before a grid suffix, as in B3/S23:T20,20"],
  [/^(jvn29|nobili32|hutton32)$/i, "von Neumann's 29-state rule and its variants are not supported"],
  [
    /^[a-z]{2}|^[ac-rt-z]\w*-/i,
    "no built-in rule has that name (see `life rules`), and .rule tables are not supported",
  ],
];

/** Reads a rule's name or string, in any letter case, without a grid suffix. */
export function parseRule(text: string): Rule {
  const spelling = findNamedRule(text)?.id ?? text.trim();
  for (const parse of FAMILIES) {
    const rule = parse(spelling);
    if (rule) return rule;
  }
  const cause = UNSUPPORTED.find(([form]) => form.test(spelling))?.[1];
  throw badRule(text, cause ?? "write it like B3/S23, or use a name from `life rules`");
}

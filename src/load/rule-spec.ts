import type { Grid } from "../pattern/grid.js";
import { parseGridSuffix } from "../pattern/grid-suffix.js";
import { findRule, type RulePlaces } from "../rules/find.js";
import { parseRule } from "../rules/parse.js";
import type { Rule } from "../rules/rule.js";

/** All that a rule string can say, as "LifeHistory:T30,20" does. */
export interface RuleSpec {
  readonly rule: Rule;
  readonly grid?: Grid;
}

export async function findRuleSpec(text: string, places?: RulePlaces): Promise<RuleSpec> {
  const { name, suffix } = splitRuleSpec(text);
  return { rule: await findRule(name, places), grid: gridOfSuffix(suffix) };
}

/** A rule that the user gave, which may therefore be the path of a .rule file. */
export function findTypedRule(text: string, options: { readonly rulePath?: readonly string[] }): Promise<RuleSpec> {
  return findRuleSpec(text, { ...rulePlacesOf(options), mayBePath: true });
}

/** Where to look for the rule tables of a pattern, which may lie in a folder. */
export function rulePlacesOf(
  { rulePath = [] }: { readonly rulePath?: readonly string[] },
  patternFolder = ".",
): RulePlaces {
  return { folders: [...rulePath, patternFolder, "."] };
}

/** A rule that needs no table. */
export function parseRuleSpec(text: string): RuleSpec {
  const { name, suffix } = splitRuleSpec(text);
  return { rule: parseRule(name), grid: gridOfSuffix(suffix) };
}

/** The parts, not yet interpreted: a file's grid still counts when its rule is overridden. */
export function splitRuleSpec(text: string): { name: string; suffix?: string } {
  // The path of a .rule file may hold a colon of its own.
  const [, name, suffix] = /^(.*\.rule\s*|[^:]*)(?::(.*))?$/is.exec(text) ?? [];
  return { name: name.trim(), suffix };
}

/** The rule without its marks, if it has any. */
export function plainRuleOf(rule: Rule): Rule {
  return (rule.marks && rule.baseRule) ?? rule;
}

export function gridOfSuffix(suffix: string | undefined): Grid | undefined {
  return suffix === undefined ? undefined : parseGridSuffix(suffix);
}

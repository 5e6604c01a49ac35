import type { Grid } from "../pattern/grid.js";
import { parseGridSuffix } from "../pattern/grid-suffix.js";
import { findRule, type RulePlaces } from "../rules/find.js";
import { isModelRule } from "../rules/model/model.js";
import type { Tuning } from "../rules/model/rule.js";
import { parseRule } from "../rules/parse.js";
import type { Rule } from "../rules/rule.js";

const RANDOM_SEEDS = 1e9;

/** All that a rule string can say, as "LifeHistory:T30,20" does. */
export interface RuleSpec {
  readonly rule: Rule;
  readonly grid?: Grid;
}

export async function findRuleSpec(text: string, places?: RulePlaces): Promise<RuleSpec> {
  const { name, suffix } = splitRuleSpec(text);
  try {
    return { rule: await findRule(name, places), grid: gridOfSuffix(suffix) };
  } catch (error) {
    throw (places?.mayBePath && (await (await import("./unknown-name.js")).unknownRule(name))) || error;
  }
}

/** A rule that the user gave, which may therefore be the path of a .rule file. */
export function findTypedRule(text: string, options: { readonly rulePath?: readonly string[] }): Promise<RuleSpec> {
  return findRuleSpec(text, { ...rulePlacesOf(options), mayBePath: true });
}

/** The rule with the options' parameters and seed, or else a file's. If it needs a seed and has none, one is drawn and noted. */
export async function withSettings(rule: Rule, options: Tuning, notes: string[], ofFile: Tuning = {}): Promise<Rule> {
  if (!isModelRule(rule) && options.parameters === undefined) return rule;
  const seed = options.seed ?? ofFile.seed ?? drawnSeed();
  const { tuned } = await import("../rules/model/rule.js");
  const chosen = tuned(rule, { parameters: { ...ofFile.parameters, ...options.parameters }, seed });
  const isDrawn = options.seed === undefined && ofFile.seed === undefined;
  if (isDrawn && chosen.seed !== undefined) notes.push(`this run has chance; --seed ${seed} repeats it`);
  return chosen;
}

export function drawnSeed(): number {
  return Math.floor(Math.random() * RANDOM_SEEDS);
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

/** Splits a rule's name from its grid suffix and checks neither, as a file's grid is used even when its rule is not. */
export function splitRuleSpec(text: string): { name: string; suffix?: string } {
  // The path of a .rule or .model file may hold a colon of its own.
  const [, name, suffix] = /^(.*\.(?:rule|model)\s*|[^:]*)(?::(.*))?$/is.exec(text) ?? [];
  return { name: name.trim(), suffix };
}

/** The rule without its marks, if it has any. */
export function plainRuleOf(rule: Rule): Rule {
  return (rule.marks && rule.baseRule) ?? rule;
}

export function gridOfSuffix(suffix: string | undefined): Grid | undefined {
  return suffix === undefined ? undefined : parseGridSuffix(suffix);
}

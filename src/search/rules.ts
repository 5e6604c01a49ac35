// A job's rule: how it is found, sent to a thread and named in a result.

import type { LoadOptions } from "../load/options.js";
import { findTypedRule, type RuleSpec } from "../load/rule-spec.js";
import { ruleKey } from "../rules/definition.js";
import { findRule } from "../rules/find.js";
import type { Rule } from "../rules/rule.js";

export type RuleChoice = Pick<LoadOptions, "rule" | "rulePath">;

export function chosenRule({ rule, rulePath }: RuleChoice, byDefault: string): Promise<RuleSpec> {
  return findTypedRule(rule ?? byDefault, { rulePath });
}

/** A rule has functions, which cannot be sent to a thread, but it can be made again from its text. */
export type PortableRule = Pick<Rule, "id" | "source">;

export function portable({ id, source }: Rule): PortableRule {
  return { id, source };
}

export function ruleFrom({ id, source }: PortableRule): Promise<Rule> {
  return findRule(id, source === undefined ? {} : { embedded: { text: source, firstLine: 1 } });
}

/** How a result names its rule. Two tables may share a name, so a table is known by a digest of its text too. */
export interface RuleSettings {
  readonly rule: string;
  readonly ruleDigest?: string;
}

export async function ruleSettingsOf(rule: Rule): Promise<RuleSettings> {
  return rule.source === undefined ? { rule: rule.id } : { rule: rule.id, ruleDigest: await ruleKey(rule) };
}

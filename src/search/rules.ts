// A job's rule: how it is found, and named in a result.

import type { LoadOptions } from "../load/options.js";
import { findTypedRule, type RuleSpec } from "../load/rule-spec.js";
import { ruleKey } from "../rules/definition.js";
import type { Rule } from "../rules/rule.js";

export interface RuleChoice extends Pick<LoadOptions, "rule" | "rulePath"> {
  /** Is told of each doubt about how the rule's table was read. */
  readonly onWarning?: (message: string) => void;
}

export async function chosenRule({ rule, rulePath, onWarning }: RuleChoice, byDefault: string): Promise<RuleSpec> {
  const spec = await findTypedRule(rule ?? byDefault, { rulePath });
  for (const warning of spec.rule.warnings ?? []) onWarning?.(warning);
  return spec;
}

/** How a result names its rule. Two tables may share a name, so a table is known by a digest of its text too. */
export interface RuleSettings {
  readonly rule: string;
  readonly ruleDigest?: string;
}

export async function ruleSettingsOf(rule: Rule): Promise<RuleSettings> {
  return rule.source === undefined ? { rule: rule.id } : { rule: rule.id, ruleDigest: await ruleKey(rule) };
}

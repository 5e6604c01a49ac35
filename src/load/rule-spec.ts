import type { Grid } from "../pattern/grid.js";
import { parseGridSuffix } from "../pattern/grid-suffix.js";
import { type Overlay, splitOverlay } from "../rules/families/overlay.js";
import { parseRule } from "../rules/parse.js";
import type { Rule } from "../rules/rule.js";

/** All that a rule string can say, as "LifeHistory:T30,20" does. */
export interface RuleSpec {
  readonly rule: Rule;
  readonly grid?: Grid;
  readonly overlay?: Overlay;
}

export function parseRuleSpec(text: string): RuleSpec {
  const { base, overlay, suffix } = splitRuleSpec(text);
  return { rule: parseRule(base), grid: suffix === undefined ? undefined : parseGridSuffix(suffix), overlay };
}

/** The parts, not yet interpreted: a file's grid still counts when its rule is overridden. */
export function splitRuleSpec(text: string): { base: string; overlay?: Overlay; suffix?: string } {
  const colon = text.indexOf(":");
  if (colon < 0) return splitOverlay(text.trim());
  return { ...splitOverlay(text.slice(0, colon).trim()), suffix: text.slice(colon + 1) };
}

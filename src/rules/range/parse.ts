import { badRule } from "../lookup/from-table.js";
import type { Rule } from "../rule.js";

export function parseRange(text: string): Rule | undefined {
  if (/^(r\d+,c\d+|\d+(,\d+){4}$)/i.test(text)) throw badRule(text, "Larger than Life rules are not supported");
  return undefined;
}

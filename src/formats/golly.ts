import type { Rule } from "../rules/rule.js";

/** Which of Golly's algorithms takes a rule, as far as files differ by it. Golly decides this by the rule's string. */
export function gollyAlgorithmOf({ id, source, states }: Rule): "HashLife" | "Larger than Life" | "other" {
  if (source !== undefined) return "other";
  if (/^R\d+,/.test(id)) return "Larger than Life";
  const hasStateCount = /\/2[HV]?$/.test(id);
  return states.length === 2 && !hasStateCount ? "HashLife" : "other";
}

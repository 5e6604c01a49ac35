import { LifeError } from "../../base/error.js";
import { DEFAULT_SPECIES_RULE } from "../../rules/families/species.js";
import { parseRule } from "../../rules/parse.js";
import type { Rule } from "../../rules/rule.js";

/** The rule that a file's text spells, unless it is a table's name or is broken: load/ finds those, or says why not. */
export function builtInRule(text: string): Rule | undefined {
  try {
    return parseRule(text.split(":")[0]);
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}

/** The rule that species in a file suggest, when it names none. */
export const speciesRule = (): Rule => parseRule(DEFAULT_SPECIES_RULE);

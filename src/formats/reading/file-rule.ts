// The rule that a file names, as far as a reader needs it to tell what the file's symbols mean.
import { LifeError } from "../../base/error.js";
import { DEFAULT_SPECIES_RULE } from "../../rules/families/species.js";
import { parseRule } from "../../rules/parse.js";
import type { Rule } from "../../rules/rule.js";
import { DEFAULT_RULE, type ReadOptions } from "../format.js";

/** The rule that a file names, or the default if it names none. It may be a table. */
export async function ruleNamed(name: string | undefined, { rulePlaces }: ReadOptions): Promise<Rule> {
  const { findRule } = await import("../../rules/find.js");
  try {
    return await findRule((name ?? DEFAULT_RULE).split(":")[0], rulePlaces);
  } catch (error) {
    // The fault is in the file, not in how it was asked for.
    throw error instanceof LifeError && error.code === "bad-rule" ? new LifeError("bad-pattern", error.message) : error;
  }
}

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

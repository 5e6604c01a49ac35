import { parseRule } from "./parse.js";
import type { Rule } from "./rule.js";

/** Where a rule's table may be. */
export interface RulePlaces {
  /** The text that follows an RLE's `!`, from its `@RULE` line on, and the number of that line in the file. */
  readonly embedded?: { readonly text: string; readonly firstLine: number };
  /** The folders to look in, in order, before those of an installed Golly and the built-in tables. */
  readonly folders?: readonly string[];
  /** Whether the text may be the path of a `.rule` file. A name that a pattern file gives never is. */
  readonly mayBePath?: boolean;
}

/** Any rule, by its name or string without a grid suffix. A History or Super rule comes with its marks. */
export async function findRule(text: string, _places: RulePlaces = {}): Promise<Rule> {
  return parseRule(text);
}

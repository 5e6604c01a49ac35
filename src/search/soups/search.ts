import { randomInt } from "node:crypto";
import { hasSeparateObjects } from "../../analysis/whole-run.js";
import { demand, LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { hasCircuit } from "../../engine/engine.js";
import { DEFAULT_RULE } from "../../formats/format.js";
import type { LoadOptions } from "../../load/options.js";
import { findTypedRule, plainRuleOf, type RuleSpec, withSettings } from "../../load/rule-spec.js";
import type { SoupSymmetry } from "../../pattern/soup-symmetries.js";
import { definitionOf, type RuleDefinition } from "../../rules/definition.js";
import { mayRepeat, type Rule } from "../../rules/rule.js";
import { type Job, type JobKind, SEARCH_FORMATS } from "../job.js";
import { ruleSettingsOf } from "../settings.js";
import { spanOf } from "../stretches.js";
import { searchFromJson, searchToJson } from "./json.js";
import { addSearches, emptySearch, leastOfLongest, type SearchResult } from "./result.js";

export const SEARCH: JobKind<SearchResult, RuleDefinition> = {
  unit: "soup",
  describe: ([start, end]) => `soups ${start} to ${end - 1}`,
  spanOf,
  async runnerFor({ setup, empty }) {
    const searcher = await (await import("./searcher.js")).SoupSearcher.create(setup, empty.settings);
    return (batch, leastLongest) => searcher.search(batch, leastLongest);
  },
  hintOf: ({ longest }) => leastOfLongest(longest),
  add: addSearches,
  toJson: searchToJson,
  fromJson: searchFromJson,
  formats: SEARCH_FORMATS,
  writerFor: async (_, style) => (await import("./report.js")).searchWriter(style),
};

/** How many soups a search runs if it is to go on until it is stopped. */
export const ENDLESS = Number.MAX_SAFE_INTEGER;

const ROOT_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";
const ROOT_LENGTH = 12;

export function randomRoot(): string {
  return Array.from({ length: ROOT_LENGTH }, () => ROOT_LETTERS[randomInt(ROOT_LETTERS.length)]).join("");
}

export interface RuleChoice extends Pick<LoadOptions, "rule" | "rulePath" | "parameters"> {
  /** Is told of each doubt about how the rule's table was read. */
  readonly onWarning?: (message: string) => void;
}

export async function searchJob(choice: RuleChoice, symmetry: SoupSymmetry, root: string): Promise<Job<SearchResult>> {
  const spec = await findTypedRule(choice.rule ?? DEFAULT_RULE, choice);
  for (const warning of spec.rule.warnings ?? []) choice.onWarning?.(warning);
  const rule = searchableRule({ ...spec, rule: await withSettings(spec.rule, choice, []) });
  demand(printable(root) === root, "the root must be one line of printable text");
  const { parameters } = rule;
  const settings = { ...(await ruleSettingsOf(rule)), ...(parameters && { parameters }), symmetry, root };
  return { empty: emptySearch(settings), setup: definitionOf(rule) };
}

function searchableRule({ rule: given, grid }: RuleSpec): Rule {
  const rule = plainRuleOf(given);
  const refusal = (cause: string) =>
    new LifeError("usage", `${cause}; a search needs a two-state rule on the 3x3 neighbourhood, without B0`);
  demand(
    mayRepeat(rule),
    `${rule.id} has chance, so its soups settle into no fixed objects; life sweep measures its runs`,
  );
  if (rule.species.length > 1)
    throw new LifeError("usage", `${rule.id} has species; life odds counts who wins under it`);
  if (rule.states.length > 2) throw refusal(`${rule.id} has ${rule.states.length} states`);
  if (rule.background !== "never") throw refusal(`${rule.id} has B0`);
  if (!hasSeparateObjects(rule)) throw refusal(`under ${rule.id} empty space comes alive`);
  if (rule.range > 1) throw refusal(`${rule.id} has a range of ${rule.range}`);
  demand(hasCircuit(rule), `${rule.id} cannot be searched as it is written; give it as a rule string such as B3/S23`);
  demand(
    !grid || grid.edge === "infinite",
    "soups are searched on the infinite plane; leave out the rule's grid suffix",
  );
  return rule;
}

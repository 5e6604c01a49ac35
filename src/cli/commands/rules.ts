import { famousPatternOf } from "../../load/catalogue.js";
import { parseRuleSpec } from "../../load/rule-spec.js";
import { describeGrid } from "../../pattern/grid.js";
import { gridSuffix } from "../../pattern/grid-suffix.js";
import { explainRule } from "../../rules/explain.js";
import { listingOf, NAMED_RULES } from "../../rules/named.js";
import type { Options } from "../options/options.js";
import { aligned, asJson, asLines } from "../output/listing.js";
import { print } from "../output/output.js";

export function rules(text: string | undefined, { format }: Options): Promise<void> {
  if (format === "json")
    return print(asJson(text === undefined ? NAMED_RULES.map(({ id }) => factsOf(id)) : factsOf(text)));
  if (text !== undefined) return print(explain(text));
  return print(asLines(aligned(NAMED_RULES.map(({ name, id, about }) => [name, id, about]))));
}

/** The JSON shape, which scripts rely on. */
function factsOf(text: string) {
  const { rule } = parseRuleSpec(text);
  const { name, about } = listingOf(rule) ?? {};
  const states = rule.states.map((state) => state.name);
  return { name, rule: rule.id, about, states, explanation: explainRule(rule).join(" ") };
}

function explain(text: string): string {
  const { rule, grid } = parseRuleSpec(text);
  const { name, about } = listingOf(rule) ?? {};
  const sentences = explainRule(rule);
  if (grid) sentences.push(`Its grid: ${describeGrid(grid)}.`);
  const spelling = rule.id + (grid ? gridSuffix(grid) : "");
  const demo = famousPatternOf(rule) ?? `--rules ${name && !grid ? name : `'${spelling}'`}`;
  return asLines([
    name ? `${spelling} (${name}): ${about}` : spelling,
    "",
    ...sentences,
    "",
    `See it: life run ${demo}`,
  ]);
}

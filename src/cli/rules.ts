import { famousPatternOf } from "../load/catalogue.js";
import { parseRuleSpec } from "../load/rule-spec.js";
import { describeGrid } from "../pattern/grid.js";
import { gridSuffix } from "../pattern/grid-suffix.js";
import { explainRule } from "../rules/explain.js";
import { NAMED_RULES } from "../rules/named.js";
import { aligned, asJson, asLines } from "./listing.js";
import type { Options } from "./options.js";
import { print } from "./output.js";

export function rules(text: string | undefined, { format }: Options): Promise<void> {
  if (text !== undefined) return print(explain(text, format === "json"));
  const entries = NAMED_RULES.map(({ name, id, about }) => ({ name, rule: id, about }));
  return print(format === "json" ? asJson(entries) : asLines(aligned(entries.map(Object.values))));
}

function explain(text: string, isJson: boolean): string {
  const { rule, grid, overlay } = parseRuleSpec(text);
  const { name, about } = NAMED_RULES.find(({ id }) => id === rule.id) ?? {};
  const sentences = explainRule(rule);
  if (overlay) sentences.push(`The marks and trails of ${overlay} are not kept.`);
  if (grid) sentences.push(`Its grid: ${describeGrid(grid)}.`);
  if (isJson) {
    return asJson({ name, rule: rule.id, about, states: rule.states.length, explanation: sentences.join(" ") });
  }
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

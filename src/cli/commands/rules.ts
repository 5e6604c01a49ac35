import { asJson } from "../../base/json.js";
import { aligned, asLines, printable, shellWord } from "../../base/text.js";
import { famousPatternOf } from "../../load/catalogue.js";
import { findTypedRule, type RuleSpec } from "../../load/rule-spec.js";
import { describeGrid } from "../../pattern/grid.js";
import { gridSuffix } from "../../pattern/grid-suffix.js";
import { paintFor } from "../../render/palette.js";
import { hasOwnColours, stateColours, THEMES } from "../../render/theme.js";
import { ALIASES } from "../../rules/aliases.js";
import { explainRule } from "../../rules/explain.js";
import { LISTED_RULES, listingOf } from "../../rules/named.js";
import type { Rule, State } from "../../rules/rule.js";
import { rulePathOf } from "../input.js";
import type { Options } from "../options/options.js";
import { outputColourLevel } from "../output/destination.js";
import { print } from "../output/send.js";

const LINE_WIDTH = 100;

export async function rules(text: string | undefined, options: Options): Promise<void> {
  const find = (name: string) => findTypedRule(name, { rulePath: rulePathOf(options) });
  if (text !== undefined) {
    const spec = await find(text);
    return print(options.format === "json" ? asJson(factsOf(spec)) : await explain(text, spec, options));
  }
  if (options.format !== "json")
    return print(asLines(aligned(LISTED_RULES.map(({ name, id, about }) => [name, id, about]))));
  return print(asJson((await Promise.all(LISTED_RULES.map(({ id }) => find(id)))).map(factsOf)));
}

/** The JSON shape, which scripts rely on. */
function factsOf({ rule }: RuleSpec) {
  const { name, about } = listingOf(rule) ?? {};
  const aliases = aliasesOf(rule);
  return {
    name,
    rule: rule.id,
    about,
    states: rule.states.map((state) => state.name),
    explanation: explainRule(rule).join(" "),
    aliases: aliases.length > 0 ? aliases : undefined,
    colours: hasOwnColours(rule) ? rule.states.map(hexOf) : undefined,
    file: rule.sourcePath,
  };
}

async function explain(text: string, spec: RuleSpec, options: Options): Promise<string> {
  const { rule, grid } = spec;
  const { name, about } = listingOf(rule) ?? {};
  const aliases = aliasesOf(rule);
  const sentences = explainRule(rule);
  if (rule.marks) sentences.push("Outside the player, marks that change nothing are dropped unless --marks is given.");
  if (aliases.length > 0) sentences.push(`${name ? "Also known" : "Known"} as: ${aliases.join(", ")}.`);
  if (grid) sentences.push(`Its grid: ${describeGrid(grid)}.`);
  const { default: wrap } = await import("wrap-ansi");
  const paragraphs = [
    [name ? `${spellingOf(spec)} (${name}): ${about}` : spellingOf(spec)],
    sentences.map((sentence) => wrap(sentence, LINE_WIDTH)),
    hasOwnColours(rule) ? stateLines(rule, options) : [],
    rule.sourcePath ? [`Its table: ${printable(rule.sourcePath)}`] : [],
    [`See it: life run ${demoArguments(text, spec, options)}`],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map(asLines)
    .join("\n");
}

function spellingOf({ rule, grid }: RuleSpec): string {
  return rule.id + (grid ? gridSuffix(grid) : "");
}

function aliasesOf(rule: Rule): string[] {
  return ALIASES.filter(({ spelling }) => spelling === rule.id).map(({ name }) => name);
}

function hexOf({ colour }: State): string | null {
  return typeof colour === "string" ? null : `#${Buffer.from(colour).toString("hex")}`;
}

/** A line for each state: its number, a patch of its colour if there are colours, and its name. */
function stateLines(rule: Rule, options: Options): string[] {
  const colours = stateColours(THEMES.dark, rule);
  return rule.states.map((state, number) => {
    const patch = paintFor(colours[number], outputColourLevel(options))?.paper("  ");
    const columns = [String(number).padStart(3), patch, (hexOf(state) ?? "").padEnd(7), state.name];
    return columns.filter((column) => column !== undefined).join("  ");
  });
}

function demoArguments(text: string, spec: RuleSpec, { rulePath = [] }: Options): string {
  const { rule, grid } = spec;
  const name = grid ? undefined : listingOf(rule)?.name;
  if (name) return famousPatternOf(rule) ?? `--rules ${name}`;
  // A table is found again only in the way that it was found now.
  const words = rule.source
    ? [...rulePath.flatMap((folder) => ["--rule-path", folder]), "--rules", text]
    : ["--rules", spellingOf(spec)];
  return words.map(shellWord).join(" ");
}

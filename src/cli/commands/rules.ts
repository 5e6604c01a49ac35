import { basename } from "node:path";
import wrap from "wrap-ansi";
import { demand, LifeError } from "../../base/error.js";
import { aligned, asJson, asLines, listOf, printable, quote, shellWord } from "../../base/text.js";
import { famousPatternOf } from "../../load/catalogue.js";
import { findTypedRule, type RuleSpec } from "../../load/rule-spec.js";
import { describeGrid } from "../../pattern/grid.js";
import { gridSuffix } from "../../pattern/grid-suffix.js";
import { paintFor } from "../../render/palette.js";
import { hasOwnColours, stateColours, THEMES } from "../../render/theme.js";
import { ALIASES } from "../../rules/aliases.js";
import { hexOf } from "../../rules/colours.js";
import { explainRule } from "../../rules/explain.js";
import { BUNDLED_MODELS, bundledModel, lookalikeNote } from "../../rules/model/bundled.js";
import { isModelRule, type ModelRule, sourceWith } from "../../rules/model/model.js";
import { tuned } from "../../rules/model/rule.js";
import { LISTED_RULES, listingOf } from "../../rules/named.js";
import type { Rule, State } from "../../rules/rule.js";
import { termsAndTexts, wordLines } from "../help.js";
import { rulePathOf } from "../input.js";
import type { Options } from "../options/options.js";
import { checkKeepsInputs, fileOf, formatFor, isForTerminal, outputColourLevel } from "../output/destination.js";
import { note, report } from "../output/messages.js";
import { print, save } from "../output/send.js";

const LINE_WIDTH = 100;

const FORMATS = [
  { name: "text", extensions: [".txt"] },
  { name: "json", extensions: [".json"] },
  { name: "model", extensions: [".model"] },
  { name: "rule", extensions: [".rule"] },
];

export async function rules(text: string | undefined, options: Options): Promise<void> {
  const format = formatFor(options, FORMATS).name;
  const content = await (text === undefined ? listing(format, options) : ruleAs(format, text, options));
  const file = fileOf(options);
  return file === undefined ? print(content) : save(file, [content]);
}

async function listing(format: string, options: Options): Promise<string> {
  demand(
    format === "text" || format === "json",
    `name the model to write, as in: life rules traffic --format ${format}`,
  );
  demand(options.set === undefined, "--set needs a model, as in: life rules epidemic --set infection=0.1");
  const find = (name: string) => findTypedRule(name, { rulePath: rulePathOf(options) });
  const models = await Promise.all(BUNDLED_MODELS.map((name) => find(bundledModel(name) ?? name)));
  if (format === "json")
    return asJson([...(await Promise.all(LISTED_RULES.map(({ id }) => find(id)))), ...models].map(factsOf));
  const rows = [...LISTED_RULES, ...models.map(({ rule }) => ({ id: rule.id, ...headingOf(rule) }))];
  if (!isForTerminal(options)) return asLines(aligned(rows.map(({ name = "", id, about = "" }) => [name, id, about])));
  // A person gets headings, and is spared the rule strings. A pipe gets plain rows.
  const lines = termsAndTexts(rows.map(({ name = "", about = "" }) => [name, about]));
  return asLines([
    "Rules. To watch one: life run --rules NAME. To read it: life rules NAME.",
    ...lines.slice(0, LISTED_RULES.length),
    "",
    "Models, which you can copy and change. To watch one: life run NAME.",
    ...lines.slice(LISTED_RULES.length),
    "",
    ...wordLines(rows.map(({ about }) => about).join(" ")),
  ]);
}

async function ruleAs(format: string, text: string, options: Options): Promise<string> {
  const found = await findTypedRule(text, { rulePath: rulePathOf(options) });
  const rule = tuned(found.rule, { parameters: options.set });
  const file = fileOf(options);
  if (file !== undefined) checkKeepsInputs([rule.sourcePath], file);
  const lookalike = lookalikeNote(text, rule);
  report({ notes: lookalike ? [lookalike] : [], warnings: rule.warnings ?? [] }, options);
  if (format === "text") return explain(text, { ...found, rule }, options);
  if (format === "json") return asJson(factsOf({ rule }));
  if (!isModelRule(rule)) {
    throw new LifeError("conflict", `--format ${format} is for a model, such as epidemic, and ${rule.id} is none`);
  }
  if (format === "model") return sourceWith(rule.model, rule.parameters);

  // Golly finds a rule by its file's name.
  const name = basename(file ?? rule.id).replace(/\.(rule|model)$/i, "");
  const { isTableName } = await import("../../rules/golly/search-path.js");
  demand(isTableName(name), `a rule takes its file's name, which may have no space or colon (got ${quote(name)})`);
  const content = (await import("../../rules/model/golly.js")).gollyRuleOf(rule, name);
  const scenery = rule.states.slice(1).flatMap((state) => (state.isPopulation ? [] : state.name));
  if (scenery.length > 0)
    note(`a .rule file has no scenery, so its population includes ${listOf(scenery, "and")}`, options);
  return content;
}

/** What to type for a rule that has a name, and a line about it. */
function headingOf(rule: Rule): { name?: string; about?: string } {
  if (!isModelRule(rule)) return listingOf(rule) ?? {};
  const name = BUNDLED_MODELS.find((each) => bundledModel(each) === rule.sourcePath);
  return { name, about: rule.model.about[0]?.replace(/\.$/, "") };
}

/** The JSON shape, which scripts rely on. */
function factsOf({ rule }: RuleSpec) {
  const { name, about } = headingOf(rule);
  const aliases = aliasesOf(rule);
  return {
    name,
    rule: rule.id,
    about,
    states: rule.states.map((state) => state.name),
    explanation: explainRule(rule).join(" "),
    aliases: aliases.length > 0 ? aliases : undefined,
    colours: hasOwnColours(rule) ? rule.states.map(exactColourOf) : undefined,
    file: rule.sourcePath,
    parameters: isModelRule(rule) ? parametersOf(rule) : undefined,
  };
}

function explain(text: string, spec: RuleSpec, options: Options): string {
  const { rule, grid } = spec;
  const { name, about } = headingOf(rule);
  const model = isModelRule(rule) ? rule.model : undefined;
  const aliases = aliasesOf(rule);
  const sentences = explainRule(rule);
  if (sentences.some((sentence) => / in (any )?shape /.test(sentence))) {
    sentences.push("Each letter stands for one way to arrange that many neighbours, in Hensel's notation.");
  }
  if (rule.marks)
    sentences.push("Its marks are kept in life run and life edit, and in other commands only with --marks.");
  if (aliases.length > 0) sentences.push(`${name ? "Also known" : "Known"} as: ${aliases.join(", ")}.`);
  if (grid) sentences.push(`Its grid: ${describeGrid(grid)}.`);
  const paragraphs = [
    [wrap(`${spellingOf(spec)}${name ? ` (${name})` : ""}${about ? `: ${about}` : ""}`, model ? LINE_WIDTH : Infinity)],
    model?.about.slice(1).map((paragraph) => wrap(paragraph, LINE_WIDTH)) ?? [],
    sentences.map((sentence) => wrap(sentence, LINE_WIDTH)),
    isModelRule(rule) ? parameterLines(rule) : [],
    hasOwnColours(rule) ? stateLines(rule, options) : [],
    rule.sourcePath ? [`Its ${model ? "file" : "table"}: ${printable(rule.sourcePath)}`] : [],
    [`See it: life run ${demoArguments(text, spec, options)}`],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map(asLines)
    .join("\n");
}

function parametersOf({ model, parameters }: ModelRule) {
  return model.parameters.map(({ name, about }) => ({ name, value: parameters[name], about }));
}

function parameterLines(rule: ModelRule): string[] {
  const rows = parametersOf(rule).map(({ name, value, about = "" }) => [`  ${name}`, String(value), about]);
  return rows.length > 0
    ? ["Its parameters, which --set changes:", ...aligned(rows).map((line) => line.trimEnd())]
    : [];
}

function spellingOf({ rule, grid }: RuleSpec): string {
  return rule.id + (grid ? gridSuffix(grid) : "");
}

function aliasesOf(rule: Rule): string[] {
  return ALIASES.filter(({ spelling }) => spelling === rule.id).map(({ name }) => name);
}

function exactColourOf({ colour }: State): string | null {
  return typeof colour === "string" ? null : hexOf(colour);
}

/** A line for each state: its number, a patch of its colour if there are colours, and its name. */
function stateLines(rule: Rule, options: Options): string[] {
  const colours = stateColours(THEMES.dark, rule);
  return rule.states.map((state, number) => {
    const patch = paintFor(colours[number], outputColourLevel(options))?.paper("  ");
    const columns = [
      String(number).padStart(3),
      patch,
      (exactColourOf(state) ?? "").padEnd(7),
      state.name + kindOf(rule, number),
    ];
    return columns.filter((column) => column !== undefined).join("  ");
  });
}

/** What a model says of a state, beyond its name and colour. */
function kindOf(rule: Rule, state: number): string {
  if (!isModelRule(rule) || state === 0) return "";
  const { isPopulation, about } = rule.model.states[state];
  const kind = rule.species.includes(state) ? " (a species)" : isPopulation ? "" : " (scenery)";
  return kind + (about ? `: ${about}` : "");
}

function demoArguments(text: string, spec: RuleSpec, { rulePath = [], set = {} }: Options): string {
  const { rule, grid } = spec;
  const name = grid ? undefined : listingOf(rule)?.name;
  if (name) return famousPatternOf(rule) ?? `--rules ${name}`;
  // A table is found again only in the way that it was found now.
  const words = rule.source
    ? [
        ...rulePath.flatMap((folder) => ["--rule-path", folder]),
        ...(isModelRule(rule) && !grid ? [] : ["--rules"]),
        text,
      ]
    : ["--rules", spellingOf(spec)];
  const settings = Object.entries(set).flatMap((setting) => ["--set", setting.join("=")]);
  return [...words, ...settings].map(shellWord).join(" ");
}

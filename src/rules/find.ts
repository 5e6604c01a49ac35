import { existsSync } from "node:fs";
import { LifeError } from "../base/error.js";
import { listOf, printable } from "../base/text.js";
import type { RuleDefinition } from "./definition.js";
import { badRule } from "./lookup/from-table.js";
import { BUNDLED_MODELS, bundledModel, isModelName } from "./model/bundled.js";
import { findNamedRule, keyOf, LISTED_RULES } from "./named.js";
import { parseRule, UnknownRule } from "./parse.js";
import type { Rule } from "./rule.js";

/** Where a rule's table may be. */
export interface RulePlaces {
  /** The text that follows an RLE's `!`, from its `@RULE` line on, and the number of that line in the file. */
  readonly embedded?: { readonly text: string; readonly firstLine: number };
  /** The folders to look in, in order, before those of an installed Golly and the built-in tables. */
  readonly folders?: readonly string[];
  /** Whether the user gave the text, which may then be the path of a `.rule` or `.model` file. A pattern file's rule never is. */
  readonly mayBePath?: boolean;
}

/**
 * Golly's help calls Bosco's rule Bugs, but Golly never writes that name in a pattern's header.
 * LifeViewer does, and means this rule.
 */
const BUGS_IN_FILES = "B3567/S15678";

/** Any rule, by its name or string without a grid suffix. A History or Super rule comes with its marks. */
export async function findRule(text: string, places: RulePlaces = {}): Promise<Rule> {
  const name = text.trim();
  if (isModelName(name)) return findModel(name, places);
  const isPath = places.mayBePath && /\.rule$/i.test(name);
  const parsed = tryParsing(!places.mayBePath && keyOf(name) === "bugs" ? BUGS_IN_FILES : name);
  if (!(parsed instanceof LifeError || places.embedded || isPath)) return parsed;

  const tables = await import("./golly/search-path.js");
  const folders = tables.searchPath(places.folders ?? []);
  if (isPath) return tables.tableAt(name, folders);
  const embedded = places.embedded && tables.embeddedTable(name, places.embedded, folders);
  if (embedded) return embedded;
  if (!(parsed instanceof LifeError)) return parsed;

  // Even a broken rule string, such as B9 or W1, may be a table's name.
  const id = findNamedRule(name)?.id ?? name;
  const rule = (await vonNeumannRule(id)) ?? tables.tableNamed(id, folders);
  if (rule) return rule;
  const modelPath = await pathOfModel(name, places);
  if (modelPath) return modelRuleAt(modelPath);
  const alias = await ruleOfAlias(name);
  if (alias) return alias;
  if (!(parsed instanceof UnknownRule)) throw parsed;
  const [, number] = (places.mayBePath && /^(?:rule|wolfram)(\d+)$/.exec(keyOf(name))) || [];
  if (number) return parseRule(`W${number}`);
  const nearest = await nearestRuleName(name);
  const suggestion = nearest ? `did you mean ${nearest}?` : "`life rules` lists the built-in ones";
  // A name that was typed is more likely misspelt than a table's in another folder.
  const mayBeTable = tables.isTableName(name) && !(nearest && places.mayBePath);
  if (!mayBeTable) throw nearest ? badRule(name, `no rule has that name; ${suggestion}`) : parsed;
  const where = listOf(
    folders.map((folder) => (folder === tables.BUILT_IN_FOLDER ? "the built-in tables" : printable(folder))),
    "or",
  );
  throw badRule(
    name,
    `no rule has that name; ${suggestion}\nthere is no ${name}.rule in ${where}; --rule-path names another folder`,
  );
}

/** The rule that a definition was taken from. It reads no file of the user's. */
export async function ruleFrom(definition: RuleDefinition): Promise<Rule> {
  const { id, source } = definition;
  if (source === undefined) return findRule(id);
  if (!isModelName(id)) return findRule(id, { embedded: { text: source, firstLine: 1 } });
  const { modelRule, parseModel } = await import("./model/files.js");
  return modelRule(parseModel(source, id), definition);
}

/** The file of the model with that name, with or without its extension: one where tables are, or else a bundled one. */
export async function pathOfModel(name: string, { folders = [] }: RulePlaces): Promise<string | undefined> {
  const { isTableName, pathsOf, searchPath } = await import("./golly/search-path.js");
  if (!isTableName(name)) return bundledModel(name);
  const [path = bundledModel(name)] = pathsOf(name.replace(/\.model$/i, ""), searchPath(folders), ".model");
  return path;
}

async function findModel(name: string, places: RulePlaces): Promise<Rule> {
  const path = places.mayBePath && existsSync(name) ? name : await pathOfModel(name, places);
  if (path !== undefined || places.mayBePath) return modelRuleAt(path ?? name);
  throw badRule(name, "the file does not carry that model; name it with --rules, or its folder with --rule-path");
}

async function modelRuleAt(path: string): Promise<Rule> {
  const { modelAt, modelRule } = await import("./model/files.js");
  return modelRule(modelAt(path));
}

function tryParsing(text: string): Rule | LifeError {
  try {
    return parseRule(text);
  } catch (error) {
    if (error instanceof LifeError) return error;
    throw error;
  }
}

async function vonNeumannRule(name: string): Promise<Rule | undefined> {
  return (await import("./von-neumann/rules.js")).vonNeumannRule(name);
}

/** Golly knows no aliases, so a pattern that comes with a table of the same name means the table. */
async function ruleOfAlias(name: string): Promise<Rule | undefined> {
  const spelling = (await import("./aliases.js")).spellingOfAlias(name);
  return spelling === undefined ? undefined : parseRule(spelling);
}

/** The name of a rule or a bundled model that the given name may be a misspelling of. */
export async function nearestRuleName(name: string): Promise<string | undefined> {
  const [{ nearest }, { ALIASES }] = await Promise.all([import("../base/text.js"), import("./aliases.js")]);
  const names = new Map(
    [...BUNDLED_MODELS, ...[...LISTED_RULES, ...ALIASES].map((each) => each.name)].map((each) => [keyOf(each), each]),
  );
  return names.get(nearest(keyOf(name), [...names.keys()], 4) ?? "");
}

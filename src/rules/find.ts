import { LifeError } from "../base/error.js";
import { listOf, printable } from "../base/text.js";
import { badRule } from "./lookup/from-table.js";
import { parseRule, UnknownRule } from "./parse.js";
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
export async function findRule(text: string, places: RulePlaces = {}): Promise<Rule> {
  const name = text.trim();
  const isPath = places.mayBePath && /\.rule$/i.test(name);
  const parsed = tryParsing(name);
  if (!(parsed instanceof LifeError || places.embedded || isPath)) return parsed;

  const tables = await import("./golly/search-path.js");
  const searched = [...new Set([...(places.folders ?? []), ...tables.gollyFolders()])];
  const folders = [...searched, tables.builtInFolder()];
  if (isPath) return tables.tableAt(name, folders);
  const embedded =
    places.embedded && tables.embeddedTable(name, places.embedded.text, places.embedded.firstLine, folders);
  if (embedded) return embedded;
  if (!(parsed instanceof LifeError)) return parsed;
  if (!tables.isTableName(name)) throw parsed;

  // Even a broken rule string, such as Maple or B3_S23_v2, may be a table's name.
  const table = tables.tableNamed(name, folders);
  if (table) return table;
  if (!(parsed instanceof UnknownRule)) throw parsed;
  const where = listOf([...searched.map(printable), "the built-in tables"], "or");
  const advice = "name its folder with --rule-path, or see `life rules` for the built-in names";
  throw badRule(name, `there is no ${printable(name)}.rule in ${where}\n${advice}`);
}

function tryParsing(text: string): Rule | LifeError {
  try {
    return parseRule(text);
  } catch (error) {
    if (error instanceof LifeError) return error;
    throw error;
  }
}

// Finds `.rule` files, by name or by path.
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { LifeError, systemReason } from "../../base/error.js";
import { entriesIn, packageFile } from "../../base/files.js";
import { printable } from "../../base/text.js";
import type { Rule } from "../rule.js";
import { definesTransitions, ruleFromSections } from "./rule-file.js";
import { faultIn, type Section, sectionsOf } from "./sections.js";

const MAX_FILE_BYTES = 64 * 2 ** 20;
const EXTENSION = /\.rule$/i;
/** What a file may be named, and a pattern's header can hold. With no separator in it, a name is never a path. */
const TABLE_NAME = /^[^\s/\\:\p{C}]{1,250}$/u;

export function isTableName(text: string): boolean {
  return TABLE_NAME.test(text);
}

/** Where Golly keeps its user's own rules, on Linux, macOS and Windows. */
const GOLLY_DATA = [".golly", "Library/Application Support/Golly", "AppData/Roaming/Golly"];
const GOLLY_INSTALLS = ["/usr/local/share/golly", "/usr/share/golly"];

export const BUILT_IN_FOLDER = packageFile("golly-rules");

/**
 * The given folders, then Golly's, if it is installed, and ours. Ours comes before the tables that Golly ships, since
 * those of the same name are the same rules, and older ones misname WireWorld's states.
 */
export function searchPath(given: readonly string[]): string[] {
  const rulesIn = (folders: string[]) => folders.map((folder) => join(folder, "Rules")).filter(existsSync);
  const usersOwn = rulesIn(GOLLY_DATA.map((folder) => join(homedir(), folder)));
  return [...new Set([...given, ...usersOwn, BUILT_IN_FOLDER, ...rulesIn(GOLLY_INSTALLS)])];
}

/** The first table of that name. A file with no transitions only lends its names and colours to a later one. */
export function tableNamed(name: string, folders: readonly string[], lent: readonly Section[] = []): Rule | undefined {
  if (!isTableName(name)) return undefined;
  const sections = [...lent];
  for (const path of pathsOf(name, folders)) {
    sections.push(...readSections(path));
    const rule = ruleOf(basename(path).replace(EXTENSION, ""), sections, folders);
    if (rule) return rule;
  }
  return undefined;
}

/** The table that follows a pattern, if it is the one named. */
export function embeddedTable(
  name: string,
  { text, firstLine }: { text: string; firstLine: number },
  folders: readonly string[],
): Rule | undefined {
  const sections = sectionsOf(text, undefined, firstLine);
  const starts = sections.flatMap((section, index) => (section.name === "RULE" ? index : []));
  const which = starts.findIndex((start) => declaredName(sections[start])?.toLowerCase() === name.toLowerCase());
  if (which < 0) return undefined;
  const own = sections.slice(starts[which], starts[which + 1]);
  return ruleOf(declaredName(own[0]) ?? name, own, folders);
}

export function tableAt(path: string, folders: readonly string[]): Rule {
  const sections = readSections(path);
  const name = declaredName(sections[0]);
  if (!name) throw faultIn(sections[0], "@RULE must be followed by a name, with no slash or colon in it");
  const rule = ruleOf(name, sections, folders) ?? tableNamed(name, folders, sections);
  if (!rule) throw faultIn(sections[0], "there is no @TABLE or @TREE, so the file does not say how cells change");
  return rule;
}

function declaredName({ name, lines }: Section): string | undefined {
  const [, word = ""] = lines[0].trim().split(/\s+/);
  return name === "RULE" && isTableName(word) ? word : undefined;
}

/** Rules named Worm-1, Worm-2 and so on take the names and colours that they lack from Worm-shared.rule. */
function ruleOf(name: string, sections: readonly Section[], folders: readonly string[]): Rule | undefined {
  const definition = sections.find(definesTransitions);
  if (!definition) return undefined;
  const [sharedPath] = name.includes("-") ? pathsOf(name.replace(/[^-]*$/, "shared"), folders) : [];
  return ruleFromSections(name, definition, sharedPath ? [...sections, ...readSections(sharedPath)] : sections);
}

/** The file of that name in each folder that has one. Letter case matters only between two files in one folder. */
export function* pathsOf(name: string, folders: readonly string[], extension = ".rule"): Generator<string> {
  const wanted = name + extension;
  for (const folder of folders) {
    const files = entriesIn(folder).map(({ name }) => name);
    const file = files.includes(wanted) ? wanted : files.find((each) => each.toLowerCase() === wanted.toLowerCase());
    if (file) yield join(folder, file);
  }
}

function readSections(path: string): Section[] {
  const sections = sectionsOf(readText(path), path);
  if (sections.length > 0) return sections;
  throw new LifeError(
    "bad-pattern",
    `${printable(path)}: this is no rule table, which is UTF-8 text that starts with @RULE`,
  );
}

function readText(path: string): string {
  const refusal = (code: LifeError["code"], cause: string) => new LifeError(code, `${printable(path)}: ${cause}`);
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw refusal("bad-pattern", "a rule table must be an ordinary file");
    if (stats.size > MAX_FILE_BYTES)
      throw refusal("limit", `a rule table may hold ${MAX_FILE_BYTES / 2 ** 20} MB at most`);
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const reason = systemReason(error);
    if (!reason) throw error;
    throw existsSync(path)
      ? refusal("system", `cannot read it: ${reason}`)
      : refusal("not-found", "no such file; check the path");
  }
}

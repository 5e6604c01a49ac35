// The ways to finish an argument.
import fs from "node:fs";
import path from "node:path";
import { printable } from "../../base/text.js";
import { NAMED_RULES } from "../../rules/named.js";
import { withHomeExpanded } from "../document/files/sources.js";
import type { Completion, Model } from "../model.js";

const RULE_EXTENSION = ".rule";

/** Those that begin with the typed text or, if there are none, those that hold it. */
export function matching(typed: string, choices: readonly Completion[]): Completion[] {
  const wanted = typed.toLowerCase();
  const starting = choices.filter(({ text }) => text.toLowerCase().startsWith(wanted));
  return starting.length > 0 ? starting : choices.filter(({ text }) => text.toLowerCase().includes(wanted));
}

/** Hidden files are offered only once their dot is typed. */
export function files(typed: string): Completion[] {
  const folder = typed.slice(0, Math.max(typed.lastIndexOf("/"), typed.lastIndexOf(path.sep)) + 1);
  const start = typed.slice(folder.length);
  return entriesIn(withHomeExpanded(folder) || ".")
    .filter(({ name }) => name.startsWith(start) && (start !== "" || !name.startsWith(".")))
    .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
    .sort()
    .map((label) => ({ text: folder + label, label }));
}

export function patterns(typed: string, { library }: Model): Completion[] {
  const local = files(typed);
  const bundled = library.map(({ name, about }) => ({ text: name, label: name, about }));
  return [
    ...local,
    ...(local.length > 0 ? bundled.filter(({ text }) => text.startsWith(typed)) : matching(typed, bundled)),
  ];
}

export function rules(typed: string, { document }: Model): Completion[] {
  const tables = [...(document.settings.rulePath ?? []), "."]
    .flatMap(entriesIn)
    .filter(({ name }) => name.endsWith(RULE_EXTENSION))
    .map(({ name }) => ({ name: path.basename(name, RULE_EXTENSION), about: "A rule table" }));
  return matching(
    typed,
    [...NAMED_RULES, ...tables].map(({ name, about }) => ({ text: name, label: name, about })),
  );
}

export function states(typed: string, { document }: Model): Completion[] {
  const all = document.rule.states.map(({ name }, state) => ({
    text: `${state} ${name}`,
    label: `${state} ${name}`,
    state,
  }));
  return matching(typed, all.slice(1));
}

export function words(choices: readonly string[]): (typed: string) => Completion[] {
  return (typed) =>
    matching(
      typed,
      choices.map((text) => ({ text, label: text })),
    );
}

/** A folder that cannot be read has nothing to offer, and nor has a name that could not be typed. */
function entriesIn(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => printable(name) === name);
  } catch {
    return [];
  }
}

import path from "node:path";
import { entriesIn } from "../../base/files.js";
import { printable } from "../../base/text.js";
import { BUNDLED_MODELS } from "../../rules/model/bundled.js";
import { isModelRule } from "../../rules/model/model.js";
import { NAMED_RULES } from "../../rules/named.js";
import { parametersOf } from "../actions/tuning.js";
import { withHomeExpanded } from "../document/files/sources.js";
import type { Completion, Model } from "../model.js";

const RULE_FILE = /\.(rule|model)$/;
const MODELS = BUNDLED_MODELS.map((name) => ({ name, about: "A model, with a start of its own" }));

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
  return printableIn(withHomeExpanded(folder) || ".")
    .filter(({ name }) => name.startsWith(start) && (start !== "" || !name.startsWith(".")))
    .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
    .sort()
    .map((label) => ({ text: folder + label, label }));
}

export function patterns(typed: string, { library }: Model): Completion[] {
  const local = files(typed);
  const bundled = [...library, ...MODELS].map(({ name, about }) => ({ text: name, label: name, about }));
  return [
    ...local,
    ...(local.length > 0 ? bundled.filter(({ text }) => text.startsWith(typed)) : matching(typed, bundled)),
  ];
}

export function rules(typed: string, { document }: Model): Completion[] {
  const tables = [...(document.settings.rulePath ?? []), "."]
    .flatMap(printableIn)
    .filter(({ name }) => RULE_FILE.test(name))
    .map(({ name }) => ({
      name: name.replace(/\.rule$/, ""),
      about: name.endsWith(".rule") ? "A rule table" : "A model",
    }));
  return matching(
    typed,
    [...NAMED_RULES, ...MODELS, ...tables].map(({ name, about }) => ({ text: name, label: name, about })),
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

/** Once a name has its `=`, only its present value and its meaning are shown. */
export function parameters(typed: string, { document: { rule } }: Model): Completion[] {
  const [, earlier, last] = /^((?:\S+=\S+ +)*)(.*)$/.exec(typed) ?? ["", "", typed];
  const seed = isModelRule(rule) ? [{ name: "seed", about: "the number that decides all that is random" }] : [];
  const all = [...parametersOf(rule), ...seed].map(({ name, about }) => {
    const value = rule.parameters?.[name] ?? rule.seed;
    return { text: `${name}=`, label: value === undefined ? name : `${name}=${value}`, about };
  });
  const [name] = last.split(/[= ]/);
  return matching(name, all).map((each) => ({ ...each, text: name === last ? earlier + each.text : typed }));
}

export function words(choices: readonly string[]): (typed: string) => Completion[] {
  return (typed) =>
    matching(
      typed,
      choices.map((text) => ({ text, label: text })),
    );
}

/** A folder that cannot be read has nothing to offer, and nor has a name that could not be typed. */

const printableIn = (folder: string) => entriesIn(folder).filter(({ name }) => printable(name) === name);

// `life completion`: the table of commands, turned into a script for a shell.
import { LifeError } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { catalogue } from "../../load/catalogue.js";
import { BUNDLED_MODELS } from "../../rules/model/bundled.js";
import { LISTED_RULES } from "../../rules/named.js";
import type { CommandEntry } from "../commands/entry.js";
import { SUGGESTIONS, type Suggestion } from "../options/declare.js";
import { print } from "../output/send.js";
import { bashScript, type CommandWords, fishScript, type Offer, zshScript } from "./scripts.js";

const SCRIPTS = new Map([
  ["bash", bashScript],
  ["zsh", zshScript],
  ["fish", fishScript],
]);

export function completion(shell: string, commands: readonly CommandEntry[]): Promise<void> {
  const script = SCRIPTS.get(shell.toLowerCase());
  if (!script) {
    throw new LifeError("usage", `the shell must be ${listOf([...SCRIPTS.keys()], "or")} (got ${quote(shell)})`);
  }
  return print(script(commands.map(wordsOf)));
}

function wordsOf({ name, summary, argument, options }: CommandEntry): CommandWords {
  const shown = Object.values(options())
    .flat()
    .filter(({ hidden }) => !hidden);
  return {
    name,
    summary,
    argument: offerOf(argument?.[2]),
    options: [
      ...shown.map((option) => ({
        long: option.name(),
        short: option.short?.slice(1),
        help: option.description,
        value: option.required ? offerOf(SUGGESTIONS.get(option)) : undefined,
      })),
      { long: "help", short: "h", help: "show the options and some examples" },
    ],
  };
}

function offerOf(suggestion: Suggestion = []): Offer {
  if (suggestion === "files" || suggestion === "folders") return { words: [], paths: suggestion };
  if (suggestion === "rules")
    return { words: [...LISTED_RULES.map(({ name }) => name), ...BUNDLED_MODELS], paths: "files" };
  if (typeof suggestion !== "string") return { words: suggestion };
  const words = catalogue().flatMap(({ name, files }) => [name, ...files.slice(1)]);
  return suggestion === "bundled" ? { words } : { words: [...words, ...BUNDLED_MODELS], paths: "files" };
}

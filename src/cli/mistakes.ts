// Advice on a mistyped command line, drawn from the tables of commands, options and values.
// This is loaded only after a mistake.
import fs from "node:fs";
import path from "node:path";
import type { CommanderError, Option } from "commander";
import { LifeError } from "../base/error.js";
import { listOf, nearest, printable, quote, shellWord } from "../base/text.js";
import { isApgcode } from "../formats/apgcode/layers.js";
import { bundledFile } from "../load/catalogue.js";
import { adviceOn, isRule } from "../load/unknown-name.js";
import { findRule } from "../rules/find.js";
import { bundledModel } from "../rules/model/bundled.js";
import { isModelRule } from "../rules/model/model.js";
import { COMMANDS } from "./commands/commands.js";
import type { CommandEntry } from "./commands/entry.js";
import { OTHER_WORDS, SUGGESTIONS } from "./options/declare.js";

const commandLine = (words: readonly string[]) => `life ${words.map(shellWord).join(" ")}`;
const optionsOf = ({ options }: CommandEntry) => Object.values(options()).flat();

/** The error for a first word that is no command. */
export async function unknownCommand([word, ...rest]: readonly string[]): Promise<LifeError> {
  const meant = await commandMeantBy(word);
  const advice = commandLine(meant ? [...meant, ...rest] : ["--help"]);
  return new LifeError("usage", `${shellWord(word)} is not a command; try: ${advice}`);
}

/** What to type in place of another word for a command, a pattern, a rule, a flag without its dashes, or a slip. */
async function commandMeantBy(word: string): Promise<string[] | undefined> {
  const key = word.toLowerCase();
  const named = (name?: string) => COMMANDS.find((entry) => [entry.name, ...entry.otherWords].includes(name ?? ""));
  const command = named(key);
  if (command) return [command.name];
  if (word.startsWith("-") && word !== "-") return ["run", word];
  if (fs.existsSync(word) || bundledFile(word) || bundledModel(word) || isApgcode(word)) return ["run", word];
  for (const entry of COMMANDS) {
    const flag = optionsOf(entry).find((option) => option.isBoolean() && isCalled(option, key));
    if (flag) return [entry.name, `--${flag.name()}`];
  }
  if (["help", "version"].includes(key)) return [`--${key}`];
  const names = COMMANDS.map(({ name }) => name);
  const slip = named(
    nearest(key, names) ??
      nearest(
        key,
        COMMANDS.flatMap(({ otherWords }) => otherWords),
        5,
      ),
  );
  if (await isRule(word)) return slip ? [slip.name] : ["run", "--rules", word];
  if (slip) return [slip.name];
  // For a misspelt pattern, `run` has the advice.
  return /[./!]|^-$/.test(word) || (await adviceOn(word)) ? ["run", word] : undefined;
}

/** Commander's complaint about a command's words, with what to type if that can be told. `names` are those that are no option. */
export async function misuse(
  error: CommanderError,
  entry: CommandEntry | undefined,
  words: readonly string[],
  names: readonly string[],
): Promise<LifeError> {
  const seeHelp = `see life ${entry ? `${entry.name} ` : ""}--help`;
  const [, flag] = /^error: unknown option '(.*)'/s.exec(error.message) ?? [];
  if (flag !== undefined) {
    const advice = entry ? await adviceOnFlag(flag, entry, words) : adviceOnFirstFlag(flag, words);
    const cause = `${printable(flag)} is not an option of life${entry ? ` ${entry.name}` : ""}`;
    return new LifeError("usage", `${cause}; ${advice ?? seeHelp}`);
  }
  if (entry && error.code === "commander.excessArguments") {
    const taken = [entry.firstArgument, entry.argument].filter(Boolean).length;
    const advice = await adviceOnExtra(names[taken], names[taken - 1], entry);
    const cause = `too many arguments: life ${entry.name} has no use for ${quote(names[taken])}`;
    return new LifeError("usage", `${cause}; ${advice ? `try ${advice}` : seeHelp}`);
  }
  if (error.code === "commander.help") return new LifeError("usage", `name one of those commands; ${seeHelp}`);
  const cause = error.message.replace(/^error: |\.$/g, "").replaceAll("\n", " ");
  return new LifeError("usage", `${printable(cause)}; ${seeHelp}`);
}

/** For a flag that comes before any command. */
function adviceOnFirstFlag(flag: string, words: readonly string[]): string | undefined {
  const key = keyOfFlag(flag);
  const own = ["help", "version"].find((name) => name[0] === key || nearest(key, [name]));
  if (own) return `try --${own}`;
  const name = words.find((word) => COMMANDS.some((entry) => entry.name === word));
  if (name) return `the command comes first: ${commandLine([name, ...words.filter((word) => word !== name)])}`;
  const entry = COMMANDS.find((each) => takes(each, flag));
  return entry && `try: ${commandLine([entry.name, ...words])}`;
}

async function adviceOnFlag(flag: string, entry: CommandEntry, words: readonly string[]): Promise<string | undefined> {
  const key = keyOfFlag(flag);
  const options = optionsOf(entry).filter(({ hidden }) => !hidden);
  const own = options.find((option) => isCalled(option, key));
  const meant = own ? usageOf(own) : (asValue(key, options) ?? (await asParameter(key, options, words)));
  if (meant) return `try ${meant}`;

  const other = commandFor(words.slice(1), key, flag);
  if (other) return `another command does that: ${commandLine(other)}`;
  const owners = COMMANDS.filter((each) => takes(each, flag)).map((each) => `life ${each.name}`);
  if (owners.length > 0) return `it belongs to ${listOf(owners, "and")}`;
  if (options.some(({ long }) => long === "--rules") && (await isRule(key))) return `try --rules ${shellWord(key)}`;

  const spellings = options.flatMap((option) => namesOf(option).map((name) => ({ name, option })));
  const names = spellings.map(({ name }) => name);
  const name = nearest(key, [...names, "help"]) ?? names.find((each) => key.length >= 3 && each.startsWith(key));
  const slip = spellings.find((spelling) => spelling.name === name)?.option;
  return name && `did you mean ${slip ? usageOf(slip) : "--help"}?`;
}

/** The same words under the first command that takes them all, and that writes any file which they name. */
function commandFor(words: readonly string[], key: string, flag: string): string[] | undefined {
  const file = words.find((_, index) => ["-o", "--output"].includes(words[index - 1])) ?? "";
  const extension = path.extname(file).slice(1).toLowerCase();
  const lines = COMMANDS.flatMap((entry) => {
    const options = optionsOf(entry);
    const own = options.find((option) => isCalled(option, key));
    const meant = takes(entry, flag) ? flag : (own?.long ?? asValue(key, options));
    const line = words.flatMap((word) => (word === flag ? (meant?.split(" ") ?? word) : word));
    const fits =
      (entry.argument || line[0].startsWith("-")) &&
      line.every((word) => !/^--?[a-z]/i.test(word) || takes(entry, word));
    return fits ? { line: [entry.name, ...line], writesIt: asValue(extension, options) !== undefined } : [];
  });
  return (lines.find(({ writesIt }) => writesIt) ?? lines[0])?.line;
}

/** An argument too many is usually an option's value without its flag, or the second word of a name. */
async function adviceOnExtra(word: string, previous: string | undefined, entry: CommandEntry) {
  const options = optionsOf(entry);
  const joined = `${previous}-${word}`;
  if (bundledFile(joined) || bundledModel(joined)) return joined;
  if (previous !== undefined && fs.existsSync(`${previous} ${word}`))
    return `${shellWord(`${previous} ${word}`)}, with the quotes`;
  const value = asValue(
    word.toLowerCase(),
    options.filter(() => !/^\d/.test(word)),
  );
  if (value) return value;
  const guesses = {
    "--gens": /^\d[\de^]*$/.test(word),
    "--size": /^\d+x\d+$/.test(word),
    "--set": /^\w+=/.test(word),
    "--before": fs.existsSync(word) || bundledFile(word) !== undefined,
    "--rules": await isRule(word),
    "--output": /\.\w+$/.test(word) && !fs.existsSync(word),
  };
  const [flag] = Object.entries(guesses).find(([each, fits]) => fits && takes(entry, each)) ?? [];
  return flag && `${flag} ${shellWord(word)}`;
}

/** "--edge wrap", for a word that is one of some option's values or another word for one. */
function asValue(word: string, options: readonly Option[]): string | undefined {
  for (const option of options) {
    const values = SUGGESTIONS.get(option);
    const value = Array.isArray(values) && values.find((each) => each.toLowerCase() === word);
    const meant = value || otherWordsOf(option).find(([other]) => other === word)?.[1];
    if (meant) return `${option.long} ${meant}`;
  }
  return undefined;
}

/** "--set infection=VALUE", for a parameter of a model that the command line names. */
async function asParameter(key: string, options: readonly Option[], words: readonly string[]) {
  if (!options.some(({ long }) => long === "--set")) return undefined;
  for (const word of words.slice(1).filter((each) => !each.startsWith("-"))) {
    const rule = await findRule(word, { folders: ["."], mayBePath: true }).catch(() => undefined);
    const name = rule && isModelRule(rule) && nearest(key, Object.keys(rule.parameters), 5);
    if (name) return `--set ${name}=<value>`;
  }
  return undefined;
}

function keyOfFlag(flag: string): string {
  return flag
    .replace(/^-+|=.*/gs, "")
    .toLowerCase()
    .replaceAll("_", "-");
}

function takes(entry: CommandEntry, flag: string): boolean {
  return optionsOf(entry).some(({ long, short }) => [long, short].includes(flag.replace(/=.*/s, "")));
}

function namesOf(option: Option): string[] {
  return [option.name(), ...otherWordsOf(option).flatMap(([word, value]) => (value ? [] : word))];
}

function otherWordsOf(option: Option): [word: string, value?: string][] {
  return (OTHER_WORDS.get(option)?.split(" ") ?? []).map((each) => each.split("=") as [string, string?]);
}

function isCalled(option: Option, word: string): boolean {
  return namesOf(option).includes(word);
}

/** "--gens <N>". */
function usageOf({ flags }: Option): string {
  return flags.replace(/^-\w, /, "");
}

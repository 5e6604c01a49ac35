// The means to declare an option: how its value is parsed, what a shell offers for it, and what else people call it.
import { Option } from "commander";
import { LifeError } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import * as values from "./values.js";

/** An option with a value. `expected` completes the sentence "--flag must be …". */
export function valued(flags: string, help: string, parse: (text: string) => unknown, expected: string): Option {
  const option = new Option(flags, help);
  return option.argParser((text) => {
    const value = parse(text);
    if (value === undefined) throw new LifeError("usage", `${option.long} must be ${expected} (got ${quote(text)})`);
    return value;
  });
}

export function choice(flags: string, help: string, choices: readonly string[]): Option {
  return suggesting(
    choices,
    valued(flags, `${help}: ${choices.join(", ")}`, values.oneOf(choices), listOf(choices, "or")),
  );
}

/** What a shell may offer as an option's value: some words, or the names of some kind of thing. Patterns are bundled or files. */
export type Suggestion = readonly string[] | "files" | "folders" | "rules" | "bundled" | "patterns";
export const SUGGESTIONS = new WeakMap<Option, Suggestion>();

export function suggesting(suggestion: Suggestion, option: Option): Option {
  SUGGESTIONS.set(option, suggestion);
  return option;
}

/** What people type for an option's flag, and for its values. These are not accepted; a message names the right word. */
export const OTHER_WORDS = new WeakMap<Option, string>();

/** The words have spaces between. One such as torus=wrap stands for the option with that value. */
export function alsoCalled(words: string, option: Option): Option {
  OTHER_WORDS.set(option, words);
  return option;
}

/** An option that may be given many times, whose values make a list. */
export function repeatable(option: Option): Option {
  const parse = option.parseArg;
  return option.argParser((text, earlier?: unknown[]) => [...(earlier ?? []), parse?.(text, undefined)]);
}

export function whole(flags: string, help: string, least: number, most: number): Option {
  return valued(flags, help, values.wholeBetween(least, most), `a whole number from ${least} to ${most}`);
}

export const nonEmpty = (text: string) => text || undefined;

export const WHOLE_NUMBER = "a whole number such as 1000, 1e6 or 2^20";

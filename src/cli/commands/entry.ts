import type { Option } from "commander";
import type { Suggestion } from "../options/declare.js";
import { format, type Options, output } from "../options/options.js";

/** The headings under which the help lists the commands. */
export const PURPOSES = ["Watch and draw", "Model and experiment", "Study patterns", "Look things up"] as const;

/** A row of the table of commands, from which come the parser, the help, the advice on mistakes and the shells' completions. */
export interface CommandEntry {
  readonly name: string;
  readonly purpose: (typeof PURPOSES)[number];
  /** What people type when they mean this command. These do not run it; a message names the right word. */
  readonly otherWords: readonly string[];
  /** One that comes before `argument`. */
  readonly firstArgument?: readonly [name: string, help: string];
  readonly argument?: readonly [name: string, help: string, suggestion?: Suggestion];
  readonly summary: string;
  /** Sentences that follow the summary in the command's own help. */
  readonly details?: string;
  /** The names of the options that the help lists first. */
  readonly common?: readonly string[];
  /** By the heading that the help gives them. */
  readonly options: () => Record<string, Option[]>;
  readonly examples: readonly string[];
  /** Imports the command's code and runs it. A command with options of its own may declare a wider type for them. */
  run(names: string[], options: Options): Promise<void>;
}

/** The options `--format` and `--output`. For a command that can write many files, `numbered` says what tells them apart. */
export function formatAndFile(formats: readonly { name: string }[], numbered?: string): Option[] {
  return [
    format([...new Set(formats.map(({ name }) => name))]),
    output(`write to a file, in the format of its extension${numbered ? `; %d stands for ${numbered}` : ""}`),
  ];
}

import type { Option } from "commander";
import type { Options, Suggestion } from "../options/options.js";

/** A row of the table of commands, from which come the parser, the help and the shells' completions. */
export interface CommandEntry {
  readonly name: string;
  /** One that comes before `argument`. */
  readonly firstArgument?: readonly [name: string, help: string];
  readonly argument?: readonly [name: string, help: string, suggestion?: Suggestion];
  readonly summary: string;
  /** By the heading that the help gives them. */
  readonly options: () => Record<string, Option[]>;
  readonly examples: readonly string[];
  /** Imports the command's code and runs it. A command with options of its own may declare a wider type for them. */
  run(names: string[], options: Options): Promise<void>;
}

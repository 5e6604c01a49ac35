import { Command, CommanderError } from "commander";
import { LifeError } from "../base/error.js";
import { packageVersion } from "../base/package-file.js";
import { printable } from "../base/text.js";
import { COMMANDS } from "./commands/commands.js";
import type { CommandEntry } from "./commands/entry.js";
import { reportFailure } from "./output/messages.js";
import { print } from "./output/send.js";
import "./usual.js";
import { needsRestart, restart } from "./restart.js";

const EXAMPLES = ["life run glider-gun.png", "life stats --rules invasion --gens 22", "life edit drawing.rle"];

function examplesText(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`;
}

function addCommand(program: Command, entry: CommandEntry): void {
  const { name, firstArgument, argument, summary, options, examples } = entry;
  const command = program
    .command(name)
    .summary(summary)
    .description(`${summary[0].toUpperCase()}${summary.slice(1)}.`)
    .addHelpText("after", examplesText(examples))
    .on("option:rule", (rule) => command.setOptionValue("rules", rule))
    .action(() => entry.run(command.args, command.opts()));
  if (firstArgument) command.argument(...firstArgument);
  if (argument) command.argument(argument[0], argument[1]);
  for (const [heading, group] of Object.entries(options())) {
    for (const option of group) command.addOption(option.helpGroup(`${heading}:`));
  }
}

async function main(): Promise<void> {
  const [first, second] = process.argv.slice(2);
  let help = "";
  const program = new Command("life")
    .description("The Game of Life for the terminal and the shell.")
    .version(packageVersion())
    .addHelpText("after", `${examplesText(EXAMPLES)}\n\nFor a command's options: life <command> --help`)
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage().replace("[options] ", "")}` })
    // Help is printed here, since commander would not notice that it could not be written.
    .configureOutput({
      outputError: () => {},
      writeOut: (text) => {
        help += text;
      },
    })
    .exitOverride();
  // Declaring the other commands' options would only slow the start.
  const named = COMMANDS.filter(({ name }) => name === first);
  for (const command of named.length > 0 ? named : COMMANDS) addCommand(program, command);

  if (first === undefined) {
    program.outputHelp();
    return print(help);
  }
  if (named.length === 0 && !/^(-.|help$)/.test(first)) {
    throw (await import("./unknown-command.js")).unknownCommand(first, second);
  }
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return print(help);
    const message = error.code === "commander.help" ? "name one of those commands" : error.message;
    const cause = printable(
      message
        .replace(/^error: /, "")
        .replace(/\.$/, "")
        .replaceAll("\n", " "),
    );
    throw new LifeError("usage", `${cause}; see life ${first.startsWith("-") ? "" : `${first} `}--help`);
  }
}

(needsRestart() ? restart() : main()).catch(reportFailure);

import { Command, CommanderError } from "commander";
import { demand } from "../base/error.js";
import { packageVersion } from "../base/files.js";
import { COMMANDS } from "./commands/commands.js";
import { type CommandEntry, PURPOSES } from "./commands/entry.js";
import { reportFailure } from "./output/messages.js";
import { print } from "./output/send.js";
import { needsRestart, restart } from "./restart.js";

function addCommand(program: Command, entry: CommandEntry): void {
  const { name, purpose, firstArgument, argument, summary, details = "", options, common = [] } = entry;
  const command = program
    .command(name)
    .helpGroup(`${purpose}:`)
    .summary(summary)
    .description(`${summary[0].toUpperCase()}${summary.slice(1)}. ${details}`.trim())
    .on("option:rule", (rule) => command.setOptionValue("rules", rule))
    .action(() => entry.run(command.args, command.opts()));
  if (firstArgument) command.argument(...firstArgument);
  if (argument) command.argument(argument[0], argument[1]);
  const all = Object.entries(options()).flatMap(([heading, group]) =>
    group.map((each) => each.helpGroup(`${heading}:`)),
  );
  const first = common.flatMap(
    (flag) => all.find((option) => option.name() === flag)?.helpGroup("Common options:") ?? [],
  );
  for (const option of new Set([...first, ...all])) command.addOption(option);
  command.optionsGroup("Help:").helpOption("-h, --help", "show this page");
}

async function main(): Promise<void> {
  const words = process.argv.slice(2);
  if (words.length === 0) return print((await import("./help.js")).welcome());
  // `life help stats` is `life stats --help`.
  if (words[0] === "help")
    words.splice(0, words.length, ...words.filter((word) => word !== "help").slice(0, 1), "--help");
  const entry = COMMANDS.find(({ name }) => name === words[0]);
  if (!entry && !/^-./.test(words[0])) throw await (await import("./mistakes.js")).unknownCommand(words);

  let output = "";
  const program = new Command("life")
    .usage("<command> [options]")
    .description("The Game of Life: cells on a grid live or die by how many neighbours they have.")
    .version(packageVersion(), "-V, --version", "show the version")
    .helpOption("-h, --help", "show this page")
    .helpCommand(false)
    .showSuggestionAfterError(false)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    // Help is printed below, since commander would not notice that it could not be written.
    .configureOutput({
      outputError: () => {},
      writeOut: (text) => {
        output += text;
      },
    })
    .exitOverride();
  // Declaring the other commands' options would only slow the start.
  for (const each of entry ? [entry] : inOrderOfPurpose()) addCommand(program, each);
  // Commander would read -output as -o with the value "utput".
  const flags = program.commands[0].options.map(({ long }) => long);
  const halfDashed = words.find((word) => flags.includes(`-${word}`));
  demand(!halfDashed, `${halfDashed} needs two dashes; try -${halfDashed}`);
  try {
    await program.parseAsync(words, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.code === "commander.version") return print(output);
    if (error.exitCode === 0) return print((await import("./help.js")).fullHelp(output, entry));
    throw await (await import("./mistakes.js")).misuse(error, entry, words, program.commands[0].args);
  }
}

function inOrderOfPurpose(): CommandEntry[] {
  return PURPOSES.flatMap((heading) => COMMANDS.filter(({ purpose }) => purpose === heading));
}

(needsRestart() ? restart() : main()).catch(reportFailure);

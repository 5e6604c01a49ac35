import fs from "node:fs";
import { Command, CommanderError } from "commander";
import { LifeError } from "../base/error.js";
import { packageFile } from "../base/package-file.js";
import { printable } from "../base/text.js";
import { COMMANDS } from "./commands/commands.js";
import type { CommandEntry } from "./commands/entry.js";
import { endIfReaderLeft, reportFailure } from "./output/messages.js";

const EXAMPLES = ["life run glider-gun.png", "life stats --rules invasion --gens 22", "life edit drawing.rle"];

function examplesText(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`;
}

function addCommand(program: Command, { name, argument, summary, options, examples, run }: CommandEntry): void {
  const command = program
    .command(name)
    .summary(summary)
    .description(`${summary[0].toUpperCase()}${summary.slice(1)}.`)
    .addHelpText("after", examplesText(examples))
    .on("option:rule", (rule) => command.setOptionValue("rules", rule))
    .action(() => run(command.args, command.opts()));
  if (argument) command.argument(...argument);
  for (const [heading, group] of Object.entries(options())) {
    for (const option of group) command.addOption(option.helpGroup(`${heading}:`));
  }
}

/** A first word that is no command is most likely a pattern. */
async function unknownCommand(word: string): Promise<LifeError> {
  const { closest, distance } = await import("fastest-levenshtein");
  const nearest = closest(
    word,
    COMMANDS.map(({ name }) => name),
  );
  const isSlip = distance(word, nearest) <= 2 && !word.includes(".") && !fs.existsSync(word);
  const typed = printable(/\s/.test(word) ? `'${word}'` : word);
  return new LifeError("usage", `${typed} is not a command; try: life ${isSlip ? nearest : `run ${typed}`}`);
}

async function main(): Promise<void> {
  const program = new Command("life")
    .description("The Game of Life for the terminal and the shell.")
    .version(JSON.parse(fs.readFileSync(packageFile("package.json"), "utf8")).version)
    .addHelpText("after", `${examplesText(EXAMPLES)}\n\nFor a command's options: life <command> --help`)
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage().replace("[options] ", "")}` })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const command of COMMANDS) addCommand(program, command);

  const [first] = process.argv.slice(2);
  if (first === undefined) return program.outputHelp();
  const isKnown = /^-./.test(first) || first === "help" || COMMANDS.some(({ name }) => name === first);
  if (!isKnown) throw await unknownCommand(first);
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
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

// Any other write error reaches whoever wrote.
process.stdout.on("error", endIfReaderLeft);

main().catch(reportFailure);

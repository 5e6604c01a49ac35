// The commands of the `:` prompt. Dispatch, completion and the help all read this table.
import { LifeError } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import { PLAIN_EDGES } from "../../pattern/grid.js";
import { chooseBrushNamed } from "../actions/drawing.js";
import { openFile, quit, writeFile } from "../actions/files.js";
import { find } from "../actions/finding.js";
import { goTo } from "../actions/playing.js";
import { changeEdge, changeRule, changeSize } from "../actions/setting.js";
import { stampFile } from "../actions/stamping.js";
import { setParameters } from "../actions/tuning.js";
import { openHelp } from "../actions/viewing.js";
import { type Action, type Completion, type Model, showingMistakes } from "../model.js";
import * as completions from "./completions.js";
import { openPrompt } from "./prompt.js";

export interface Command {
  readonly name: string;
  /** As the help shows it. One in brackets may be left out. */
  readonly argument: string;
  readonly help: string;
  readonly run: (argument: string) => Action;
  readonly complete?: (typed: string, model: Model) => Completion[];
}

function row(
  name: string,
  argument: string,
  help: string,
  run: Command["run"],
  complete?: Command["complete"],
): Command {
  return { name, argument, help, run, complete };
}

// biome-ignore format: a row to a line
export const COMMANDS: readonly Command[] = [
  row("goto", "N", "go to generation N, +N or -N, or to the cell X,Y", goTo),
  row("rule", "RULE", "run these cells under another rule", changeRule, completions.rules),
  row("set", "NAME=N", "change a model's parameter, or its seed", setParameters, completions.parameters),
  row("open", "FILE", "open a file or a bundled pattern", openFile, completions.patterns),
  row("stamp", "FILE", "place a file or a bundled pattern on the board", stampFile, completions.patterns),
  row("find", "[WHAT]", "mark each place where a pattern, or the selection, lies", find, completions.patterns),
  row("size", "WxH", "give the grid edges, or another size", changeSize),
  row("edge", "EDGE", `what lies past the edge: ${listOf(PLAIN_EDGES, "or")}`, changeEdge, completions.words(PLAIN_EDGES)),
  row("draw", "[STATE]", "draw with a state, by its name or number", drawOrList, completions.states),
  row("write", "[FILE]", "write this generation (.rle, .png…), or the run (.gif)", writeFile, completions.files),
  row("help", "", "list the keys and commands", () => openHelp),
  row("quit", "", "quit", () => quit),
];

export function openCommandPrompt(text: string): Action {
  return (model) => openPrompt(model, { kind: "command", accept: runCommand, complete: completeCommand }, text);
}

/** With no state, the prompt stays open, and its completions are the list. */
function drawOrList(state: string): Action {
  return state === "" ? openCommandPrompt("draw ") : chooseBrushNamed(state);
}

/** A command may be cut short, as long as only one begins so. */
function commandsStarting(word: string): Command[] {
  return COMMANDS.filter(({ name }) => name.startsWith(word.toLowerCase()));
}

function split(line: string): { word: string; argument: string } {
  const [head, word] = /^[\s:]*(\S*)\s*/.exec(line) ?? ["", ""];
  return { word, argument: line.slice(head.length) };
}

function completeCommand(typed: string, model: Model): Completion[] {
  const { word, argument } = split(typed);
  const commands = commandsStarting(word);
  const described = ({ name, argument, help }: Command) => ({
    text: `${name} `,
    label: `${name} ${argument}`,
    about: help,
  });
  if (word === "" || (argument === "" && typed.endsWith(word))) return commands.map(described);
  if (commands.length !== 1) return [];
  const [command] = commands;
  if (!command.complete) return [{ ...described(command), text: typed }];
  return command.complete(argument, model).map((each) => ({ ...each, text: `${command.name} ${each.text}` }));
}

function runCommand(line: string): Action {
  return showingMistakes((model) => {
    const { word, argument } = split(/^[+-]?\d/.test(line) ? `goto ${line}` : line);
    const [command, ...others] = commandsStarting(word);
    if (!command) throw new LifeError("usage", `${quote(word)} is not a command; :help lists them`);
    if (others.length > 0) {
      const names = [command, ...others].map(({ name }) => `:${name}`);
      throw new LifeError("usage", `${quote(word)} could be ${listOf(names, "or")}`);
    }
    if (argument === "" ? /^\w/.test(command.argument) : command.argument === "") {
      throw new LifeError("usage", `type :${`${command.name} ${command.argument}`.trim()} (${command.help})`);
    }
    return command.run(argument)(model);
  });
}

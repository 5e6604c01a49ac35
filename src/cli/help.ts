// What life says of itself, beyond the lists of commands and options that commander makes.
import wrap from "wrap-ansi";
import { aligned, asLines } from "../base/text.js";
import type { CommandEntry } from "./commands/entry.js";
import { isTerminal, STDOUT } from "./output/send.js";
import { wordsIn } from "./words.js";

const USUAL_WIDTH = 80;

const FIRST_STEPS = [
  ["life run glider-gun", "watch a famous pattern (q quits, ? lists the keys)"],
  ["life edit drawing.rle", "draw your own, and see what it does"],
  ["life stats epidemic --plot", "change the rule to a disease's, and chart it"],
];

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

/** What `life` alone prints. */
export function welcome(): string {
  return asLines([
    "The Game of Life: cells on a grid live or die by how many neighbours they have.",
    "",
    "Three things to try:",
    ...indented(aligned(FIRST_STEPS)),
    "",
    "For every command: life --help",
  ]);
}

/** Commander's help for a command, or else for the program, followed by the words that it uses and by examples. */
export function fullHelp(lists: string, entry: CommandEntry | undefined): string {
  const examples = ["Examples:", ...indented(entry?.examples ?? aligned(FIRST_STEPS))];
  const more = entry ? [] : [["For a command's options: life <command> --help"]];
  return [lists, ...[wordLines(lists), examples, ...more].filter(({ length }) => length > 0).map(asLines)].join("\n");
}

/** Explains the field's words that a text uses. */
export function wordLines(text: string): string[] {
  const words = wordsIn(text);
  return words.length > 0 ? ["Words:", ...termsAndTexts(words)] : [];
}

/** Each term is indented, and its text is wrapped beside it to fit the terminal. */
export function termsAndTexts(rows: readonly (readonly [term: string, text: string])[]): string[] {
  const margin = Math.max(...rows.map(([term]) => term.length + 4));
  const width = Math.max((isTerminal(STDOUT) && process.stdout.columns) || USUAL_WIDTH, 2 * margin) - margin;
  return rows.map(
    ([term, text]) => `  ${term}`.padEnd(margin) + wrap(text, width).replaceAll("\n", `\n${" ".repeat(margin)}`),
  );
}

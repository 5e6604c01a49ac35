// Messages from loading and from the engines are written for the shell, and advise options that cannot be typed in
// the player. Every message passes through here on its way to the screen.
import { printable } from "../base/text.js";

const OPTION = /(?<=^|[ (`])--[a-z][a-z-]*/g;
/** What to type in the player in place of an option. */
const EQUIVALENTS: Readonly<Record<string, string>> = {
  "--size": ":size",
  "--edge": ":edge",
  "--set": ":set",
  "--format": "-f",
};
const LATER = "(More when you quit.)";

/** A message gives its cause first, and then advice in further clauses or lines. */
function split(message: string): { cause: string; usable: string[]; isWhole: boolean } {
  const [cause, ...advice] = message.split(/; |\s*\n\s*/);
  const usable = advice.filter((clause) => clause.match(OPTION)?.every((option) => option in EQUIVALENTS) ?? true);
  return { cause, usable, isWhole: usable.length === advice.length };
}

/** The message with the player's commands in place of options, and without any advice that only a shell can take. */
export function inPlayerWords(message: string): string {
  const { cause, usable, isWhole } = split(message);
  const text = [cause, ...usable].join("; ").replace(OPTION, (option) => EQUIVALENTS[option] ?? option);
  return isWhole ? text : `${text.replace(/\.$/, "")}. ${LATER}`;
}

/** Whether `inPlayerWords` leaves something out, so that the whole message is to be printed on leaving. */
export function hasShellAdvice(message: string): boolean {
  return !split(message).isWhole;
}

/** An error's lines as one. A caret under a line that it quotes would then point at nothing, so it goes. */
export function oneLine(message: string): string {
  return printable(message.replace(/\n *\^+$/, "").replace(/\s*\n\s*/g, "; "));
}

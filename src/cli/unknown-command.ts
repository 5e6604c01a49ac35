import fs from "node:fs";
import { closest, distance } from "fastest-levenshtein";
import { LifeError } from "../base/error.js";
import { shellWord } from "../base/text.js";
import { isApgcode } from "../formats/apgcode/recognise.js";
import { bundledFile } from "../load/catalogue.js";
import { COMMANDS } from "./commands/commands.js";

/** Words that people try, and what does that job. */
const SYNONYMS = new Map([
  ...["plot", "chart", "graph"].map((word) => [word, "stats --plot"] as const),
  ...["play", "show", "view", "open"].map((word) => [word, "run"] as const),
  ...["convert", "export", "save"].map((word) => [word, "dump"] as const),
  ["draw", "edit"],
  ["count", "stats"],
  ["list", "patterns"],
]);

/** The error for a first word that is no command: it may be a pattern, a slip, or another name for a command. */
export function unknownCommand(word: string, nextWord: string | undefined): LifeError {
  const command = isPattern(word) ? undefined : (SYNONYMS.get(word.toLowerCase()) ?? nearestCommand(word));
  const pattern = nextWord && isPattern(nextWord) ? ` ${shellWord(nextWord)}` : "";
  const advice = isPattern(word) ? `run ${shellWord(word)}` : command ? command + pattern : "--help";
  return new LifeError("usage", `${shellWord(word)} is not a command; try: life ${advice}`);
}

function isPattern(word: string): boolean {
  return /[./!]|^-$/.test(word) || fs.existsSync(word) || bundledFile(word) !== undefined || isApgcode(word);
}

function nearestCommand(word: string): string | undefined {
  const names = COMMANDS.map(({ name }) => name);
  const nearest = closest(word.toLowerCase(), names);
  return distance(word.toLowerCase(), nearest) <= 2 ? nearest : undefined;
}

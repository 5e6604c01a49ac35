// Where a command's output goes, in which format, and whether it may.
import { fstatSync } from "node:fs";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { checkExtension, extensionOf, formatOfFile, type NamedFormat } from "../../export/names.js";
import { statOf } from "../../load/read-input.js";
import type { Options } from "../options/options.js";
import { type ColourLevel, colourLevel } from "./colour.js";
import { note } from "./messages.js";
import { isTerminal, STDOUT } from "./send.js";

/** `%d`, or `%05d` for names that sort in order. */
export const GENERATION_MARK = /%(0\d{1,2})?d/g;

/** A file's name with a number in place of each GENERATION_MARK. */
export function numberedName(file: string, number: number | bigint): string {
  return file.replace(GENERATION_MARK, (_, width = 0) => String(number).padStart(width, "0"));
}

/** The file to write, or undefined for stdout. */
export function fileOf({ output }: Options): string | undefined {
  return output === "-" ? undefined : output;
}

/** Checks -o for a command that writes a report: it may have no %d in its name, and may not replace an input. */
export function checkReportFile(names: readonly (string | undefined)[], options: Options): void {
  const file = fileOf(options);
  if (file === undefined) return;
  if (file.match(GENERATION_MARK)) {
    throw new LifeError("usage", "%d is for life dump, which can write a file for each generation; leave it out here");
  }
  checkKeepsInputs(names, file);
}

/** Refuses an output file that is one of the inputs. */
export function checkKeepsInputs(names: readonly (string | undefined)[], file: string): void {
  if (!isInput(file, names)) return;
  throw new LifeError("conflict", `${printable(file)} is the input itself, and would be lost; choose another -o`);
}

/** Files are compared by identity, so links and redirected stdin count. */
export function isInput(file: string | undefined, names: readonly (string | undefined)[]): boolean {
  const target = file === undefined ? undefined : statOf(file);
  if (!target?.isFile()) return false;
  const inputs = names.map((name) => (name === "-" ? fstatSync(0) : name === undefined ? undefined : statOf(name)));
  return inputs.some((input) => input?.ino === target.ino && input.dev === target.dev);
}

export function isForTerminal(options: Options): boolean {
  return fileOf(options) === undefined && isTerminal(STDOUT);
}

/** A file gets colour only from `--color always`. */
export function outputColourLevel(options: Options): ColourLevel {
  return fileOf(options) !== undefined && options.color !== "always" ? 0 : colourLevel(options, isForTerminal(options));
}

/** `--format`, or else the output file's, or else the first. */
export function formatFor<Format extends NamedFormat>(options: Options, formats: readonly Format[]): Format {
  const file = fileOf(options) ?? "";
  const kind = { ".rule": "a rule table", ".model": "a model" }[extensionOf(file)];
  if (kind && statOf(file)) {
    throw new LifeError("conflict", `${printable(file)} is ${kind}, and would be lost; choose another -o`);
  }
  const chosen = formats.find(({ name }) => name === options.format) ?? formatOfFile(file, formats);
  if (chosen) return chosen;
  const [usual] = formats;
  const extension = printable(extensionOf(file));
  checkExtension(file, formats);
  if (extension && extension !== ".txt") {
    note(`${extension} is no known extension, so the format is ${usual.name}`, options);
  }
  return usual;
}

// Exit statuses, and all that goes to stderr but for the progress bar.
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import type { Options } from "../options/options.js";
import { STDERR, write } from "./send.js";

export const EXIT = { failed: 1, usage: 2, endNotReached: 3, noneFound: 3, gaveUp: 4, interrupted: 130 } as const;

export function say(line: string): void {
  // A closed stderr is no reason to fail the job.
  write(STDERR, `life: ${line}\n`).catch(() => {});
}

export function note(message: string, { quiet }: Options): void {
  if (!quiet) say(`note: ${message}`);
}

export function warn(message: string): void {
  say(`warning: ${message}`);
}

export function report(about: { notes: readonly string[]; warnings: readonly string[] }, options: Options): void {
  for (const message of about.notes) note(message, options);
  for (const message of about.warnings) warn(message);
}

/** Prints an error and sets the exit status. A `bad-rule` is a mistake of usage, since one in a file is a `bad-pattern`. */
export function reportFailure(error: unknown): void {
  const isMistyped = error instanceof LifeError && (error.code === "usage" || error.code === "bad-rule");
  process.exitCode = isMistyped ? EXIT.usage : EXIT.failed;
  if (error instanceof LifeError) say(error.message);
  else if (error instanceof RangeError && /allocation failed/.test(error.message)) say("out of memory");
  else say(`internal error: ${printable(String(error))}`);
}
